#pragma once
// The memory layout that every kernel works on.

#include <pixhit/core/config.hpp>
#include <pixhit/core/detail/box.hpp>

#include <array>
#include <bit>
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

// A tile's summary. ORed over a region, they tell whether it is empty, full or mixed. After an edit, a tile that is
// empty or full may still have both.
inline constexpr std::uint8_t has_set = 1, has_clear = 2;

// The greatest x, y, x + y and x - y of the set pixels, then the greatest of their negatives, then the first four again
// so that the same eight can be loaded in opposite order.
using Octagon = std::array<int, 12>;
inline constexpr int far_out = 1 << 20;
inline constexpr Octagon any_octagon{far_out, far_out, far_out, far_out, far_out, far_out,
                                     far_out, far_out, far_out, far_out, far_out, far_out};

// True if a line at a multiple of 45 degrees parts `a` from `b` moved by (dx, dy).
inline bool octagons_apart(const Octagon& a, const Octagon& b, int dx, int dy) {
    const int along[4] = {dx, dy, dx + dy, dx - dy};
    int gaps = 0;
    PIXHIT_UNROLL
    for (std::size_t i = 0; i < 4; ++i) gaps |= (a[i] + b[i + 4] - along[i]) | (a[i + 4] + b[i] + along[i]);
    return gaps < 0;
}

// Two bits for each block of 8x8 pixels, in columns of words like a plane's. ANDing a probe with a map, at the offset
// in whole blocks, gives no even bit if the masks cannot touch, and an odd bit if they must.
// - In a map, the even bit says that the block has a pixel, and the odd bit that it is full. A map has a zero column on
//   each side, and 8 zero rows above and below every column.
// - In a probe, the even bit says that a pixel could fall in that block, and the odd bit that its first pixel is set.
struct Coarse {
    Word* words = nullptr; // column 0, row 0
    int columns = 0, rows = 0, stride = 0;

    Word* column(int index) const { return words + std::ptrdiff_t{index} * stride; }
};

// Bits in columns that are 32 pixels wide, each stored top to bottom. So a vertical offset is an unaligned load and
// a horizontal one is a funnel shift of two columns. A zero column on each side, and 32 zero rows above and below
// every column, let a kernel read any 32x32 window that touches the plane with no edge cases.
struct Plane {
    Word* words = nullptr;             // column 0, row 0
    std::uint8_t* summaries = nullptr; // one for each tile, column by column, and 8 spare bytes
    int width = 0, height = 0;
    int stride = 32; // words from one column to the next
    int tile_rows = 0;
    int span = 0;            // the longer side; 0 if there are no pixels
    std::int64_t pixels = 0; // how many are set; -1 if an edit has left that unknown
    Box hull;                // holds every set pixel; tight unless pixels were erased
    Octagon octagon = any_octagon;
    Coarse map{}, probe{};
    bool hull_is_tight = false;              // edits give this up
    bool has_map = false, has_probe = false; // some sizes have none, and most edits give them up

    constexpr int columns() const { return tiles_for(width); }
    constexpr Box extent() const { return {0, 0, width, height}; }
    Word* column(int index) const {
        PIXHIT_ASSERT(index >= -1 && index <= columns() + 1);
        return words + std::ptrdiff_t{index} * stride;
    }
    std::uint8_t& summary(int column_index, int tile_row) const {
        PIXHIT_ASSERT(column_index >= 0 && column_index < columns() && tile_row >= 0 && tile_row < tile_rows);
        return summaries[std::ptrdiff_t{column_index} * tile_rows + tile_row];
    }
    // The padding makes one pixel outside the plane safe to read.
    bool bit(int x, int y) const {
        PIXHIT_ASSERT(extent().grown(1).contains(Point{x, y}));
        return ((column(x >> 5)[y] >> (x & 31)) & 1U) != 0;
    }
    bool get(Point p) const { return extent().contains(p) && bit(static_cast<int>(p.x), static_cast<int>(p.y)); }

    // The 32 pixels that start at any (x, y).
    Word word_at(std::int64_t x, std::int64_t y) const {
        if (x <= -32 || x >= width || y < 0 || y >= height) return 0;
        const Word* low = column(static_cast<int>(x >> 5)) + y;
        return static_cast<Word>((std::uint64_t{low[stride]} << 32 | *low) >> (x & 31));
    }
};

// Counts are broadcast from memory more cheaply than from a register.
struct FunnelShift {
    int down, up;
};
inline constexpr FunnelShift funnel_shifts[32] = {
    {0, 32},  {1, 31},  {2, 30},  {3, 29},  {4, 28},  {5, 27},  {6, 26},  {7, 25},  {8, 24},  {9, 23},  {10, 22},
    {11, 21}, {12, 20}, {13, 19}, {14, 18}, {15, 17}, {16, 16}, {17, 15}, {18, 14}, {19, 13}, {20, 12}, {21, 11},
    {22, 10}, {23, 9},  {24, 8},  {25, 7},  {26, 6},  {27, 5},  {28, 4},  {29, 3},  {30, 2},  {31, 1}};

// Loading at 32 - n gives n words of ones, then zeros.
inline constexpr std::array<Word, 64> leading_ones = [] {
    std::array<Word, 64> words{};
    for (std::size_t i = 0; i < 32; ++i) words[i] = all_bits;
    return words;
}();

// 32 words, of which the first `count` are ones; any count is valid.
inline const Word* ones_for(int count) { return leading_ones.data() + 32 - clamped(count, 0, 32); }

static_assert(std::endian::native == std::endian::little, "pixhit needs a little-endian CPU");

inline std::uint64_t eight_bytes(const std::uint8_t* from) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, from, 8);
    return bytes;
}

// Ones in the first `count` bytes.
constexpr std::uint64_t first_bytes(int count) {
    PIXHIT_ASSERT(count >= 1 && count <= 8);
    return ~std::uint64_t{0} >> (64 - 8 * count);
}

// The OR of the summaries of all tiles that `area` touches.
inline unsigned summarise(const Plane& plane, int left, int top, int right, int bottom) {
    PIXHIT_ASSERT(left >= 0 && top >= 0 && left < right && top < bottom && right <= plane.width &&
                  bottom <= plane.height);
    const std::ptrdiff_t step = plane.tile_rows, to_last = (((right - 1) >> 5) - (left >> 5)) * step;
    const std::uint8_t* first = plane.summaries + (left >> 5) * step + (top >> 5);
    std::uint64_t all = 0;
    for (int rows = ((bottom - 1) >> 5) - (top >> 5) + 1;; rows -= 8, first += 8) {
        std::uint64_t seen = eight_bytes(first + to_last);
        // This loop's length follows the area's width and not its alignment, so it is predicted.
        std::ptrdiff_t next = 0;
        int rest = right - left;
        do {
            seen |= eight_bytes(first + next);
            next += step;
        } while ((rest -= 32) > 0);
        if (rows <= 8) {
            all |= seen & first_bytes(rows);
            break;
        }
        all |= seen;
    }
    all |= all >> 32;
    all |= all >> 16;
    return static_cast<unsigned>(all | all >> 8) & 3U;
}

inline unsigned summarise(const Plane& plane, const Box& area) {
    return summarise(plane, static_cast<int>(area.left), static_cast<int>(area.top), static_cast<int>(area.right),
                     static_cast<int>(area.bottom));
}

} // namespace pixhit::detail
