#pragma once
// Who carries whom. Points here are in the world's axes.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/one_way.hpp>

namespace pixhit::detail {

// Of the bodies that this one rests on, the one with the lowest index; no_index if there is none.
inline std::uint32_t carrier_of(const Scene& scene, std::uint32_t index) {
    const Body& body = scene.bodies[index];
    if (body.settings().mode == MoveMode::top_down) return no_index;
    return lowest_support(Selection(scene, body.blocked_by, scene.id_of(index)), body.stamp(), Frame(body));
}

inline bool rides_on(const Scene& scene, std::uint32_t rider, std::uint32_t carrier) {
    const Stamp shape = scene.bodies[rider].stamp(), floor = scene.bodies[carrier].stamp();
    return touches(shape.moved(Frame(scene.bodies[rider]).world_down()), floor) &&
           (scene.bodies[carrier].one_way || !touches(shape, floor)) && carrier_of(scene, rider) == carrier;
}

// In raw units, from the body's position: the middle of the bottom edge of its box.
inline Point feet_of(const Body& body) {
    const Box box = stamp_of(body.shape).bounds();
    const Point below = Frame(body).world_down();
    return {(box.left + box.right + below.x * box.width()) * Motion::one / 2,
            (box.top + box.bottom + below.y * box.height()) * Motion::one / 2};
}

// `p`, of up to 2^42, turned about the origin to this direction_of().
inline Point turned(Point p, Point direction) {
    const auto times = [](std::int64_t value, std::int64_t unit) {
        return (value / 4096 * unit + value % 4096 * unit / 4096) / (1 << (unit_bits - 12));
    };
    return {times(p.x, direction.x) - times(p.y, direction.y), times(p.x, direction.y) + times(p.y, direction.x)};
}
PIXHIT_NOINLINE inline Point direction_for(std::int64_t angle) {
    return direction_of((angle % full_turn + full_turn) % full_turn);
}

// In raw units: how far the floor's last turn has brought the spot that is now under the rider's feet.
PIXHIT_COLD inline Point turn_under(const Body& rider, Vec2i position, const Body& floor) {
    const Point feet = raw_units(widen(position) - widen(floor.position)) + feet_of(rider);
    return feet - turned(feet, direction_for(-std::int64_t{floor.last_turn}));
}

// In raw units: the position, its remainder, and those of all beneath that carry it.
inline Point exact_position(const Scene& scene, std::uint32_t index) {
    Point exact{scene.bodies[index].position.x * Motion::one, scene.bodies[index].position.y * Motion::one};
    // Hooked shapes may carry each other in a ring. A landmark that moves ever more seldom finds that out.
    for (std::uint32_t depth = 1, landmark = index; index != no_index; ++depth) {
        exact = exact + widen(scene.bodies[index].remainder);
        if (std::has_single_bit(depth)) landmark = index;
        index = carrier_of(scene, index);
        if (index == landmark) break;
    }
    return exact;
}

} // namespace pixhit::detail
