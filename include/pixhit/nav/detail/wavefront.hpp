#pragma once
// Dijkstra's search with a bucket queue, on all that a block of 8x8 positions holds at once. A straight step costs 2
// and a diagonal 3, so the cheapest way is at most 6.1% longer than the shortest. No step costs less than 2, and so one
// round settles two costs: an even one and the odd one after it.

#include <pixhit/nav/detail/flow_costs.hpp>

#include <array>

namespace pixhit::detail {

// Bit i of the index is bit 4 * i of the entry.
inline constexpr auto nibbles_of = [] {
    std::array<std::uint32_t, 256> all{};
    for (std::size_t i = 1; i < all.size(); ++i) all[i] = all[i / 2] << 4 | static_cast<std::uint32_t>(i % 2);
    return all;
}();

class Wavefront {
public:
    Wavefront(const ClearanceMap& map, std::span<const Vec2i> goals)
        : area_(map.area()), stride_(static_cast<std::size_t>(area_.w + 7) / 8 + 2),
          blocks_(stride_ * (static_cast<std::size_t>(area_.h + 7) / 8 + 2)), costs_(blocks_.size()),
          listed_(blocks_.size() + 1) {
        for_each_block([&](Vec2i corner, int rows) {
            Square bits = 0;
            for (int row = 0; row < rows; ++row)
                bits |= Square{MapAccess::rows(map).byte(corner.x, corner.y + row)} << 8 * row;
            Block& block = blocks_[index_of(corner)];
            block.open = block.unreached = bits;
        });
        std::size_t count = 0;
        for (const Vec2i goal : goals) {
            if (!MapAccess::is_open(map, goal)) continue;
            const Vec2i p = goal - MapAccess::corner(map);
            count = enter(index_of(p), {Square{1} << ((p.y & 7) * 8 + (p.x & 7)), 0}, count);
        }
        for (std::size_t round = 0; count > 0; ++round) count = play_round(round, count);
    }

    // The field must be empty.
    void write_costs(FlowField& field) const {
        FlowAccess::cover(field, area_);
        for_each_block([&](Vec2i corner, int rows) {
            const Block& block = blocks_[index_of(corner)];
            const Costs& costs = costs_[index_of(corner)];
            const Square reached = block.open ^ block.unreached;
            for (int row = 0; row < rows && reached != 0; ++row) {
                const auto part = [&](Square bits) { return nibbles_of[bits >> 8 * row & 255]; };
                FlowAccess::costs_from(field, corner + Vec2i{0, row}) =
                    part(costs.ones) | part(costs.twos) << 1 | part(costs.fours) << 2 | part(~reached) << 3;
            }
        });
    }

    // For each block in reading order, how many the wave had met when it last was there.
    List<std::uint32_t> ranks() const {
        List<std::uint32_t> all;
        all.reserve(blocks_.size());
        for_each_block([&](Vec2i corner, int /*rows*/) { all.push_back(costs_[index_of(corner)].rank); });
        return all;
    }

private:
    using Square = std::uint64_t; // a byte to a row
    static constexpr Square left_edge = 0x0101010101010101U, right_edge = left_edge << 7;

    // The positions that have each of a round's two costs.
    struct Pair {
        Square even = 0, odd = 0;

        Square any() const { return even | odd; }
        Pair operator|(Pair other) const { return {even | other.even, odd | other.odd}; }
        Pair operator&(Square mask) const { return {even & mask, odd & mask}; }
        Pair operator<<(int bits) const { return {even << bits, odd << bits}; }
        Pair operator>>(int bits) const { return {even >> bits, odd >> bits}; }
    };
    // It is listed for the next round if `arriving` or `last_odd` holds anything.
    struct Block {
        Pair arriving;
        Square last_odd = 0, unreached = 0, open = 0;
    };
    // The last three bits of each position's cost.
    struct Costs {
        Square ones = 0, twos = 0, fours = 0;
        std::uint32_t rank = 0;
    };
    struct Front {
        Pair settled;
        Square last_odd = 0;
        std::uint32_t index = 0;
    };

    std::size_t index_of(Vec2i p) const {
        return static_cast<std::size_t>(p.y / 8 + 1) * stride_ + static_cast<std::size_t>(p.x / 8 + 1);
    }
    void for_each_block(auto visit) const {
        for (int y = 0; y < area_.h; y += 8) {
            for (int x = 0; x < area_.w; x += 8) visit(Vec2i{x, y}, lesser(8, area_.h - y));
        }
    }

