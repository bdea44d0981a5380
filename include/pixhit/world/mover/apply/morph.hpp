#pragma once
// A change to any other shape. There are no shapes between, so what the new one covers goes straight away from the old.

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/world/mover/apply/shape_change.hpp>

namespace pixhit::detail {

// The axis along which `old` would soonest run into `other`, within `reach`; in the axes of `other`.
inline std::optional<Pixels> way_of_growth(const Stamp& old, const Body& other, std::int64_t reach) {
    std::optional<Pixels> best;
    for (const Pixels own_way : {up, Pixels{-1, 0}, Pixels{1, 0}, down}) {
        const Point way = frame_of(other).to_world(own_way);
        if (const auto place = last_free_place(old, PixelLine({way.x * reach, way.y * reach}), other.stamp())) {
            best = own_way;
            reach = place->major;
        }
    }
    return best;
}

inline void morph(Scene& scene, ApplyScratch& scratch, Nearby& nearby, std::uint32_t index, const Bitmask& shape,
                  FunctionRef<void()> take_shape, MoveResult& result) {
    const Body& body = scene.bodies[index];
    const Stamp old = body.stamp(), next = stamp_of(shape.at(body.position));
    const Box area = old.bounds() | next.bounds();
    const std::int64_t reach = greater(area.width(), area.height());
    ShapeChange change(scene, scratch, nearby, index, area, result);
    std::optional<Vec2i> rise; // of its first rider, which serves as the floor motion of all
    for (Bystander& other : change.bystanders()) {
        const Body& moved = change.body_of(other);
        const auto is_covered = [&] { return touches(moved.stamp(), next); };
        const Vec2i start = moved.position;
        if (other.place == Bystander::Place::rider) {
            // It follows the top down only through what was the old shape, and not across open air.
            const Box before = frame_of(moved).from_world(old.bounds()),
                      after = frame_of(moved).from_world(next.bounds());
            change.seat(other, next,
                        is_covered() ? reach
                                     : lesser(before.height(), greater<std::int64_t>(after.top - before.top, 0) +
                                                                   ShapeChange::last_resort));
            rise = rise.value_or(moved.position - start);
        } else if (other.place == Bystander::Place::clear && is_covered()) {
            const std::optional<Pixels> way = way_of_growth(old, moved, reach);
            if (body.one_way && way != up) continue;
            while (way && is_covered() && change.push(other, *way)) {
            }
            if (!way)
                change.expel(other, moved.recovery_distance,
                             [&](Point offset) { return !touches(moved.stamp().moved(offset), next); });
            if (is_covered()) change.give_up(other);
        }
    }
    change.finish(shape, 0, rise.value_or(Vec2i{}), take_shape);
}

} // namespace pixhit::detail
