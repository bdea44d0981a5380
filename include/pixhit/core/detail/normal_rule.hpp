#pragma once
// Normals come from the positions where the shape is free, not from the solid's pixels. Averaging solid pixels errs by
// 45 degrees for a box on a ledge's edge, and can point the wrong way on a one-pixel wall.
//
// The input is the blocked offsets round a free position: (-6, -6) is bit `shift` of blocked[0].

#include <pixhit/core/detail/plane.hpp>

#include <array>
#include <bit>

namespace pixhit::detail {
namespace disc {

inline constexpr int reach = 6, side = 2 * reach + 1;
inline constexpr Word centre_bit = 1U << reach;
using Rows = std::array<Word, side>;

// x^2 + y^2 <= 42, which gave the least error on straight ramps.
inline constexpr Rows shape{0x01F0, 0x07FC, 0x0FFE, 0x0FFE, 0x1FFF, 0x1FFF, 0x1FFF,
                            0x1FFF, 0x1FFF, 0x0FFE, 0x0FFE, 0x07FC, 0x01F0};

// The blocked offsets along a surface: at the position itself, and 1, 2 and 3 steps into the surface and out of it.
struct Strata {
    Word level, in_1, in_2, in_3, out_1, out_2;
};

// 1 on a flat run of 4 or more that ends in a drop or a wall of 3 or more: a ledge or a corner, not a ramp.
inline int on_straight_edge(const Strata& s) {
    const Word flat = ~s.level & s.in_1 & low_bits(side);
    const Word after = (flat + centre_bit) & ~flat; // the first position past the run, on each side
    const Word before = 0x40000000U >> std::countl_zero((~flat & (centre_bit - 1)) * 2 + 1);
    const Word drops = ~(s.level | s.in_1 | s.in_2 | s.in_3), walls = s.level & s.out_1 & s.out_2;
    return static_cast<int>(flat >> reach & 1U) & static_cast<int>(after / 32 >= before) &
           static_cast<int>(((drops | walls) & (after | before) & low_bits(side)) != 0);
}

inline int on_straight_row(const Word* blocked, int shift, std::ptrdiff_t into) {
    const Word* const row = blocked + reach;
    return on_straight_edge({row[0] >> shift, row[into] >> shift, row[2 * into] >> shift, row[3 * into] >> shift,
                             row[-into] >> shift, row[-2 * into] >> shift});
}

// The sum of the free offsets in the disc that are 4-connected to its centre.
PIXHIT_NOINLINE inline Vec2i connected_sum(const Word* blocked, int shift) {
    Rows open;
    for (std::size_t row = 0; row < side; ++row) open[row] = ~(blocked[row] >> shift) & shape[row];
    std::array<Word, side + 2> reached{};
    // Usually each has a free neighbour that is nearer the centre, so all are connected.
    Word stranded = 0;
    for (std::size_t row = 0; row < side; ++row) {
        const Word inward = (open[row] << 1 & ~low_bits(reach + 1)) | (open[row] >> 1 & low_bits(reach));
        stranded |= open[row] & ~inward & ~(row == reach ? centre_bit : open[row < reach ? row + 1 : row - 1]);
    }
    if (stranded != 0) {
        reached[reach + 1] = centre_bit;
        for (Word gained = 1; gained != 0;) {
            gained = 0;
            for (std::size_t row = 0; row < side; ++row) {
                const Word here = reached[row + 1];
                reached[row + 1] = (here | here << 1 | here >> 1 | reached[row] | reached[row + 2]) & open[row];
                gained |= reached[row + 1] ^ here;
            }
        }
        std::memcpy(open.data(), &reached[1], sizeof(open));
    }

    // For 7 bits: how many are set, and above that the sum of their indices.
    static constexpr std::array<int, 128> moments = [] {
        std::array<int, 128> table{};
        for (unsigned bits = 1; bits < 128; ++bits)
            table[bits] = table[bits & (bits - 1)] + 1 + (std::countr_zero(bits) << 16);
        return table;
    }();
    int left = 0, right = 0, running = 0;
    for (const Word row : open) {
        left += moments[row & 127];
        right += moments[row >> 7];
        running += (left + right) & 0xFFFF; // in the end each row has been counted side - row times
    }
    const int count = (left + right) & 0xFFFF;
    return {((left + right) >> 16) + 7 * (right & 0xFFFF) - reach * count, (side - reach) * count - running};
}

// `wall` and `floor` are on_straight_edge() for each axis of the step. It has no branch, since each would be a toss-up.
inline Vec2i choose_normal(Vec2i sum, Vec2i step, int wall, int floor) {
    const int axial = wall ^ floor, opposed = static_cast<int>(sum.x * step.x + sum.y * step.y < 0) & ~axial;
    const int simple = static_cast<int>(sum.x * sum.y * (sum.x * sum.x - sum.y * sum.y) == 0);
    const auto part = [=](int summed, int stepped, int other_axis) {
        const int reduced = summed + ((sign(summed) - summed) & -simple);
        return (reduced & -opposed) | (-stepped & (opposed - 1) & ((axial & other_axis) - 1));
    };
    return {part(sum.x, step.x, floor), part(sum.y, step.y, wall)};
}

} // namespace disc

// Points out of the solid, against the refused `step`. A kernel may hide this with its own.
inline Vec2i surface_normal(const Word* blocked, int shift, Vec2i step) {
    int wall = 0;
    if (step.x != 0) {
        std::uint64_t bytes[2] = {}; // the middle of each row
        for (int row = 0; row < disc::side; ++row)
            bytes[row / 8] |= std::uint64_t{blocked[row] >> (shift + 3) & 0xFFU} << row % 8 * 8;
        const auto column = [&](int depth) {
            const auto gather = [&](std::uint64_t eight) {
                return static_cast<Word>((eight >> (3 + depth * step.x) & 0x0101010101010101U) * 0x0102040810204080U >>
                                         56);
            };
            return gather(bytes[0]) | gather(bytes[1]) << 8;
        };
        wall = disc::on_straight_edge({column(0), column(1), column(2), column(3), column(-1), column(-2)});
    }
    const int floor = step.y != 0 ? disc::on_straight_row(blocked, shift, step.y) : 0;
    return disc::choose_normal(wall != floor ? Vec2i{} : disc::connected_sum(blocked, shift), step, wall, floor);
}

} // namespace pixhit::detail
