#pragma once
// Who carries whom.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/space/obstacle_set.hpp>

namespace pixhit::detail {

// Of the bodies that this one rests on, the one with the lowest index; no_index if there is none.
PIXHIT_NOINLINE inline std::uint32_t carrier_of(const Scene& scene, std::uint32_t index, Nearby* nearby) {
    if (scene.bodies[index].settings().mode == MoveMode::top_down) return no_index;
    const ObstacleSet obstacles(scene, index, nearby);
    const Stamp shape = obstacles.shape_at({}), lower = obstacles.shape_at(down);
    std::uint32_t solid = no_index, one_way = no_index;
    obstacles.any_neighbour(lower.hull(), [&](std::uint32_t i) {
        const Body& other = scene.bodies[i];
        if (i > solid || !obstacles.holds(i) || !touches(lower, other.stamp())) return false;
        if (!other.one_way) {
            solid = i;
        } else if (OneWayPixels(other.stamp(), obstacles.frame()).hold_up(shape)) {
            one_way = lesser(one_way, i);
        }
        return false;
    });
    return one_way < solid && obstacles.on_one_way({}) ? one_way : solid;
}

inline bool rides_on(const Scene& scene, std::uint32_t rider, std::uint32_t carrier, Nearby* nearby) {
    const Stamp shape = scene.bodies[rider].stamp(), floor = scene.bodies[carrier].stamp();
    return touches(shape.moved(frame_of(scene.bodies[rider]).to_world(down)), floor) &&
           (scene.bodies[carrier].one_way || !touches(shape, floor)) && carrier_of(scene, rider, nearby) == carrier;
}

// From the body's position: the middle of the bottom edge of its box.
inline Motion feet_of(const Body& body) {
    const Box box = stamp_of(body.shape).bounds();
    const Point below = frame_of(body).to_world(down);
    return Motion::from_raw((box.left + box.right + below.x * box.width()) * Motion::one / 2,
                            (box.top + box.bottom + below.y * box.height()) * Motion::one / 2);
}

// `arm`, of up to 2^26 pixels, turned about the origin to this direction_for().
PIXHIT_NOINLINE inline Motion turned(Motion arm, Point direction) {
    const auto times = [](std::int64_t value, std::int64_t unit) {
        return (value / 4096 * unit + value % 4096 * unit / 4096) / (1 << (unit_bits - 12));
    };
    const std::int64_t x = arm.raw_x(), y = arm.raw_y();
    return Motion::from_raw(times(x, direction.x) - times(y, direction.y),
                            times(x, direction.y) + times(y, direction.x));
}

// How far the body's last turn has brought the spot that is now at `arm` from its pivot.
inline Motion turn_at(const Body& body, Motion arm) {
    return arm - turned(arm, direction_for(-std::int64_t{body.last_turn}));
}
// The same for the spot under a rider's feet.
PIXHIT_NOINLINE inline Motion turn_under(const Scene& scene, const Body& rider, Vec2i position, std::uint32_t floor) {
    return turn_at(scene.bodies[floor], Motion(position - scene.turning_point(floor)) + feet_of(rider));
}

// The position, its remainder, and those of all beneath that carry it.
inline Motion exact_position(const Scene& scene, std::uint32_t index) {
    Motion exact = scene.bodies[index].position;
    // Hooked shapes may carry each other in a ring, so this has Brent's cycle detection.
    for (std::uint32_t depth = 1, landmark = index; index != no_index; ++depth) {
        exact += scene.bodies[index].remainder.motion();
        if (std::has_single_bit(depth)) landmark = index;
        index = carrier_of(scene, index, nullptr);
        if (index == landmark) break;
    }
    return exact;
}

} // namespace pixhit::detail
