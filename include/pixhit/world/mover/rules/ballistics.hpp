#pragma once
// The arithmetic of a bouncing body. Velocities are in subpixels a frame.
//
// A frame adds gravity and then moves, so its velocity v is the mean over the frame. The true velocity at the frame's
// end is v + g / 2. What a flight conserves is therefore v^2 + g . v - 2 g . position, here called the energy.

#include <pixhit/core/limits.hpp>
#include <pixhit/world/mover/space/units.hpp>

namespace pixhit::detail::ballistics {

inline Subpixels limited(Subpixels v) {
    constexpr std::int64_t most = limits::move * Motion::one;
    return {clamped(v.x, -most, most), clamped(v.y, -most, most)};
}
inline Subpixels scaled(Subpixels v, std::int64_t numerator, std::int64_t denominator) {
    return {v.x * numerator / denominator, v.y * numerator / denominator};
}
inline Subpixels part_along(Subpixels v, Pixels direction) {
    return scaled(toward(direction, inner(v, direction)), 1, inner(direction, direction));
}
// Friction never turns a body round.
inline Subpixels slowed(Subpixels v, std::int64_t loss) {
    const std::int64_t speed = length_of(v);
    return speed > loss ? scaled(v, speed - loss, speed) : Subpixels{};
}

inline constexpr std::int64_t coarse = 16; // subpixels to a unit of a product, so that it cannot overflow

inline std::int64_t product(Subpixels a, Subpixels b) {
    return a.x / coarse * (b.x / coarse) + a.y / coarse * (b.y / coarse);
}
inline std::int64_t root(std::int64_t square) {
    return coarse *
           static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(greater<std::int64_t>(square, 0))));
}

// The speed along `normal` of a body that had the true velocity `start`, and has since flown `moved`.
inline std::int64_t speed_after(Subpixels start, Subpixels gravity, Subpixels moved, Pixels normal) {
    const Subpixels part = part_along(start, normal);
    return root(product(part, part) + 2 * product(part_along(gravity, normal), moved));
}

inline std::int64_t energy_of(Subpixels v, Subpixels gravity) { return product(v, v) + product(gravity, v); }

// `v`, slowed until it has this energy, or as nearly as it can.
inline Subpixels with_energy(Subpixels v, Subpixels gravity, std::int64_t energy) {
    const std::int64_t speed = length_of(v);
    if (speed < coarse) return {};
    const std::int64_t half_pull = product(gravity, v) / (2 * (speed / coarse));
    return scaled(v, clamped<std::int64_t>(root(energy + half_pull * half_pull) - half_pull * coarse, 0, speed), speed);
}

} // namespace pixhit::detail::ballistics
