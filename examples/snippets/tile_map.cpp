// A level from tile IDs, as a Tiled or LDtk loader supplies them.
#include <pixhit/pixhit.hpp>

#include <array>
#include <cstdio>

int main() {
    using namespace pixhit;
    const std::array tileset{Bitmask::box(16, 16), Bitmask::polygon({{0, 16}, {16, 0}, {16, 16}})};
    const std::array<std::uint32_t, 8> ids{0, 2, 2 | TileMap::flip_x,
                                           0, //
                                           1, 1, 1,
                                           1};
    const Result<Bitmask> level =
        from_tile_map({.ids = ids, .columns = 4, .rows = 2, .cell_width = 16, .cell_height = 16}, tileset);
    if (!level) {
        std::puts(level.error().message.c_str());
        return 1;
    }
    if (const auto hit = raycast({40, 0}, {40, 31}, *level)) std::printf("the slope is at y = %d\n", hit->pixel.y);
}
