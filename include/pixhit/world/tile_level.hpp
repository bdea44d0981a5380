#pragma once

#include <pixhit/core/result.hpp>
#include <pixhit/mask/tile_map.hpp>
#include <pixhit/world/terrain.hpp>

#include <span>
#include <vector>

namespace pixhit {

/// One tile of a tileset.
struct LevelTile {
    Bitmask shape;       ///< What is solid. Its pivot is ignored.
    Material material{}; ///< What that is made of.
};

/// A tile in a level. Tiles may be stacked, and need not lie on a grid.
struct PlacedTile {
    std::size_t tileset = 0; ///< An index into the tilesets.
    std::size_t tile = 0;    ///< An index into that tileset.
    Vec2i position;          ///< Of its top-left pixel, once it is flipped.
    std::uint32_t flips = 0; ///< Any of TileMap::flip_x, flip_y and flip_diagonal. Other bits are ignored.
};

/// The terrain that these tiles draw, clipped to `bounds`. Where tiles overlap, walls win, then one-way ground, then
/// materials on your own layers, then ladders, then water; between two of a kind, the later tile does. Material 0 is
/// materials::dirt. Every fault in the data is an error.
Result<Terrain> build_terrain(std::span<const std::vector<LevelTile>> tilesets, std::span<const PlacedTile> tiles,
                              Rect bounds);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/terrain/tile_level.ipp>
#endif
