#pragma once
// Dijkstra's search with a bucket queue, on all that a block of 8x8 positions holds at once. A straight step costs 2
// and a diagonal 3, so the cheapest way is at most 6.1% longer than the shortest. No step costs less than 2, and so one
// round settles two costs: an even one and the odd one after it.

#include <pixhit/nav/detail/flow_costs.hpp>

namespace pixhit::detail {

class Wavefront {
public:
    // The field must be empty.
    Wavefront(const ClearanceMap& map, FlowField& field)
        : map_(map), costs_(FlowAccess::cover(field, map.area())),
          stride_(static_cast<std::size_t>(FlowAccess::stride(field))), blocks_(costs_.size()),
          listed_(costs_.size() + 1) {
        for (int y = 0; y < map.area().h; y += 8) {
            const int rows = lesser(8, map.area().h - y);
            for (int x = 0; x < map.area().w; x += 8) {
                Square bits = 0;
                for (int row = 0; row < rows; ++row) bits |= Square{MapAccess::rows(map).byte(x, y + row)} << 8 * row;
                Block& block = blocks_[block_index({x, y}, FlowAccess::stride(field))];
                block.open = block.unreached = bits;
            }
        }
    }

    void spread_from(std::span<const Vec2i> goals) {
        for (const Vec2i goal : goals) {
            if (!MapAccess::is_open(map_, goal)) continue;
            const Vec2i p = goal - MapAccess::corner(map_);
            count_ = enter(block_index(p, static_cast<int>(stride_)), {Square{1} << bit_in_block(p), 0}, count_);
        }
        for (std::size_t round = 0; count_ > 0; ++round) {
            grow_to(fronts_, count_);
            const std::span<Front> fronts(fronts_.data(), count_);
            for (std::size_t i = 0; i < fronts.size(); ++i) fronts[i] = settle(listed_[i], round);
            std::size_t count = 0;
            // A diagonal from an odd cost arrives two rounds on, so it sets out in the next one.
            for (const Front& front : fronts) {
                listed_[count] = front.index;
                count += static_cast<std::size_t>(front.settled.odd != 0);
            }
            for (const Front& front : fronts) count = spread(front, count);
            count_ = count;
        }
    }

    // For each block, how many the wave had met when it last was there.
    List<std::uint32_t> ranks() const {
        List<std::uint32_t> all(blocks_.size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = blocks_[i].rank;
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
        std::uint32_t rank = 0;
    };
    struct Front {
        Pair settled;
        Square last_odd = 0;
        std::uint32_t index = 0;
    };

    Front settle(std::uint32_t index, std::size_t round) {
        Block& block = blocks_[index];
        const Pair settled{block.arriving.even, block.arriving.odd & ~block.arriving.even};
        block.arriving = {};
        block.unreached ^= settled.any();
        FlowBlock& cost = costs_[index];
        blocks_met_ += cost.reached == 0 ? 1U : 0U;
        block.rank = blocks_met_;
        cost.reached |= settled.any();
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

    // Then the part that is to the left or right.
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

    const ClearanceMap& map_;
    List<FlowBlock>& costs_;
    std::size_t stride_, count_ = 0;
    std::uint32_t blocks_met_ = 0;
    List<Block> blocks_;
    List<std::uint32_t> listed_;
    List<Front> fronts_;
};

} // namespace pixhit::detail
