// Which side is hit, and how deep?
#include <pixhit/resolve/cross_mask.hpp>

#include <cstdio>

int main() {
    using namespace pixhit;
    Bitmask level(200, 200);
    level.fill({0, 150, 200, 50}); // a floor
    level.fill({0, 0, 50, 200});   // a wall

    const CrossContact contact = CrossMask().contact({47, 123}, level);
    const Vec2i push = contact.push.value_or(Vec2i{});
    std::printf("left %d, bottom %d; push %d %d\n", contact.left, contact.bottom, push.x, push.y);
}
