#pragma once
// Which moves a map allows.

#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/resolve/detail/pixel_line.hpp>

namespace pixhit::detail {

// A step to one of the eight neighbours. A diagonal needs both sides free: the mover takes one of them.
inline bool is_free_step(const ClearanceMap& map, Vec2i from, Vec2i way) {
    return map.fits(from + way) &&
           (way.x == 0 || way.y == 0 || (map.fits(from + Vec2i{way.x, 0}) && map.fits(from + Vec2i{0, way.y})));
}

// A straight move at any angle, made of such steps.
inline bool is_free_leg(const ClearanceMap& map, Vec2i from, Vec2i to) {
    const PixelLine line(widen(to) - widen(from));
    if (line.length() > limits::move) return false;
    PixelLine::Place place;
    const auto is_blocked = [&](Point offset) { return !map.fits(from + narrow(offset)); };
    return !walk(line, place, INT64_MAX, is_blocked, [](Point /*offset*/) { return true; });
}

} // namespace pixhit::detail
