#include <pixhit/pixhit.hpp>

#include <cstdio>

static_assert(PIXHIT_VERSION >= 200);

std::string_view kernel_in_second_file();

int main() {
    using namespace pixhit;
    set_kernel("scalar");
    const Vec2i push = separate(Bitmask::box(8, 8).at({20, -6}), Bitmask::box(99, 99)).value();
    std::printf("%d %d %s\n", push.x, push.y, kernel_in_second_file().data());
}
