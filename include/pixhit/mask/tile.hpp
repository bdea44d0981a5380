#pragma once

#include <pixhit/core/detail/plane.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace pixhit {

/// 32x32 pixels. Two tiles collide if their AND has any bit set.
struct Tile {
    std::array<std::uint32_t, 32> rows{}; ///< Pixel (x, y) is bit x of `rows[y]`.

    /// True if any pixel is set.
    constexpr bool any() const {
        std::uint32_t all = 0;
        for (const std::uint32_t row : rows) all |= row;
        return all != 0;
    }
    /// How many pixels are set.
    constexpr int count() const {
        int total = 0;
        for (const std::uint32_t row : rows) total += detail::count_bits(row);
        return total;
    }

    /// Compares every pixel.
    friend constexpr bool operator==(const Tile&, const Tile&) = default;
    /// The pixels set in both.
    friend constexpr Tile operator&(Tile a, const Tile& b) {
        for (std::size_t y = 0; y < 32; ++y) a.rows[y] &= b.rows[y];
        return a;
    }
    /// The pixels set in either.
    friend constexpr Tile operator|(Tile a, const Tile& b) {
        for (std::size_t y = 0; y < 32; ++y) a.rows[y] |= b.rows[y];
        return a;
    }
    /// The pixels set in exactly one.
    friend constexpr Tile operator^(Tile a, const Tile& b) {
        for (std::size_t y = 0; y < 32; ++y) a.rows[y] ^= b.rows[y];
        return a;
    }
    /// The pixels that are clear.
    friend constexpr Tile operator~(Tile a) {
        for (std::uint32_t& row : a.rows) row = ~row;
        return a;
    }
};

} // namespace pixhit
