#pragma once
// What a kernel provides. Each instruction set defines a few vector primitives in its own namespace and then includes
// the same bodies (body/*.inl). A template cannot do this: Clang refuses one that is shared among target attributes,
// and GCC miscompiles it at -O0 under `flatten`. For the same reason the bodies hold no lambdas.

#include <pixhit/core/detail/normal_rule.hpp>
#include <pixhit/core/detail/plane.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace pixhit::detail {

// discs[r] holds the pixels of a tile that are within r of (16, 16).
inline constexpr std::array<std::array<Word, 32>, 17> discs = [] {
    std::array<std::array<Word, 32>, 17> all{};
    for (int radius = 0; radius <= 16; ++radius) {
        for (int y = -radius; y <= lesser(radius, 15); ++y) {
            int x = radius;
            while (x * x + y * y > radius * radius) --x;
            all[static_cast<unsigned>(radius)][static_cast<unsigned>(y + 16)] = bits_between(16 - x, 17 + x);
        }
    }
    return all;
}();

// Swaps ever smaller blocks across the diagonal. Each round riffles the rows, which brings the next round's pairs 16
// apart as well, so compilers vectorise them all. After five riffles the rows are back in order.
// A kernel may hide this with its own.
inline void transpose_tile(Word* rows) {
    Word keep = 0x0000FFFFU;
    PIXHIT_UNROLL
    for (int size = 16; size > 0; size /= 2, keep ^= keep << size) {
        Word riffled[32];
        for (std::size_t y = 0; y < 16; ++y) {
            const Word swapped = (rows[y] >> size ^ rows[y + 16]) & keep;
            riffled[2 * y] = rows[y] ^ swapped << size;
            riffled[2 * y + 1] = rows[y + 16] ^ swapped;
        }
        std::memcpy(rows, riffled, sizeof(riffled));
    }
}

// `mask` is -1 or 0. Compilers would make a branch of `?:`.
inline const Plane& select_by_mask(std::ptrdiff_t mask, const Plane& if_set, const Plane& if_clear) {
    const auto set = reinterpret_cast<std::intptr_t>(&if_set), clear = reinterpret_cast<std::intptr_t>(&if_clear);
    return *reinterpret_cast<const Plane*>(clear ^ ((set ^ clear) & mask)); // NOLINT(performance-no-int-to-ptr)
}

enum class Blend { draw, erase, toggle };

struct ExtraKernels;

// `dx` and `dy` place the second plane's top-left pixel in the first, and their rectangles must meet.
struct Kernels {
    const char* name;
    std::size_t number;                                                       // its place in usable_kernels()
    std::int64_t (*overlaps)(const Plane& a, const Plane& b, int dx, int dy); // 0 if they do not
    // The first shared pixel in reading order, in a's coordinates.
    bool (*first_overlap)(const Plane& a, const Plane& b, int dx, int dy, Vec2i& pixel);
    // Any 32x32 window.
    void (*read_tile)(const Plane& plane, std::int64_t x, std::int64_t y, Word* rows);
    // A bit for each row that is not zero.
    Word (*used_rows)(const Word* rows);
    std::uint8_t (*summarise_tile)(const Word* rows);
    // The area must be inside the plane and not empty.
    bool (*any_inside)(const Plane& plane, const Box& area);
    // Sets bit i of blocked[j] where the shape, with its top-left pixel at (x + i, y + j), touches the solid.
    // There are 16 or 32 rows.
    void (*spread)(const Plane& shape, const Plane& solid, std::int64_t x, std::int64_t y, int rows, Word* blocked);
    // ORs in the 32x32 window at origin + corner, for each corner. Returns true if every bit is then set.
    bool (*add_windows)(const Plane& solid, Point origin, const Vec2i* corners, int count, Word* rows);
    // The clear bit nearest to (16, 16), within 16. Ties go to the smallest y, then the smallest x.
    bool (*nearest_clear)(const Word* rows, Vec2i& offset);
    // Only the scalar kernel has this, so that a file which never names that kernel compiles none of it.
    const ExtraKernels* extras;
};

// Those that many files can do without. They are called through dispatch.hpp, one by one, so a header-only file
// compiles only those that it uses.
struct ExtraKernels {
    std::int64_t (*overlap_area)(const Plane& a, const Plane& b, int dx, int dy);
    // overlaps() with b at shift - position, for each position. Returns how many do.
    std::size_t (*overlaps_each)(const Plane& a, const Plane& b, Point shift, const Vec2i* positions, std::size_t count,
                                 std::uint8_t* hits);
    // Keeps the summaries true and leaves the other measures alone.
    void (*blend)(Plane& target, const Plane& source, int dx, int dy, Blend how);
    std::int64_t (*count)(const Plane& plane);
    // Fills each whole column from pixels of 4 bytes; a bit is set where byte `channel` is above the threshold.
    void (*pack_channel)(const std::uint8_t* pixels, std::ptrdiff_t row_step, int channel, int threshold, Plane& out);
    Vec2i (*surface_normal)(const Word* blocked, int shift, Vec2i step);
    void (*transpose_tile)(Word* rows);
};

} // namespace pixhit::detail
