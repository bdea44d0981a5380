#pragma once
// Ways to write the words of a plane that is being built; see Bits::build().

#include <pixhit/mask/tile.hpp>

#include <cstring>

namespace pixhit::detail {

// Writing a long row would touch a page of memory for each column. So runs that do not overlap
// are only marked at their ends, and fill_marked_runs() then goes down each column in turn.
inline void mark_edge(Plane& plane, std::int64_t x, std::int64_t y) {
    PIXHIT_ASSERT(y >= 0 && y < plane.height);
    x = greater<std::int64_t>(x, 0);
    if (x < plane.width) plane.column(static_cast<int>(x >> 5))[y] ^= 1U << (x & 31);
}
inline void mark_run(Plane& plane, std::int64_t y, std::int64_t left, std::int64_t right) {
    mark_edge(plane, left, y);
    mark_edge(plane, right, y);
}

// A pixel is set if an odd number of marks lie at or before it.
inline void fill_marked_runs(Plane& plane) {
    for (int x = 0; x < plane.width; x += 32) {
        Word* const rows = plane.column(x >> 5);
        const Word *const before = rows - plane.stride, inside = low_bits(plane.width - x);
        for (int top = 0; top < plane.height; top += 16) { // 16 at a time in a copy, which compilers vectorise
            Word words[16];
            for (int y = 0; y < 16; ++y) {
                Word word = rows[top + y] ^ before[top + y] >> 31;
                PIXHIT_UNROLL
                for (int by = 1; by < 32; by *= 2) word ^= word << by;
                words[y] = word & inside;
            }
            std::memcpy(rows + top, words, sizeof(words));
        }
    }
}

// Overwrites the lattice tile at `corner`. Pixels outside the plane must be clear.
inline void store_tile(Plane& plane, Point corner, const Tile& tile) {
    PIXHIT_ASSERT(((corner.x | corner.y) & 31) == 0 && plane.extent().contains(corner));
    std::memcpy(plane.column(static_cast<int>(corner.x >> 5)) + corner.y, tile.rows.data(), sizeof(tile));
}

// `word(x, y)` gives the 32 pixels that start there.
void write_words(Plane& plane, auto word) {
    for (int x = 0; x < plane.width; x += 32) {
        Word* rows = plane.column(x >> 5);
        const Word inside = low_bits(plane.width - x);
        for (int y = 0; y < plane.height; ++y) rows[y] = word(x, y) & inside;
    }
}

} // namespace pixhit::detail
