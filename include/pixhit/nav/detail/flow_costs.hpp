#pragma once
// Where a flow field keeps the cost from each position, and how it is read.

#include <pixhit/nav/flow_field.hpp>

namespace pixhit::detail {

inline constexpr int straight_flow_cost = 2, diagonal_flow_cost = 3;

constexpr std::size_t block_index(Vec2i p, int stride) {
    return static_cast<std::size_t>((std::ptrdiff_t{p.y >> 3} + 1) * stride + (p.x >> 3) + 1);
}
constexpr int bit_in_block(Vec2i p) { return (p.y & 7) * 8 + (p.x & 7); }

// The steps that lead on by a cheapest way. Either may be zero, and at a goal both are.
struct FlowSteps {
    Vec2i straight, diagonal;

    Vec2i choose(bool prefers_straight) const {
        return diagonal == Vec2i{} || (prefers_straight && straight != Vec2i{}) ? straight : diagonal;
    }
};

struct FlowAccess {
    // Gives an empty field its size, with no way from anywhere.
    static List<FlowBlock>& cover(FlowField& field, Rect area) {
        field.area_ = area;
        field.stride_ = (area.w + 7) / 8 + 2;
        field.blocks_.resize(static_cast<std::size_t>(field.stride_) * static_cast<std::size_t>((area.h + 7) / 8 + 2));
        return field.blocks_;
    }
    static int stride(const FlowField& field) { return field.stride_; }
    static std::size_t block_at(const FlowField& field, Vec2i position) {
        return block_index(position - Vec2i{field.area_.x, field.area_.y}, field.stride_);
    }

    static std::optional<FlowSteps> steps(const FlowField& field, Vec2i position) {
        if (field.blocks_.empty() || !widen(field.area_).contains(widen(position))) return std::nullopt;
        const Vec2i at = position - Vec2i{field.area_.x, field.area_.y};
        const int cost = cost_at(field, at);
        if (cost < 0) return std::nullopt;
        const auto rise_toward = [&](Vec2i way) { return rise(cost, cost_at(field, at + way)); };
        constexpr Vec2i ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
        const int rises[4] = {rise_toward(ways[0]), rise_toward(ways[1]), rise_toward(ways[2]), rise_toward(ways[3])};
        FlowSteps found;
        for (int i = 0; i < 4; ++i) {
            if (rises[i] >= 0) continue;
            // Both sides of a diagonal that is on the way cost less than here, and so are known to be open.
            const Vec2i diagonal = ways[i] + ways[(i + 1) % 4];
            if (rises[(i + 1) % 4] < 0 && rise_toward(diagonal) == -diagonal_flow_cost) found.diagonal = diagonal;
            if (rises[i] == -straight_flow_cost) found.straight = ways[i];
        }
        return found;
    }

private:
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
