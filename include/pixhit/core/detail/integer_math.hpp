#pragma once
// Exact arithmetic that the standard library lacks.

#include <pixhit/core/config.hpp>
#include <pixhit/core/detail/box.hpp>

#include <cstdint>

namespace pixhit::detail {

constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) {
    PIXHIT_ASSERT(b > 0);
    return a / b - (a % b < 0 ? 1 : 0);
}
constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return -floor_div(-a, b); }

// Rounded down. The float is only a first guess, so the result does not depend on how it rounds.
PIXHIT_NOINLINE inline std::uint64_t square_root(std::uint64_t value) {
    constexpr std::uint64_t largest = 0xFFFFFFFFU;
    std::uint64_t root = static_cast<std::uint64_t>(PIXHIT_MATH(sqrt)(static_cast<double>(value)));
    if (root > largest) root = largest;
    while (root * root > value) --root;
    while (root < largest && (root + 1) * (root + 1) <= value) ++root;
    return root;
}

// Rounded down. Each part must be within 2^31.
inline std::int64_t length_of(Point v) {
    return static_cast<std::int64_t>(
        square_root(static_cast<std::uint64_t>(v.x * v.x) + static_cast<std::uint64_t>(v.y * v.y)));
}

} // namespace pixhit::detail
