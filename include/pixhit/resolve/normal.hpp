#pragma once
// Normals come from the positions where the shape is free, not from the solid's pixels. Averaging solid pixels errs by
// 45 degrees for a box on a ledge's edge, and can point the wrong way on a one-pixel wall.

#include <pixhit/core/integer_math.hpp>
#include <pixhit/simd/plane.hpp>

#include <array>
#include <bit>

namespace pixhit::detail {

// The free offsets within 6 pixels of a free position.
class Surroundings {
public:
    static constexpr int reach = 6, side = 2 * reach + 1;

    // Offset (-6, -6) is bit `shift` of blocked[0].
    Surroundings(const Word* blocked, int shift) {
        PIXHIT_UNROLL
        for (std::size_t row = 0; row < side; ++row) free_[row] = ~(blocked[row] >> shift) & low_bits(side);
    }

    bool is_free(Vec2i offset) const {
        return (free_[static_cast<unsigned>(offset.y + reach)] >> (offset.x + reach) & 1U) != 0;
    }

    // Points out of the solid, against the refused `step`.
    Vec2i normal(Vec2i step) const {
        const bool wall = step.x != 0 && is_on_straight_edge({step.x, 0});
        const bool floor = step.y != 0 && is_on_straight_edge({0, step.y});
        if (wall != floor) return wall ? Vec2i{-step.x, 0} : Vec2i{0, -step.y};
        const Vec2i sum = sum_of(connected());
        if (sum.x * step.x + sum.y * step.y >= 0) return -step;
        if (sum.x == 0 || sum.y == 0 || magnitude(sum.x) == magnitude(sum.y)) return {sign(sum.x), sign(sum.y)};
        return sum;
    }

private:
    using Rows = std::array<Word, 16>;

    // x^2 + y^2 <= 42, which gave the least error on straight ramps.
    static constexpr Rows disc{0x01F0, 0x07FC, 0x0FFE, 0x0FFE, 0x1FFF, 0x1FFF, 0x1FFF,
                               0x1FFF, 0x1FFF, 0x0FFE, 0x0FFE, 0x07FC, 0x01F0};
    static constexpr Word centre_bit = 1U << reach;

    // True on a flat run of 4 or more that ends in a drop or a wall of 3 or more: a ledge or a corner, not a ramp.
    bool is_on_straight_edge(Vec2i into) const {
        if (is_free(into)) return false;
        const Word level = line(into, 0), below = line(into, 1);
        const Word flat = level & ~below;
        const Word after = (flat + centre_bit) & ~flat; // the first position past the run, on each side
        const Word before = std::bit_floor(~flat & (centre_bit - 1));
        if (before > 0 && after / 32 < before) return false;
        const Word drops = level & below & line(into, 2) & line(into, 3),
                   walls = ~(level | line(into, -1) | line(into, -2));
        return ((drops | walls) & (after | before) & low_bits(side)) != 0;
    }

    // The free offsets along the surface, `depth` steps into it.
    Word line(Vec2i into, int depth) const {
        if (into.x == 0) return free_[static_cast<unsigned>(reach + depth * into.y)];
        Word column = 0;
        PIXHIT_UNROLL
        for (std::size_t row = 0; row < side; ++row) column |= (free_[row] >> (reach + depth * into.x) & 1U) << row;
        return column;
    }

    // The free offsets in the disc that are 4-connected to its centre.
    Rows connected() const {
        Rows open;
        for (std::size_t row = 0; row < open.size(); ++row) open[row] = free_[row] & disc[row];
        // Usually each has a free neighbour that is nearer the centre, so all are connected.
        Word stranded = 0;
        PIXHIT_UNROLL
        for (std::size_t row = 0; row < side; ++row) {
            const Word inward = (open[row] << 1 & ~low_bits(reach + 1)) | (open[row] >> 1 & low_bits(reach));
            stranded |= open[row] & ~inward & ~(row == reach ? centre_bit : open[row < reach ? row + 1 : row - 1]);
        }
        return stranded == 0 ? open : flooded(open);
    }

    PIXHIT_NOINLINE static Rows flooded(const Rows& open) {
        std::array<Word, 18> reached{};
        reached[reach + 1] = centre_bit;
        for (Word gained = 1; gained != 0;) {
            gained = 0;
            Rows next;
            for (std::size_t row = 0; row < next.size(); ++row) {
                const Word here = reached[row + 1];
                next[row] = (here | here << 1 | here >> 1 | reached[row] | reached[row + 2]) & open[row];
                gained |= next[row] ^ here;
            }
            std::memcpy(&reached[1], next.data(), sizeof(next));
        }
        Rows result;
        std::memcpy(result.data(), &reached[1], sizeof(result));
        return result;
    }

    static Vec2i sum_of(const Rows& rows) {
        // For 7 bits: how many are set, and above that the sum of their indices.
        static constexpr std::array<int, 128> moments = [] {
            std::array<int, 128> table{};
            for (unsigned bits = 1; bits < 128; ++bits)
                table[bits] = table[bits & (bits - 1)] + 1 + (std::countr_zero(bits) << 16);
            return table;
        }();
        int left = 0, right = 0, running = 0;
        PIXHIT_UNROLL
        for (std::size_t row = 0; row < side; ++row) {
            left += moments[rows[row] & 127];
            right += moments[rows[row] >> 7];
            running += (left + right) & 0xFFFF; // in the end each row has been counted side - row times
        }
        const int count = (left + right) & 0xFFFF;
        return {((left + right) >> 16) + 7 * (right & 0xFFFF) - reach * count, (side - reach) * count - running};
    }

    Rows free_{};
};

// Worked out in integers, so that it is the same on every machine and under -ffast-math.
inline Vec2f unit_vector(Vec2i v) {
    if (v.x == 0 || v.y == 0) return {static_cast<float>(sign(v.x)), static_cast<float>(sign(v.y))};
    const auto length = static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(v.x * v.x + v.y * v.y) << 44));
    const std::int64_t inverse = (std::int64_t{1} << 62) / length;
    return {static_cast<float>(v.x * inverse) * 0x1p-40F, static_cast<float>(v.y * inverse) * 0x1p-40F};
}

} // namespace pixhit::detail
