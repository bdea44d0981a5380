#pragma once
// The memory layout that every kernel works on.

#include <pixhit/core/box.hpp>
#include <pixhit/core/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace pixhit::detail {

using Word = std::uint32_t;
inline constexpr Word all_bits = ~Word{0};

// The lowest `count` bits; any count is valid.
constexpr Word low_bits(std::int64_t count) {
    return static_cast<Word>((std::uint64_t{1} << clamped<std::int64_t>(count, 0, 32)) - 1);
}
// Bits from `first` up to, but not including, `end`.
constexpr Word bits_between(std::int64_t first, std::int64_t end) { return low_bits(end) & ~low_bits(first); }
constexpr int tiles_for(int pixels) { return (pixels + 31) >> 5; }

// std::popcount is a library call on default x86-64 GCC.
constexpr int count_bits(Word word) {
    word -= (word >> 1) & 0x55555555U;
    word = (word & 0x33333333U) + ((word >> 2) & 0x33333333U);
    return static_cast<int>((((word + (word >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24);
}

// A tile's summary. ORed over a region, they tell whether it is empty, full or mixed.
inline constexpr std::uint8_t has_set = 1, has_clear = 2;

// Bits in columns that are 32 pixels wide, each stored top to bottom. So a vertical offset is an unaligned load and
// a horizontal one is a funnel shift of two columns. A zero column on each side, and 32 zero rows above and below
// every column, let a kernel read any 32x32 window that touches the plane with no edge cases.
struct Plane {
    Word* words = nullptr;             // column 0, row 0
    std::uint8_t* summaries = nullptr; // one for each tile, column by column, and 8 spare bytes
    int width = 0, height = 0;
    int stride = 32; // words from one column to the next
    int tile_rows = 0;
    Box hull; // holds every set pixel; tight unless pixels were erased

    constexpr int columns() const { return tiles_for(width); }
    constexpr Box extent() const { return {0, 0, width, height}; }
    PIXHIT_INLINE Word* column(int index) const { return words + std::ptrdiff_t{index} * stride; }
    PIXHIT_INLINE std::uint8_t& summary(int column_index, int tile_row) const {
        return summaries[std::ptrdiff_t{column_index} * tile_rows + tile_row];
    }
    // The pixel must be inside.
    PIXHIT_INLINE bool bit(int x, int y) const { return ((column(x >> 5)[y] >> (x & 31)) & 1U) != 0; }
    bool get(Point p) const { return extent().contains(p) && bit(static_cast<int>(p.x), static_cast<int>(p.y)); }

    // The 32 pixels that start at any (x, y).
    Word word_at(std::int64_t x, std::int64_t y) const {
        if (x <= -32 || x >= width || y < 0 || y >= height) return 0;
        const Word* low = column(static_cast<int>(x >> 5)) + y;
        return static_cast<Word>((std::uint64_t{low[stride]} << 32 | *low) >> (x & 31));
    }
};

// Loading at 32 - n gives n words of ones, then zeros.
inline constexpr std::array<Word, 64> leading_ones = [] {
    std::array<Word, 64> words{};
    for (std::size_t i = 0; i < 32; ++i) words[i] = all_bits;
    return words;
}();

// The OR of the summaries of all tiles that `area` touches. It must be inside the plane and not empty.
PIXHIT_INLINE unsigned summarise(const Plane& plane, const Box& area) {
    const int first_row = static_cast<int>(area.top >> 5);
    const int first_column = static_cast<int>(area.left >> 5);
    const int last_column = static_cast<int>((area.right - 1) >> 5);
    const std::uint8_t* first = &plane.summary(first_column, first_row);
    std::uint64_t all = 0;
    for (int rows = static_cast<int>((area.bottom - 1) >> 5) - first_row + 1; rows > 0; rows -= 8, first += 8) {
        std::uint64_t seen = 0, wanted = 0;
        const std::uint8_t* next = first;
        for (int column = first_column; column <= last_column; ++column, next += plane.tile_rows) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, next, 8);
            seen |= eight;
        }
        std::memcpy(&wanted, reinterpret_cast<const char*>(leading_ones.data() + 32) - lesser(rows, 8), 8);
        all |= seen & wanted;
    }
    return ((all & 0x0101010101010101U) != 0 ? has_set : 0U) | ((all & 0x0202020202020202U) != 0 ? has_clear : 0U);
}

} // namespace pixhit::detail
