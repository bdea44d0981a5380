#pragma once
// Where a body goes to take a new shape: by the least that lets it fit, by no more than its outline moves, and only
// where its old shape can go, so that it crosses nothing.

#include <pixhit/world/mover/rules/slopes.hpp>
#include <pixhit/world/mover/space/outline_change.hpp>
#include <pixhit/world/mover/space/reachable.hpp>

namespace pixhit::detail {

class Nudge {
public:
    // The body must be free with its old shape.
    Nudge(const ObstacleSet& with_old_shape, const ObstacleSet& with_new_shape)
        : old_(with_old_shape), new_(with_new_shape), limit_(slope_limit_of(old_.body().settings())),
          stood_(old_.body().settings().mode == MoveMode::platformer && old_.supported({})),
          are_apart_(!touches(old_.shape_at({}), new_.shape_at({}))) {}

    bool fits(Pixels offset) const { return !new_.blocked(offset) && (!are_apart_ || is_joined(offset)); }

    // Empty if there is no room. `strides` holds the way.
    std::optional<Way> find_way(List<Stride>& strides) const {
        // On a one-way surface the new feet may be inside it and yet not blocked, so there it needs a place to stand.
        const bool needs_stand = stood_ && new_.inside_one_way({}) && old_.on_one_way({});
        // Any change moves the outline by a pixel, so these lifts need no measuring.
        if (const std::optional<int> lift = find_lift(stood_ ? limit_.lift : 0, needs_stand))
            return straight_way(up * *lift, strides);
        return find_longer_way(needs_stand, strides);
    }

    // How far the new shape then drops, to stay on the ground.
    int drop_from(Pixels from) const {
        if (!stood_) return 0;
        const Box box = old_.frame().from_world(old_.shape_at({}).extent());
        for (int depth = 0; depth <= greater<std::int64_t>(box.height(), limit_.lift); ++depth) {
            if (!new_.supported(from + down * depth)) continue;
            return depth <= limit_.lift || depth <= upright(reach_beyond(old_.shape_at({}), new_.shape_at({}), depth))
                       ? depth
                       : 0;
        }
        return 0;
    }

private:
    // How much higher a slope within the limit is, this many columns on.
    int rise_in(int columns) const {
        return static_cast<int>(ceil_div(std::int64_t{columns} * limit_.rise, Motion::one));
    }
    // The most that the body must go up or down on such a slope, if its outline moves this far.
    int upright(int reach) const { return reach + rise_in(reach); }

    std::optional<int> find_lift(int highest, bool must_stand) const {
        for (int lift = 0; lift <= highest && (lift == 0 || !old_.blocked(up * lift)); ++lift) {
            if (fits(up * lift) && (!must_stand || new_.supported(up * lift))) return lift;
        }
        return std::nullopt;
    }

    PIXHIT_COLD std::optional<Way> find_longer_way(bool needs_stand, List<Stride>& strides) const {
        const int reach = reach_beyond(new_.shape_at({}), old_.shape_at({}), limits::distance);
        if (const std::optional<int> lift = needs_stand ? find_lift(upright(reach), true) : std::nullopt)
            return straight_way(up * *lift, strides);
        const auto can_step = [&](Pixels from, Pixels way) { return old_.can_step(from, way); };
        const auto is_goal = [&](Pixels p) { return greater(magnitude(p.x), magnitude(p.y)) <= reach && fits(p); };
        std::optional<Pixels> least;
        for (int radius = 0; !least && radius < lesser(reach * 3 / 2 + 1, longest_step);) {
            radius = lesser(4 * radius + 3, lesser(reach * 3 / 2 + 1, longest_step));
            least = nearest_reachable(radius, -1, can_step, is_goal);
        }
        // On ground that it could walk back up it goes straight up instead, or animation would send it downhill.
        const int highest = !least ? reach : stood_ ? rise_in(magnitude(least->x)) - least->y : 0;
        if (const std::optional<int> lift = find_lift(highest, false)) return straight_way(up * *lift, strides);
        return least ? std::optional(way_to(*least, can_step, strides)) : std::nullopt;
    }

    // For shapes that share no pixel: true if the old one could go straight to the new one.
    PIXHIT_COLD bool is_joined(Pixels offset) const {
        const Box from = old_.shape_at(offset).bounds(), to = new_.shape_at(offset).bounds();
        if (from.empty() || to.empty()) return true;
        const Point between{(to.left + to.right - from.left - from.right) / 2,
                            (to.top + to.bottom - from.top - from.bottom) / 2};
        if (!is_within(between, limits::move)) return false;
        Pixels at = offset;
        for (Steps steps(old_.frame().from_world(between)); !steps.done(); steps.advance()) {
            if (old_.blocked(at += steps.way())) return false;
            if (touches(old_.shape_at(at), new_.shape_at(offset))) break;
        }
        return true;
    }

    const ObstacleSet &old_, &new_;
    const SlopeLimit& limit_;
    bool stood_, are_apart_;
};

} // namespace pixhit::detail
