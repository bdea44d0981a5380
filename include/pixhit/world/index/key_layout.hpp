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

inline Bounds bounds_of(const Box& box) {
    return {static_cast<int>(box.left), static_cast<int>(box.top), static_cast<int>(box.right),
            static_cast<int>(box.bottom)};
}

constexpr int bits_for(std::int64_t value) { return 64 - std::countl_zero(static_cast<std::uint64_t>(value)); }

// What the layout is chosen from.
class BoxStatistics {
public:
    void add(const Bounds& box) {
        all = {lesser(all.left, box.left), lesser(all.top, box.top), greater(all.right, box.right),
               greater(all.bottom, box.bottom)};
        heights_ += box.bottom - box.top;
        tallest_ = greater(tallest_, box.bottom - box.top);
        ++count;
    }
    // Without the tallest, so that one very fast bullet does not set it for all.
    std::int64_t usual_height() const { return count > 1 ? (heights_ - tallest_) / (count - 1) : heights_; }

    Bounds all{INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    std::int64_t count = 0;

private:
    std::int64_t heights_ = 0;
    int tallest_ = 0;
};

struct KeyLayout {
    KeyLayout() = default;

    // Bands of over twice the usual height keep the keys under 1.5 for each body. There are no more band numbers than
    // bodies: they wrap round, so that one body far from the rest does not use up the bits that x needs.
    KeyLayout(const BoxStatistics& boxes, std::size_t slot_count, std::size_t groups)
        : corner{boxes.all.left, boxes.all.top}, band_shift(greater(5, bits_for(2 * boxes.usual_height()))),
          index_bits(bits_for(static_cast<std::int64_t>(slot_count))) {
        const int band_bits = lesser(bits_for((boxes.all.bottom - corner.y) >> band_shift), bits_for(boxes.count));
        const int width_bits = bits_for(boxes.all.right - corner.x),
                  group_bits = bits_for(static_cast<std::int64_t>(groups) - 1);
        x_shift = greater(3, width_bits - (63 - index_bits - band_bits - group_bits));
        band_at = index_bits + greater(0, width_bits - x_shift);
        group_at = band_at + band_bits;
        end = group_at + group_bits;
        band_mask = (std::uint64_t{1} << band_bits) - 1;
        index_mask = (std::uint64_t{1} << index_bits) - 1;
    }

    // Before it wraps.
    std::uint64_t band_of(int y) const { return static_cast<std::uint64_t>(y - corner.y) >> band_shift; }
    std::uint64_t column_of(int x) const { return static_cast<std::uint64_t>(x - corner.x) >> x_shift << index_bits; }
    std::uint32_t index_of(std::uint64_t key) const { return static_cast<std::uint32_t>(key & index_mask); }
    // One of the rows where a key's band starts, and whether `y` is in a band of that number.
    unsigned band_top(std::uint64_t key) const {
        return static_cast<unsigned>((key >> band_at << band_shift) + static_cast<std::uint64_t>(corner.y));
    }
    bool is_in_band(int y, unsigned top) const {
        return ((static_cast<unsigned>(y) - top) & static_cast<unsigned>(band_mask << band_shift)) == 0;
    }
    // The highest key in the same group and band whose body could start at or before `x`.
    std::uint64_t last_key(std::uint64_t key, int x) const {
        return key >> band_at << band_at | column_of(x) | index_mask;
    }

    Point corner;
    int band_shift = 0, index_bits = 0, x_shift = 0, band_at = 0, group_at = 0, end = 0;
    std::uint64_t band_mask = 0, index_mask = 0;
};

} // namespace pixhit::detail
