#pragma once
// Carves, lifts out what that cuts loose, and puts it back.

#include <pixhit/world/terrain/loose_pieces.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

namespace pixhit::detail {

inline bool holds_indestructible(const TerrainData& terrain, const Stamp& piece) {
    bool found = false;
    terrain.for_each_covered(piece, {terrain.destructible(false)},
                             [&](Point /*corner*/, const Tile& /*pixels*/) { found = true; });
    return found;
}

// The wanted pixels under `brush`, in the rectangle `area`.
inline Bits covered_pixels(const TerrainData& terrain, const Stamp& brush, const Replaced& wanted, const Box& area) {
    const Box reached = brush.hull().moved(Point{} - widen(terrain.origin)) & terrain.ground.extent();
    const Point start{reached.left & ~31, reached.top & ~31};
    const Bits tiles =
        Bits::build("Terrain::cut", reached.right - start.x, reached.bottom - start.y, [&](Plane& plane) {
            terrain.for_each_covered(
                brush, wanted, [&](Point corner, const Tile& covered) { store_tile(plane, corner - start, covered); });
        });
    return cut_out("Terrain::cut", {&tiles.plane(), start + widen(terrain.origin)}, area);
}

// The piece must still be in the terrain.
inline std::vector<TerrainPiece::Part> parts_of(const TerrainData& terrain, const Patch& patch) {
    const Stamp piece = stamp_of(patch.mask.at(patch.position));
    MaterialSet found;
    terrain.for_each_covered(piece, {terrain.every_material()}, [&](Point corner, const Tile& pixels) {
        terrain.ground.add_materials(corner, pixels, found);
    });
    if (const std::optional<MaterialId> id = found.sole()) return {{*id, patch.mask}}; // shares the piece's pixels
    std::vector<TerrainPiece::Part> parts;
    for (std::size_t number = 0; number < terrain.ground.materials().size(); ++number) {
        const auto id = static_cast<MaterialId>(number);
        if (!found.contains(id)) continue;
        Replaced only;
        only.materials.add(id);
        parts.push_back({id, mask_of(covered_pixels(terrain, piece, only, piece.extent()))});
    }
    return parts;
}

// It is all worked out on a window first, so that a failed allocation leaves the terrain as it was.
inline TerrainCut cut(TerrainData& terrain, Placed brush, const CutOptions& options) {
    require_range("Terrain::cut", "max_side", options.max_side, 0, limits::distance);
    const Box reached = stamp_of(brush).hull() & terrain.area();
    if (reached.empty()) return {};
    const Box window = reached.grown(options.max_side + 1) & terrain.area();
    const Bits before = cut_out("Terrain::cut", stamp_of(terrain.ground.sheets()[0].pixels), window);
    Bits after = before;
    after.blend(covered_pixels(terrain, stamp_of(brush), {terrain.destructible()}, reached).plane(),
                reached.corner() - window.corner(), Blend::erase);
    const std::vector<Patch> loose =
        loose_pieces(before.plane(), after.plane(), terrain.area().moved(Point{} - window.corner()), options,
                     [&](const Stamp& piece) { return holds_indestructible(terrain, piece.moved(window.corner())); });
    Bits removed = cut_out("Terrain::cut", stamp_of(brush), window);
    TerrainCut result;
    result.pieces.reserve(loose.size());
    for (Patch piece : loose) {
        if (options.lift) blend(removed, stamp_of(piece.mask.at(piece.position)), Blend::draw);
        piece.position += narrow(window.corner());
        result.pieces.push_back({piece, parts_of(terrain, piece)});
    }
    result.edit =
        terrain.change(mask_of(std::move(removed)).at(narrow(window.corner())), std::nullopt, {terrain.destructible()});
    return result;
}

inline TerrainEdit put(TerrainData& terrain, const TerrainPiece& piece, Vec2i position) {
    Replaced yielding{
        MaterialSet::where(terrain.ground.materials(),
                           [](const Material& material) { return (material.layer & layers::tangible) == 0; }),
        true};
    for (const TerrainPiece::Part& part : piece.parts)
        yielding.materials.remove(terrain.known("Terrain::put", part.material));
    for (const TerrainPiece::Part& part : piece.parts) {
        terrain.for_each_covered(stamp_of(part.mask.at(position)), yielding, [&](Point corner, const Tile& pixels) {
            if (piece.parts.size() > 1) terrain.ground.prepare_mix(corner);
            terrain.ground.prepare(corner, pixels, part.material);
        });
    }
    TerrainEdit total;
    for (const bool is_material_0 : {false, true}) {
        for (const TerrainPiece::Part& part : piece.parts) {
            if ((part.material == 0) != is_material_0) continue;
            const TerrainEdit edit = terrain.write(stamp_of(part.mask.at(position)), part.material, yielding);
            total = {total.pixels + edit.pixels, narrow(widen(total.dirty) | widen(edit.dirty))};
        }
    }
    return total;
}

} // namespace pixhit::detail
