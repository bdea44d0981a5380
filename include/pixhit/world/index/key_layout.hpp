#pragma once
// The sort keys of the pair finder. From the top bit down, a key holds group, band, coarse x and the body's index.

#include <pixhit/core/detail/box.hpp>

#include <bit>
#include <cstddef>

namespace pixhit::detail {

// A Box in half the space. Bodies keep well inside the int range.
struct Bounds {
    int left, top, right, bottom;
};

constexpr int bits_for(std::int64_t value) { return 64 - std::countl_zero(static_cast<std::uint64_t>(value)); }

struct KeyLayout {
    static constexpr int index_bits = 24;

    KeyLayout() = default;

    // Bands of over twice the mean height keep the keys under 1.5 for each body.
    KeyLayout(const Bounds& all, std::int64_t mean_height, std::size_t groups)
        : corner{all.left, all.top}, band_shift(greater(5, bits_for(2 * mean_height))) {
        const int band_bits = bits_for((all.bottom - corner.y) >> band_shift),
                  width_bits = bits_for(all.right - corner.x);
        const int group_bits = bits_for(static_cast<std::int64_t>(groups) - 1);
        x_shift = greater(3, width_bits - (63 - index_bits - band_bits - group_bits));
        band_at = index_bits + greater(0, width_bits - x_shift);
        group_at = band_at + band_bits;
        end = group_at + group_bits;
        band_mask = (std::uint64_t{1} << band_bits) - 1;
    }

    std::uint64_t band_of(int y) const { return static_cast<std::uint64_t>(y - corner.y) >> band_shift; }
    std::uint64_t column_of(int x) const { return static_cast<std::uint64_t>(x - corner.x) >> x_shift << index_bits; }
    int band_top(std::uint64_t key) const {
        return static_cast<int>(corner.y + static_cast<std::int64_t>((key >> band_at & band_mask) << band_shift));
    }
    // The highest key in the same group and band whose body could start at or before `x`.
    std::uint64_t last_key(std::uint64_t key, int x) const {
        return key >> band_at << band_at | column_of(x) | ((1U << index_bits) - 1);
    }

    Point corner;
    int band_shift = 0, x_shift = 0, band_at = index_bits, group_at = index_bits, end = index_bits;
    std::uint64_t band_mask = 0;
};

} // namespace pixhit::detail
