#pragma once
// Exact arithmetic that the standard library lacks.

#include <bit>
#include <cstdint>

namespace pixhit::detail {

// The divisor must be positive.
constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return -floor_div(-a, b); }

// Rounded down.
constexpr std::uint64_t square_root(std::uint64_t value) {
    if (value == 0) return 0;
    std::uint64_t root = std::uint64_t{1} << ((65 - std::countl_zero(value)) / 2);
    for (std::uint64_t next = (root + value / root) / 2; next < root; next = (root + value / root) / 2) root = next;
    return root;
}

} // namespace pixhit::detail
