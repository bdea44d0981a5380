#pragma once
// The const queries of a world. They use only the stack, so any number of threads may ask at once.

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/state/scene.hpp>

#include <algorithm>

namespace pixhit::detail {

// A query's area: a rectangle or a mask.
struct BoxArea {
    Box box;

    Box hull() const { return box; }
    bool meets(const Stamp& stamp) const { return any_pixel_in(stamp, box); }
    Tile tile(Point corner) const { return tile_of(box, corner); }
};

struct MaskArea {
    Stamp shape;

    Box hull() const { return shape.hull(); }
    bool meets(const Stamp& stamp) const { return touches(shape, stamp); }
    Tile tile(Point corner) const { return shape.tile(corner); }
};

// In ascending order, whatever order the index holds them in.
template <class Area, class Visit>
void for_each_body_in(const Selection& selection, const Area& area, Visit& visit) {
    const Scene& scene = selection.scene();
    const auto is_hit = [&](std::uint32_t i) { return selection.accepts(i) && area.meets(scene.bodies[i].stamp()); };
    std::array<std::uint32_t, 1024> found;
    std::size_t count = 0;
    const bool too_many = scene.any_body(area.hull(), selection.wanted(), [&](std::uint32_t i) {
        if (is_hit(i)) found[count++] = i;
        return count == found.size();
    });
    if (too_many) {
        for (std::uint32_t i = 0; i < scene.bodies.size(); ++i) {
            if (scene.bodies[i].alive() && selection.wanted().matches(scene.bodies[i]) && is_hit(i))
                visit(Target{scene.id_of(i)});
        }
        return;
    }
    std::sort(found.data(), found.data() + count);
    for (std::size_t i = 0; i < count; ++i) visit(Target{scene.id_of(found[i])});
}

template <class Area, class Visit>
void for_each_material_in(const Selection& selection, const Area& area, Visit& visit) {
    if (!selection.any_sheet([&](const Obstacle& sheet) { return area.meets(sheet.stamp); })) return;
    const Ground& ground = TerrainAccess::data(selection.scene().terrain).ground;
    const Point origin = widen(selection.scene().terrain.origin());
    MaterialSet seen;
    if (ground.materials().size() == 1) {
        seen.add(0);
    } else {
        for_each_tile(area.hull().moved(Point{} - origin) & ground.extent(),
                      [&](Point corner) { ground.add_materials(corner, area.tile(corner + origin), seen); });
    }
    for (std::size_t id = 0; id < ground.materials().size(); ++id) {
        if (seen.contains(static_cast<MaterialId>(id)) && selection.accepts(ground.materials()[id]))
            visit(Target{{}, static_cast<MaterialId>(id)});
    }
}

template <class Area, class Visit>
void for_each_target(const Selection& selection, const Area& area, Visit visit) {
    const std::uint64_t reshelvings = selection.scene().reshelvings;
    const auto checked = [&](const Target& target) {
        visit(target);
        const bool visitor_left_the_bodies_alone = selection.scene().reshelvings == reshelvings;
        PIXHIT_ASSERT(visitor_left_the_bodies_alone);
    };
    for_each_body_in(selection, area, checked);
    for_each_material_in(selection, area, checked);
}

inline std::optional<Target> target_at(const Selection& selection, Point pixel) {
    std::optional<Target> first;
    for_each_target(selection, BoxArea{box_at(pixel)}, [&](const Target& target) { first = first.value_or(target); });
    return first;
}

inline std::optional<WorldHit> cast_in(const Selection& selection, Placed shape, Point motion) {
    const std::optional<Hit> hit = cast(shape, motion, selection);
    if (!hit) return std::nullopt;
    return WorldHit{*hit, target_at(selection, widen(hit->pixel)).value_or(Target{})};
}

inline Separation separate_in(const Selection& selection, const Stamp& shape, int max_distance) {
    const std::optional<Point> pixel = first_blocking_pixel(shape, selection);
    if (!pixel) return {Vec2i{}, std::nullopt};
    return {shortest_way_out(shape, selection, max_distance), target_at(selection, *pixel)};
}

} // namespace pixhit::detail