    // Takes how many blocks are listed, and returns how many are for the next round.
    std::size_t play_round(std::size_t round, std::size_t listed) {
        grow_to(fronts_, listed);
        const std::span<Front> fronts(fronts_.data(), listed);
        for (std::size_t i = 0; i < fronts.size(); ++i) fronts[i] = settle(listed_[i], round);
        std::size_t count = 0;
        // A diagonal from an odd cost arrives two rounds on, so it sets out in the next one.
        for (const Front& front : fronts) {
            listed_[count] = front.index;
            count += static_cast<std::size_t>(front.settled.odd != 0);
        }
        for (const Front& front : fronts) count = spread(front, count);
        return count;
    }

    Front settle(std::uint32_t index, std::size_t round) {
        Block& block = blocks_[index];
        const Pair settled{block.arriving.even, block.arriving.odd & ~block.arriving.even};
        block.arriving = {};
        blocks_met_ += block.unreached == block.open ? 1U : 0U;
        block.unreached ^= settled.any();
        Costs& cost = costs_[index];
        cost.rank = blocks_met_;
        cost.ones |= settled.odd;
        // Not by masks, which come out wrong when Emscripten 3.1.6 vectorises them.
        if (round % 2 != 0) cost.twos |= settled.any();
        if (round % 4 >= 2) cost.fours |= settled.any();
        return {settled, std::exchange(block.last_odd, settled.odd), index};
    }

    std::size_t spread(const Front& front, std::size_t count) {
        const std::size_t index = front.index;
        const Pair straight = front.settled, diagonal{front.last_odd, front.settled.even};
        // A diagonal needs both sides open.
        const Square open = blocks_[index].open;
        const Square left_is_open = (open << 1 & ~left_edge) | (blocks_[index - 1].open & right_edge) >> 7,
                     right_is_open = (open >> 1 & ~right_edge) | (blocks_[index + 1].open & left_edge) << 7;
        const Pair rising = diagonal & (open << 8 | blocks_[index - stride_].open >> 56),
                   falling = diagonal & (open >> 8 | blocks_[index + stride_].open << 56);
        // First the part of each step that is up or down. What leaves this block is one row.
        const Pair rising_left = rising & left_is_open, rising_right = rising & right_is_open,
                   falling_left = falling & left_is_open, falling_right = falling & right_is_open;
        count = enter_row(index, straight << 8 | straight >> 8, straight | rising_left >> 8 | falling_left << 8,
                          straight | rising_right >> 8 | falling_right << 8, count);
        count = enter_row(index - stride_, straight << 56, rising_left << 56, rising_right << 56, count);
        return enter_row(index + stride_, straight >> 56, falling_left >> 56, falling_right >> 56, count);
    }

    // Then the part that is to the left or right. Inlining this and enter() gains a sixth.
    PIXHIT_INLINE std::size_t enter_row(std::size_t index, Pair staying, Pair going_left, Pair going_right,
                                        std::size_t count) {
        count = enter(index, staying | (going_left & ~left_edge) >> 1 | (going_right & ~right_edge) << 1, count);
        if ((going_left.any() & left_edge) != 0) count = enter(index - 1, (going_left & left_edge) << 7, count);
        if ((going_right.any() & right_edge) != 0) count = enter(index + 1, (going_right & right_edge) >> 7, count);
        return count;
    }

    // Returns how many blocks are now listed. It has no branch, as none could be predicted.
    PIXHIT_INLINE std::size_t enter(std::size_t index, Pair bits, std::size_t count) {
        Block& block = blocks_[index];
        bits = bits & block.unreached;
        listed_[count] = static_cast<std::uint32_t>(index);
        count += static_cast<std::size_t>(bits.any() != 0) &
                 static_cast<std::size_t>((block.arriving.any() | block.last_odd) == 0);
        block.arriving = block.arriving | bits;
        return count;
    }

    Rect area_;
    std::size_t stride_;
    std::uint32_t blocks_met_ = 0;
    List<Block> blocks_; // with an empty ring round them
    List<Costs> costs_;
    List<std::uint32_t> listed_;
    List<Front> fronts_;
};

} // namespace pixhit::detail
