#pragma once

#include <pixhit/core/list.hpp>
#include <pixhit/core/result.hpp>
#include <pixhit/mask/bitmask.hpp>

#include <optional>
#include <span>

namespace pixhit {

/// A layer of tile IDs, as a Tiled or LDtk loader supplies it.
struct TileMap {
    /// Set in an ID to mirror the tile left to right.
    static constexpr std::uint32_t flip_x = 0x80000000U;
    /// Set in an ID to mirror the tile top to bottom.
    static constexpr std::uint32_t flip_y = 0x40000000U;
    /// Set in an ID to swap the tile's axes. This is applied before the other two.
    static constexpr std::uint32_t flip_diagonal = 0x20000000U;

    std::span<const std::uint32_t> ids; ///< Row by row. The top four bits are flags, and 0 is an empty cell.
    int columns = 0;                    ///< Cells in a row.
    int rows = 0;                       ///< Cells in a column.
    int cell_width = 0;                 ///< In pixels.
    int cell_height = 0;                ///< In pixels.
    std::uint32_t first_id = 1;         ///< The ID of the tileset's first mask: Tiled's `firstgid`.
};

/// The level that a tile map draws. A tile of another size than its cell keeps the cell's bottom-left corner, and is
/// clipped to the level. Pivots are ignored. Maps come from files, so every fault in one is an error, not misuse.
PIXHIT_ON_DEMAND Result<Bitmask> from_tile_map(const TileMap& map, std::span<const Bitmask> tileset) {
    const auto refuse = [](auto... parts) { return Error{detail::join_text("pixhit::from_tile_map: ", parts...)}; };
    if (map.cell_width < 1 || map.cell_height < 1)
        return refuse("the cell size ", map.cell_width, "x", map.cell_height, " must be at least 1x1");
    const std::int64_t width = std::int64_t{map.columns} * map.cell_width,
                       height = std::int64_t{map.rows} * map.cell_height;
    if (!detail::size_is_valid(width, height)) return refuse("the level's ", detail::size_problem(width, height));
    if (std::ssize(map.ids) != std::int64_t{map.columns} * map.rows)
        return refuse("there are ", map.ids.size(), " IDs for ", map.columns, "x", map.rows, " cells");

    constexpr std::uint32_t id_bits = 0x0FFFFFFFU;
    const auto columns = static_cast<std::size_t>(map.columns);
    for (std::size_t cell = 0; cell < map.ids.size(); ++cell) {
        const std::uint32_t id = map.ids[cell] & id_bits;
        if (id == 0 || (id >= map.first_id && id - map.first_id < tileset.size())) continue;
        return refuse("the cell at column ", cell % columns, ", row ", cell / columns, " has tile ID ", id,
                      ", but the tileset has ", tileset.size(), " tiles from ID ", map.first_id);
    }

    detail::Bits level("from_tile_map", width, height);
    detail::List<std::optional<Bitmask>> oriented(8 * tileset.size());
    for (std::size_t cell = 0; cell < map.ids.size(); ++cell) {
        const std::uint32_t id = map.ids[cell];
        if ((id & id_bits) == 0) continue;
        const std::size_t index = (id & id_bits) - map.first_id;
        std::optional<Bitmask>& tile = oriented[8 * index + (id >> 29)];
        if (!tile) {
            tile = (id & TileMap::flip_diagonal) != 0 ? tileset[index].transposed() : tileset[index];
            if ((id & TileMap::flip_x) != 0) tile = tile->flipped_x();
            if ((id & TileMap::flip_y) != 0) tile = tile->flipped_y();
        }
        const auto column = static_cast<std::int64_t>(cell % columns), row = static_cast<std::int64_t>(cell / columns);
        detail::blend(
            level, {&detail::plane_of(*tile), {column * map.cell_width, (row + 1) * map.cell_height - tile->height()}},
            detail::Blend::draw);
    }
    level.measure();
    return detail::mask_of(std::move(level));
}

} // namespace pixhit
