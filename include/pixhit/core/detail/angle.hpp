#pragma once
// Trigonometry in integers, because libm's results differ between platforms.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/motion.hpp>

#include <cstdint>

namespace pixhit::detail {

// Angles are in 1/65536 of a degree.
inline constexpr std::int64_t quarter_turn = 90 * Motion::one, full_turn = 4 * quarter_turn;
inline constexpr int unit_bits = 30;

// From 0 up to a full turn. fmod is exact, so it is the same everywhere.
inline std::int64_t angle_of(const char* call, double degrees) {
    const double reduced = is_below_power_of_two(degrees, 1024) ? PIXHIT_MATH(fmod)(degrees, 360.0) : degrees;
    return (to_fixed(call, "the angle", reduced, 10) + full_turn) % full_turn;
}

// (cos, sin) with 30 fraction bits, for an angle from 0 to a full turn.
constexpr Point direction_of(std::int64_t angle) {
    constexpr std::int64_t one = std::int64_t{1} << unit_bits, half_pi = 1'686'629'713;
    const std::int64_t rest = angle % quarter_turn;
    const bool steep = 2 * rest > quarter_turn;
    const std::int64_t x = (steep ? quarter_turn - rest : rest) * half_pi / quarter_turn, square = x * x >> unit_bits;
    std::int64_t cosine = one, sine = one;
    for (std::int64_t n = 12; n > 0; n -= 2) { // Taylor series, by Horner's rule
        cosine = one - (square * cosine >> unit_bits) / (n * (n - 1));
        sine = one - (square * sine >> unit_bits) / (n * (n + 1));
    }
    sine = 2 * rest == quarter_turn ? cosine : x * sine >> unit_bits;
    Point direction = steep ? Point{sine, cosine} : Point{cosine, sine};
    for (std::int64_t turns = angle / quarter_turn; turns > 0; --turns) direction = {-direction.y, direction.x};
    return direction;
}

// The angle of `v`, from just above minus a half turn up to a half turn; 0 for no vector.
constexpr std::int64_t angle_toward(Point v) {
    if (v.y == 0) return v.x < 0 ? 2 * quarter_turn : 0;
    const int side = sign(v.y);
    v.y = magnitude(v.y);
    while (greater(magnitude(v.x), v.y) >> 31 != 0) v = {v.x / 2, v.y / 2};
    std::int64_t low = 0, high = 2 * quarter_turn - 1;
    while (low < high) {
        const std::int64_t middle = (low + high + 1) / 2;
        const Point d = direction_of(middle);
        if (d.x * v.y >= d.y * v.x) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return side * low;
}

} // namespace pixhit::detail
