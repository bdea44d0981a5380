#pragma once

#include <pixhit/nav/detail/flow_costs.hpp>
#include <pixhit/nav/detail/wavefront.hpp>
#include <pixhit/nav/flow_field.hpp>

namespace pixhit {

PIXHIT_API FlowField::FlowField(const ClearanceMap& map, std::span<const Vec2i> goals)
    : area_(map.area()), stride_((area_.w + 7) / 8 + 2),
      blocks_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>((area_.h + 7) / 8 + 2)) {
    detail::Wavefront wave(map, blocks_, stride_);
    for (const Vec2i goal : goals) {
        if (detail::MapAccess::is_open(map, goal)) wave.add_goal(goal - detail::MapAccess::corner(map));
    }
    wave.run();
}

PIXHIT_API std::optional<Vec2i> FlowField::step(Vec2i position) const {
    using namespace detail;
    if (blocks_.empty() || !widen(area_).contains(widen(position))) return std::nullopt;
    const Vec2i at = position - Vec2i{area_.x, area_.y};
    const int cost = FlowAccess::cost_at(*this, at);
    if (cost < 0) return std::nullopt;
    const auto rise = [&](Vec2i way) { return FlowAccess::rise(cost, FlowAccess::cost_at(*this, at + way)); };
    constexpr Vec2i ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int rises[4] = {rise(ways[0]), rise(ways[1]), rise(ways[2]), rise(ways[3])};
    Vec2i best;
    for (int i = 0; i < 4; ++i) {
        if (rises[i] >= 0) continue;
        // Both sides of a diagonal that is on the way cost less than here, and so are known to be open.
        const Vec2i diagonal = ways[i] + ways[(i + 1) % 4];
        if (rises[(i + 1) % 4] < 0 && rise(diagonal) == -diagonal_flow_cost) return diagonal;
        if (rises[i] == -straight_flow_cost) best = ways[i];
    }
    return best;
}

} // namespace pixhit
