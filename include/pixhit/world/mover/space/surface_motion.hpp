#pragma once
// How a surface has moved since a bouncing body's last call, read from the note that it keeps of its latest motion.

#include <pixhit/world/mover/space/riding.hpp>

namespace pixhit::detail {

// The body whose motion `surface` has for the bouncing body `self`; no_index if it counts as still. A surface gives up
// no speed, so two balls would speed each other up. One that `self` would stop therefore moves only as its floor does.
inline std::uint32_t driver_of(const Scene& scene, std::uint32_t surface, std::uint32_t self) {
    constexpr int deepest_stack = 16; // hooked shapes may carry each other in a ring
    const Body& body = scene.bodies[self];
    for (int depth = 0; depth < deepest_stack && surface != no_index; ++depth) {
        const Body& other = scene.bodies[surface];
        if (other.moved_at <= body.walked_at || (other.last_motion.raw == Vec2i{} && other.last_turn == 0)) break;
        if (surface != self && !is_blocked_by(other, body)) return surface;
        surface = carrier_of(scene, surface, nullptr);
    }
    return no_index;
}

// A turn is measured at the middle of `body`. For a round one, that has the same speed along the normal as the spot
// that touches.
inline Motion surface_velocity(const Scene& scene, std::uint32_t driver, const Body& body, Vec2i position) {
    const Body& surface = scene.bodies[driver];
    if (surface.last_turn == 0) return surface.last_motion.motion();
    const Box box = stamp_of(body.shape).bounds().moved(widen(position) - widen(scene.turning_point(driver)));
    const Motion arm =
        Motion::from_raw((box.left + box.right) * Motion::one / 2, (box.top + box.bottom) * Motion::one / 2);
    return surface.last_motion.motion() + turn_at(surface, arm);
}

} // namespace pixhit::detail
