#pragma once
// A change to any other shape. There are no shapes between, so what the new one covers goes straight away from the old.

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/world/mover/shape_change.hpp>

namespace pixhit::detail {

// The axis along which `old` would soonest run into `other`, within `reach`; in the world's axes.
inline std::optional<Point> way_of_growth(const Stamp& old, const Body& other, std::int64_t reach) {
    std::optional<Point> best;
    for (const Point own_way : {up, Point{-1, 0}, Point{1, 0}, down}) {
        const Point way = Frame(other).to_world(own_way);
        if (const auto place = last_free_place(old, PixelLine({way.x * reach, way.y * reach}), other.stamp())) {
            best = way;
            reach = place->major;
        }
    }
    return best;
}

inline void morph(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Bitmask& shape, MoveResult& result) {
    const Body& body = scene.bodies[index];
    const Stamp old = body.stamp(), next = stamp_of(shape.at(body.position));
    const Box area = old.bounds() | next.bounds();
    const std::int64_t reach = greater(area.width(), area.height());
    ShapeChange change(scene, scratch, index, area, result);
    std::optional<Point> rise; // of its first rider, which serves as the floor motion of all
    for (Bystander& other : change.bystanders()) {
        const Body& moved = change.body_of(other);
        const auto is_covered = [&] { return touches(moved.stamp(), next); };
        const Point start = widen(moved.position);
        if (other.role == Bystander::Role::rider) {
            // It follows the top down only through what was the old shape, and not across open air.
            const Box before = Frame(moved).from_world(old.bounds()), after = Frame(moved).from_world(next.bounds());
            change.seat(other, next,
                        is_covered() ? reach
                                     : lesser(before.height(), greater<std::int64_t>(after.top - before.top, 0) +
                                                                   ShapeChange::last_resort));
            rise = rise.value_or(widen(moved.position) - start);
        } else if (other.role == Bystander::Role::clear && is_covered()) {
            const std::optional<Point> way = way_of_growth(old, moved, reach);
            if (body.one_way && way != widen(moved.up())) continue;
            while (way && is_covered() && change.pusher().push_past_mover(other.body, *way)) {
            }
            if (!way)
                change.expel(other, moved.recovery_distance,
                             [&](Point offset) { return !touches(moved.stamp().moved(offset), next); });
            if (is_covered()) change.give_up(other);
        }
    }
    change.finish(shape, 0, raw_units(rise.value_or(Point{})));
}

} // namespace pixhit::detail
