#pragma once
// The materials of a rectangle, as a byte for each pixel.

#include <pixhit/mask/detail/byte_rows.hpp>
#include <pixhit/world/terrain/ground.hpp>

namespace pixhit::detail {

// One row of a tile, with 0 for air and for material 0.
inline Bytes32 ids_in_row(const MaterialPage* page, std::size_t y) {
    if (!page) return {};
    Bytes32 ids = same_bytes(page->sole);
    if (page->cells) std::memcpy(ids.data(), &(*page->cells.get())[32 * y], 32);
    return choose_bytes(page->used.rows[y], ids, {});
}

// `area` is in the ground's own coordinates.
PIXHIT_FLATTEN inline void write_materials(const Ground& ground, const Box& area, std::uint8_t air, ByteRows rows) {
    for_each_tile(area, [&](Point corner) {
        const bool is_inside = ground.extent().contains(corner);
        const Tile occupied = is_inside ? ground.occupied(corner) : Tile{};
        const MaterialPage* const page = is_inside ? ground.ids().find(corner) : nullptr;
        for (std::int64_t y = greater(corner.y, area.top); y < lesser(corner.y + 32, area.bottom); ++y) {
            const auto row = static_cast<std::size_t>(y - corner.y);
            rows.write(Point{corner.x, y} - area.corner(),
                       choose_bytes(occupied.rows[row], ids_in_row(page, row), same_bytes(air)));
        }
    });
}

} // namespace pixhit::detail
