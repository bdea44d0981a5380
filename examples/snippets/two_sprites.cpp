// Do two sprites touch, where, and what is the shortest way apart?
#include <pixhit/pixhit.hpp>

#include <cstdio>

int main() {
    using namespace pixhit;
    const Bitmask ship = Bitmask::from_ascii({"..#..", //
                                              ".###.", //
                                              "##.##"});
    const Bitmask rock = Bitmask::circle(8);

    if (const auto pixel = overlap_point(ship.at({2, 6}), rock)) {
        const Vec2i push = separate(ship.at({2, 6}), rock).value_or(Vec2i{});
        std::printf("they touch at %d %d; move by %d %d\n", pixel->x, pixel->y, push.x, push.y);
    }
}
