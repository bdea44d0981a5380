#pragma once
// What a Terrain holds: its ground, where that lies, and what has changed. Brushes are in world coordinates.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/world/state/change_log.hpp>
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

struct TerrainData {
    using MaterialTest = FunctionRef<bool(MaterialId)>;

    Ground ground;
    Vec2i origin;
    DirtyRects dirty;
    ChangeLog changes;

    Box area() const { return ground.extent().moved(widen(origin)); }
    bool destructible(MaterialId id) const { return ground.materials()[id].destructible; }

    MaterialId known(const char* call, int id) const {
        if (id < 0 || id >= std::ssize(ground.materials()))
            fail<std::out_of_range>(call, "material ", id, " is unknown; use an ID from add_material()");
        return static_cast<MaterialId>(id);
    }

    // Calls visit(corner, pixels), in the ground's coordinates, for each tile where `brush` covers a wanted material.
    void for_each_covered(const Stamp& brush, bool air_too, MaterialTest wanted,
                          FunctionRef<void(Point, const Tile&)> visit) const {
        const Stamp local = brush.moved(Point{} - widen(origin));
        for_each_tile(local.hull() & ground.extent(), [&](Point corner) {
            const Tile covered = local.tile(corner);
            Tile pixels = ground.select(corner, covered, wanted);
            if (air_too) pixels = pixels | (covered & ~ground.occupied(corner) & tile_of(ground.extent(), corner));
            if (pixels.any()) visit(corner, pixels);
        });
    }

    // Turns the pixels that may be replaced into a material, or into air. A material also fills the air.
    TerrainEdit change(Placed placed, std::optional<MaterialId> to, MaterialTest may_replace) {
        const Bitmask kept = *placed.mask; // it may be solid() itself
        const Stamp brush = stamp_of(kept.at(placed.position));
        const auto replaced = [&](MaterialId id) { return id != to && may_replace(id); };
        for_each_covered(brush, to.has_value(), replaced,
                         [&](Point corner, const Tile& pixels) { ground.prepare(corner, pixels, to); });
        std::int64_t count = 0;
        Box changed;
        for_each_covered(brush, to.has_value(), replaced, [&](Point corner, const Tile& pixels) {
            ground.write(corner, pixels, to);
            count += pixels.count();
            changed = changed | bounds_of_rows(pixels.rows.data(), 32, corner + widen(origin));
        });
        dirty.add(changed);
        changes.add(changed);
        return {count, narrow(changed)};
    }

    // Assigns, and adds all that differs to the dirty rectangles that it had.
    void restore(const TerrainData& saved) {
        DirtyRects changed = dirty;
        if (area() == saved.area() && ground.materials()[0] == saved.ground.materials()[0]) {
            ground.for_each_difference(saved.ground, [&](const Box& box) { changed.add(box.moved(widen(origin))); });
        } else {
            changed.clear();
            changed.add(saved.area());
        }
        *this = saved;
        dirty = changed;
    }
};

} // namespace pixhit::detail
