#pragma once
// Carves, and lifts out what that cuts loose.

#include <pixhit/world/terrain/loose_pieces.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

namespace pixhit::detail {

inline bool holds_indestructible(const TerrainData& terrain, const Stamp& piece) {
    bool found = false;
    terrain.for_each_covered(
        piece, false, [&](MaterialId id) { return !terrain.destructible(id); },
        [&](Point /*corner*/, const Tile& /*pixels*/) { found = true; });
    return found;
}

// `pixels`, which lie at `corner`, without those that carving with `brush` would remove.
inline Bits after_carving(const TerrainData& terrain, const Stamp& brush, const Bits& pixels, Point corner) {
    const Box reached = brush.hull().moved(Point{} - widen(terrain.origin)) & terrain.ground.extent();
    const Point start{reached.left & ~31, reached.top & ~31};
    const Bits carved =
        Bits::build("Terrain::cut", reached.right - start.x, reached.bottom - start.y, [&](Plane& plane) {
            terrain.for_each_covered(
                brush, false, [&](MaterialId id) { return terrain.destructible(id); },
                [&](Point tile, const Tile& covered) { store_tile(plane, tile - start, covered); });
        });
    Bits after = pixels;
    after.blend(carved.plane(), start + widen(terrain.origin) - corner, Blend::erase);
    return after;
}

// It is all worked out on a window first, so that a failed allocation leaves the terrain as it was.
inline TerrainCut cut(TerrainData& terrain, Placed brush, const CutOptions& options) {
    const Box reached = stamp_of(brush).hull() & terrain.area();
    if (reached.empty()) return {};
    const Box window = reached.grown(options.max_side + 1) & terrain.area();
    const Bits before = cut_out("Terrain::cut", stamp_of(terrain.ground.sheets()[0].pixels.at(terrain.origin)), window);
    const Bits after = after_carving(terrain, stamp_of(brush), before, window.corner());
    TerrainCut result{
        {},
        loose_pieces(before.plane(), after.plane(), terrain.area().moved(Point{} - window.corner()), options.max_side,
                     [&](const Stamp& piece) { return holds_indestructible(terrain, piece.moved(window.corner())); })};
    Bits removed = cut_out("Terrain::cut", stamp_of(brush), window);
    for (Patch& piece : result.pieces) {
        if (options.lift) blend(removed, stamp_of(piece.mask.at(piece.position)), Blend::draw);
        piece.position += narrow(window.corner());
    }
    result.edit = terrain.change(mask_of(std::move(removed)).at(narrow(window.corner())), std::nullopt,
                                 [&](MaterialId id) { return terrain.destructible(id); });
    return result;
}

} // namespace pixhit::detail
