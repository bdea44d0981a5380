#pragma once
// Where a flow field keeps the cost from each position, and how it is read.

#include <pixhit/nav/flow_field.hpp>

namespace pixhit::detail {

inline constexpr int straight_flow_cost = 2, diagonal_flow_cost = 3;

constexpr std::size_t block_index(Vec2i p, int stride) {
    return static_cast<std::size_t>((std::ptrdiff_t{p.y >> 3} + 1) * stride + (p.x >> 3) + 1);
}
constexpr int bit_in_block(Vec2i p) { return (p.y & 7) * 8 + (p.x & 7); }

struct FlowAccess {
    // The last three bits of the cost from a position, which may be one outside; -1 if there is no way.
    static int cost_at(const FlowField& field, Vec2i local) {
        const FlowBlock& block = field.blocks_[block_index(local, field.stride_)];
        const int bit = bit_in_block(local);
        if ((block.reached >> bit & 1U) == 0) return -1;
        return static_cast<int>((block.ones >> bit & 1U) + 2 * (block.twos >> bit & 1U) +
                                4 * (block.fours >> bit & 1U));
    }
    // How much more a neighbour's cost is, from -3 to 3; 0 if it has none.
    static int rise(int cost, int neighbour) { return neighbour < 0 ? 0 : ((neighbour - cost + 4) & 7) - 4; }
};

} // namespace pixhit::detail
