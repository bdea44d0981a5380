#pragma once
// A flow field that also knows how much room there is round its goals, and the goals to give it.

#include <pixhit/nav/detail/nearest_open.hpp>
#include <pixhit/nav/detail/wavefront.hpp>

#include <vector>

namespace pixhit::detail {

class GoalField {
public:
    GoalField() = default;
    GoalField(const ClearanceMap& map, std::span<const Vec2i> goals) : area_(map.area()) {
        const Wavefront wave(map, goals);
        wave.write_costs(field_);
        ranks_ = wave.ranks();
    }

    FlowSteps steps(Vec2i position) const { return FlowAccess::steps(field_, position); }
    // The goal that the steps lead to.
    Vec2i end_from(Vec2i position) const {
        while (const std::optional<Vec2i> step = field_.step(position)) {
            if (*step == Vec2i{}) break;
            position += *step;
        }
        return position;
    }
    // Roughly, the pixels that are nearer to a goal than this position, which must have a step.
    std::int64_t room_within(Vec2i position) const {
        constexpr std::int64_t block = 64, blocks_round_a_goal = 9; // the wave meets those almost at once
        const int index = (position.y - area_.y) / 8 * ((area_.w + 7) / 8) + (position.x - area_.x) / 8;
        return block * (ranks_[static_cast<std::size_t>(index)] - blocks_round_a_goal);
    }

private:
    Rect area_;
    FlowField field_;
    List<std::uint32_t> ranks_;
};

// The nearest open position to each goal.
inline std::vector<Vec2i> fitted(const ClearanceMap& map, std::vector<Vec2i> goals) {
    for (Vec2i& goal : goals) goal = nearest_open(map, goal).value_or(goal);
    return goals;
}

// For each region that holds one of the starts, its position that is nearest to any goal.
inline std::vector<Vec2i> nearest_reachable(const ClearanceMap& map, std::span<const Vec2i> starts,
                                            std::span<const Vec2i> goals) {
    const Vec2i corner = MapAccess::corner(map);
    std::vector<Vec2i> ends;
    RunFlood flood;
    flood.reset(MapAccess::rows(map), MapAccess::size(map));
    for (const Vec2i start : starts) {
        flood.add(start.x - corner.x, start.y - corner.y);
        if (flood.is_finished()) continue;
        Closest closest(Point{});
        while (!flood.is_finished()) {
            const RunFlood::Run run = flood.next();
            for (const Vec2i goal : goals) {
                closest.aim_at(widen(goal) - widen(corner));
                closest.offer(run);
            }
        }
        ends.push_back(closest.best().value_or(Vec2i{}) + corner);
    }
    return ends;
}

} // namespace pixhit::detail
