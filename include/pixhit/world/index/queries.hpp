#pragma once
// The const queries of a world. They use only the stack, so any number of threads may ask at once.

#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/index/scene.hpp>

#include <algorithm>

namespace pixhit::detail {

// A query's area: a mask, or else a rectangle.
struct Area {
    Box hull;
    std::optional<Stamp> mask{};

    bool meets(const Stamp& stamp) const { return mask ? touches(*mask, stamp) : any_pixel_in(stamp, hull); }
    Tile tile(Point corner) const { return mask ? mask->tile(corner) : tile_of(hull, corner); }
};

// These return true if the visitor asks to stop.
using TargetVisitor = FunctionRef<bool(Target)>;

// In ascending order, whatever order the index holds them in. Each pass over the index finds the lowest few that are
// left, so it needs no heap.
inline bool for_each_body_in(const Selection& selection, const Area& area, TargetVisitor visit) {
    const Scene& scene = selection.scene();
    const auto is_hit = [&](std::uint32_t i) { return selection.accepts(i) && area.meets(scene.bodies[i].stamp()); };
    std::array<std::uint32_t, 4096> found;
    std::uint32_t first = 0;
    // Once the passes have cost as much as reading every body would, it does that instead.
    for (std::size_t budget = scene.bodies.size() / 4; first != no_index && (first == 0 || budget > 0);) {
        std::size_t count = 0;
        std::uint32_t end = no_index;
        scene.any_body(area.hull, selection.wanted(), [&](std::uint32_t i) {
            budget -= budget > 0 ? 1 : 0;
            if (i >= first && i < end && is_hit(i)) found[count++] = i;
            if (count == found.size()) {
                count = found.size() * 7 / 8;
                std::nth_element(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(count), found.end());
                end = found[count];
            }
            return false;
        });
        std::sort(found.data(), found.data() + count);
        for (std::size_t i = 0; i < count; ++i) {
            if (visit({scene.id_of(found[i])})) return true;
        }
        first = end;
    }
    for (std::uint32_t i = first; i < scene.bodies.size(); ++i) {
        if (selection.wanted().matches(scene.bodies[i]) && is_hit(i) && visit({scene.id_of(i)})) return true;
    }
    return false;
}

inline bool for_each_material_in(const Selection& selection, const Area& area, TargetVisitor visit) {
    if (!selection.any_sheet([&](const Obstacle& sheet) { return area.meets(sheet.stamp); })) return false;
    const Ground& ground = TerrainAccess::data(selection.scene().terrain).ground;
    const Point origin = widen(selection.scene().terrain.origin());
    if (ground.materials().size() == 1) return visit({{}, 0});
    MaterialSet seen;
    for_each_tile(area.hull.moved(Point{} - origin) & ground.extent(),
                  [&](Point corner) { ground.add_materials(corner, area.tile(corner + origin), seen); });
    for (std::size_t number = 0; number < ground.materials().size(); ++number) {
        const auto id = static_cast<MaterialId>(number);
        if (seen.contains(id) && selection.accepts(ground.materials()[id]) && visit({{}, id})) return true;
    }
    return false;
}

inline void for_each_target(const Selection& selection, const Area& area, TargetVisitor visit) {
    const std::uint64_t reshelvings = selection.scene().reshelvings;
    const auto checked = [&](Target target) {
        const bool stops = visit(target);
        const bool visitor_left_the_bodies_alone = selection.scene().reshelvings == reshelvings;
        PIXHIT_ASSERT(visitor_left_the_bodies_alone);
        return stops;
    };
    if (!for_each_body_in(selection, area, checked)) for_each_material_in(selection, area, checked);
}

// The body with the lowest ID that holds the pixel, or else its material.
inline std::optional<Target> target_at(const Selection& selection, Point pixel) {
    const Scene& scene = selection.scene();
    std::uint32_t lowest = no_index;
    scene.any_body(box_at(pixel), selection.wanted(), [&](std::uint32_t i) {
        if (i < lowest && selection.accepts(i) && scene.bodies[i].stamp().get(pixel)) lowest = i;
        return false;
    });
    if (lowest != no_index) return Target{scene.id_of(lowest)};
    const TerrainData& terrain = TerrainAccess::data(scene.terrain);
    const std::optional<MaterialId> id = terrain.ground.material_at(pixel - widen(terrain.origin));
    return id && selection.accepts(terrain.ground.materials()[*id]) ? std::optional(Target{{}, id}) : std::nullopt;
}

inline Separation separate_in(const Selection& selection, const Stamp& shape, int max_distance) {
    const std::optional<Point> pixel = first_blocking_pixel(shape, selection);
    if (!pixel) return {Vec2i{}, std::nullopt};
    return {shortest_way_out(shape, selection, max_distance), target_at(selection, *pixel)};
}

} // namespace pixhit::detail
