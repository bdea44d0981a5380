#pragma once

#include <pixhit/core/result.hpp>
#include <pixhit/mask/bitmask.hpp>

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
Result<Bitmask> from_tile_map(const TileMap& map, std::span<const Bitmask> tileset);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/tile_map.ipp>
#endif
