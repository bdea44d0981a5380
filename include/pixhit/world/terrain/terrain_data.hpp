#pragma once
// What a Terrain holds: its ground, where that lies, and what has changed. Brushes are in world coordinates.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/world/terrain/change_log.hpp>
#include <pixhit/world/terrain/dirty_rects.hpp>
#include <pixhit/world/terrain/ground.hpp>
#include <pixhit/world/terrain_edit.hpp>

#include <optional>

namespace pixhit::detail {
inline void require_in_world(const char* call, const char* name, Vec2i position) {
    if (greater(magnitude<std::int64_t>(position.x), magnitude<std::int64_t>(position.y)) <= limits::world) return;
    fail<std::out_of_range>(call, name, " (", position.x, ", ", position.y,
                            ") is outside the world; keep each axis within +-", limits::world);
}

inline std::uint64_t terrain_hash(Vec2i origin, const Box& extent, std::uint64_t pixels,
                                  const List<Material>& materials) {
    Hasher hasher;
    hasher.add(packed(origin), extent.right, extent.bottom, pixels, materials.size());
    for (const Material& material : materials) hasher.add(material.layer, material.destructible, material.one_way);
    return hasher.value();
}

// A terrain as a snapshot holds it.
struct SavedTerrain {
    SavedGround ground;
    Vec2i origin;

    std::uint64_t hash() const { return terrain_hash(origin, ground.extent, ground.hash, ground.materials); }
};

// Which pixels an edit may change.
struct Replaced {
    MaterialSet materials;
    bool air = false;
};

struct TerrainData {
    Ground ground;
    Vec2i origin;
    DirtyRects dirty;
    ChangeLog changes;

    Box area() const { return ground.extent().moved(widen(origin)); }
    std::uint64_t hash() const { return terrain_hash(origin, ground.extent(), ground.hash(), ground.materials()); }

    MaterialSet destructible(bool wanted = true) const {
        return MaterialSet::where(ground.materials(),
                                  [&](const Material& material) { return material.destructible == wanted; });
    }
    MaterialSet every_material() const {
        return MaterialSet::where(ground.materials(), [](const Material& /*material*/) { return true; });
    }

    MaterialId known(const char* call, int id) const {
        if (id < 0 || id >= std::ssize(ground.materials()))
            fail<std::out_of_range>(call, "material ", id, " is unknown; use an ID from add_material()");
        return static_cast<MaterialId>(id);
    }

    // Calls visit(corner, pixels), in the ground's coordinates, for each tile where `brush` covers something wanted.
    PIXHIT_NOINLINE void for_each_covered(const Stamp& brush, const Replaced& wanted,
                                          FunctionRef<void(Point, const Tile&)> visit) const {
        const Stamp local = brush.moved(Point{} - widen(origin));
        for_each_tile(local.hull() & ground.extent(), [&](Point corner) {
            if (summary_in(local, box_at(corner, 32, 32)) == has_clear) return; // most of a long, thin brush
            const Tile covered = local.tile(corner);
            Tile pixels = ground.select(corner, covered, wanted.materials);
            if (wanted.air) pixels = pixels | (covered & ~ground.occupied(corner) & tile_of(ground.extent(), corner));
            if (pixels.any()) visit(corner, pixels);
        });
    }

    // Turns pixels under the brush into a material, or into air.
    TerrainEdit change(Placed placed, std::optional<MaterialId> to, Replaced replaced) {
        const Bitmask kept = *placed.mask; // it may be solid() itself
        const Stamp brush = stamp_of(kept.at(placed.position));
        if (to) replaced.materials.remove(*to);
        for_each_covered(brush, replaced,
                         [&](Point corner, const Tile& pixels) { ground.prepare(corner, pixels, to); });
        return write(brush, to, replaced);
    }

    // The second half of change(), which cannot fail.
    TerrainEdit write(const Stamp& brush, std::optional<MaterialId> to, const Replaced& replaced) {
        std::int64_t count = 0;
        Box changed;
        for_each_covered(brush, replaced, [&](Point corner, const Tile& pixels) {
            ground.write(corner, pixels, to);
            count += pixels.count();
            changed = changed | bounds_of_rows(pixels.rows.data(), 32, corner + widen(origin));
        });
        note_change(changed);
        return {count, narrow(changed)};
    }

    void note_change(const Box& pixels) {
        dirty.add(pixels);
        changes.add(pixels);
    }

    void save_to(SavedTerrain& saved) const {
        ground.save_to(saved.ground);
        saved.origin = origin;
    }

    // All or nothing. What differs is added to the dirty rectangles that it had.
    void restore(const SavedTerrain& saved) {
        if (origin == saved.origin && ground.can_restore(saved.ground))
            return ground.restore(saved.ground, [&](const Box& pixels) { note_change(pixels.moved(widen(origin))); });
        DirtyRects changed = dirty;
        if (origin == saved.origin && ground.extent() == saved.ground.extent &&
            ground.materials()[0] == saved.ground.materials[0]) {
            ground.for_each_difference(saved.ground,
                                       [&](const Box& pixels) { changed.add(pixels.moved(widen(origin))); });
        } else {
            changed.clear();
            changed.add(saved.ground.extent.moved(widen(saved.origin)));
        }
        ground = Ground(saved.ground, saved.origin);
        origin = saved.origin;
        dirty = changed;
        changes.add_everything();
    }
};

} // namespace pixhit::detail
