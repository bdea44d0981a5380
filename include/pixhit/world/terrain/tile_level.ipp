#pragma once

#include <pixhit/world/terrain/terrain_builder.hpp>
#include <pixhit/world/tile_level.hpp>

namespace pixhit {

PIXHIT_API Result<Terrain> build_terrain(std::span<const std::vector<LevelTile>> tilesets,
                                         std::span<const PlacedTile> tiles, Rect bounds) {
    using namespace detail;
    if (const std::optional<Error> refusal = TerrainBuilder::refusal(widen(bounds)))
        return Error{"pixhit::build_terrain: " + refusal->message};
    TerrainBuilder builder(bounds);
    List<FlippedTiles> flipped(tilesets.size());
    for (const PlacedTile& placed : tiles) {
        if (placed.tileset >= tilesets.size() || placed.tile >= tilesets[placed.tileset].size())
            return Error{join_text("pixhit::build_terrain: there is no tile ", placed.tile, " in tileset ",
                                   placed.tileset, ", for (", placed.position.x, ", ", placed.position.y, ")")};
        const LevelTile& tile = tilesets[placed.tileset][placed.tile];
        builder.draw(flipped[placed.tileset].get(tile.shape, placed.tile, placed.flips), widen(placed.position),
                     builder.find_or_add_material(tile.material));
    }
    return builder.finish();
}

} // namespace pixhit
