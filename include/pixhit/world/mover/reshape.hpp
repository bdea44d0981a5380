#pragma once
// Changing the shape of a body that something blocks.

#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/scratch.hpp>

namespace pixhit::detail {

// Where a body can take a new shape. It goes only where its old shape could, so it crosses no wall.
inline std::optional<Point> nudge(const Body& body, const ObstacleSet& old_space, const ObstacleSet& space) {
    const Point start = space.frame().from_world(body.position);
    const auto height_of = [&](const Stamp& shape) {
        return body.up().x == 0 ? shape.plane->height : shape.plane->width;
    };
    const bool has_up = body.settings().mode == MoveMode::platformer;
    const bool stood = has_up && old_space.supported(start);
    const int reach = has_up ? clamped(greater(height_of(body.stamp()), height_of(space.shape_at({}))) / 2,
                                       int{body.step_height}, longest_step)
                             : 0;
    // On a one-way surface the new feet may be inside it and yet not blocked, so there it looks for a place to stand.
    const bool needs_stand = stood && old_space.on_one_way(start) && space.inside_one_way(start);
    const auto settled = [&](Point p) { return stood ? p + Point{0, drop_within(space, p, reach)} : p; };

    for (const bool must_stand : {needs_stand, false}) {
        for (Point p = start; start.y - p.y <= reach && (p == start || !old_space.blocked(p)); --p.y) {
            if (!space.blocked(p) && (!must_stand || space.supported(p))) return settled(p);
        }
    }
    const std::optional<Point> nearest = nearest_free(space, start, body.recovery_distance, -1);
    if (!nearest) return std::nullopt;
    const std::optional<Point> aside =
        find_room(space, start, *nearest, body.recovery_distance, -1,
                  [&](Point offset, Point way) { return old_space.can_step(start + offset, way); });
    return aside ? std::optional(settled(start + *aside)) : std::nullopt;
}

// Returns false, and changes nothing, if the shape does not fit.
inline bool reshape(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Bitmask& shape, Fit fit) {
    const Body& body = scene.bodies[index];
    std::optional<Point> position = Frame(body).from_world(body.position);
    if (fit != Fit::force && body.blocked_by != 0) {
        const ObstacleSet space(scene, index, shape, scratch.nearby);
        if (fit == Fit::reject && space.blocked(*position)) return false;
        if (fit == Fit::nudge) position = nudge(body, ObstacleSet(scene, index, body.shape, scratch.others), space);
        if (!position) return false;
    }
    if (&plane_of(shape) != &plane_of(body.shape)) scratch.forget(scene, index);
    scene.reshelve(index, [&](Body& changed) {
        changed.shape = shape;
        changed.position = narrow(Frame(body).to_world(*position));
    });
    return true;
}

} // namespace pixhit::detail
