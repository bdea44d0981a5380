#pragma once
// Exact arithmetic that the standard library lacks.

#include <pixhit/core/config.hpp>

#include <cstdint>

namespace pixhit::detail {

constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) {
    PIXHIT_ASSERT(b > 0);
    return a / b - (a % b < 0 ? 1 : 0);
}
constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return -floor_div(-a, b); }

// Rounded down. The float is only a first guess, so the result does not depend on how it rounds.
inline std::uint64_t square_root(std::uint64_t value) {
    constexpr std::uint64_t largest = 0xFFFFFFFFU;
    std::uint64_t root = static_cast<std::uint64_t>(PIXHIT_MATH(sqrt)(static_cast<double>(value)));
    if (root > largest) root = largest;
    while (root * root > value) --root;
    while (root < largest && (root + 1) * (root + 1) <= value) ++root;
    return root;
}

} // namespace pixhit::detail
