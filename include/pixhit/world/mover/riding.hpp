#pragma once
// Who carries whom.

#include <pixhit/world/mover/one_way.hpp>

namespace pixhit::detail {

// Of the bodies that this one rests on, the one with the lowest index; no_index if there is none.
inline std::uint32_t carrier_of(const Scene& scene, std::uint32_t index) {
    const Body& body = scene.bodies[index];
    if (body.settings().mode == MoveMode::top_down) return no_index;
    return lowest_support(Selection(scene, body.blocked_by, scene.id_of(index)), body.stamp());
}

inline bool rides_on(const Scene& scene, std::uint32_t rider, std::uint32_t carrier) {
    const Stamp shape = scene.bodies[rider].stamp(), floor = scene.bodies[carrier].stamp();
    return touches(shape.moved(down), floor) && (scene.bodies[carrier].one_way || !touches(shape, floor)) &&
           carrier_of(scene, rider) == carrier;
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
