#pragma once
// Where a body goes to take a new shape: by the least that lets it fit, by no more than its outline moves, and only
// where its old shape can go, so that it crosses nothing.

#include <pixhit/world/mover/rules/slopes.hpp>
#include <pixhit/world/mover/space/outline_change.hpp>
#include <pixhit/world/mover/space/reachable.hpp>

namespace pixhit::detail {

class Nudge {
public:
    Nudge(const ObstacleSet& with_old_shape, const ObstacleSet& with_new_shape)
        : old_(with_old_shape), new_(with_new_shape), limit_(slope_limit_of(old_.body().settings())),
          is_platformer_(old_.body().settings().mode == MoveMode::platformer),
          are_apart_(!touches(old_.shape_at({}), new_.shape_at({}))) {}

    bool fits(Pixels offset) const { return !new_.blocked(offset) && (!are_apart_ || is_joined(offset)); }

    // Empty if there is no room. `strides` holds the way. The body must be free with its old shape.
    std::optional<Way> find_way(List<Stride>& strides) const {
        // On a one-way surface the new feet may be inside it and yet not blocked, so there it needs a place to stand.
        const bool needs_stand = stood() && new_.inside_one_way({}) && old_.on_one_way({});
        // Any change moves the outline by a pixel, so these lifts need no measuring.
        if (const std::optional<int> lift = find_lift(stood() ? limit_.lift : 0, needs_stand))
            return straight_way(up * *lift, strides);
        return find_longer_way(needs_stand, strides);
    }

    // How far the new shape then drops, to stay on the ground: as far as its soles have risen, and a walker's snap.
    // From higher up it is left to fall.
    int drop_from(Pixels from) const {
        if (!stood()) return 0;
        const auto soles = [&](const ObstacleSet& set) {
            return set.frame().from_world(set.shape_at({}).bounds()).bottom;
        };
        const std::int64_t risen = clamped<std::int64_t>(soles(old_) - soles(new_), 0, limits::distance);
        for (int depth = 0; depth <= risen + greater(limit_.lift, old_.body().settings().snap_distance); ++depth) {
            if (new_.supported(from + down * depth)) return depth;
        }
        return 0;
    }

    // True if it would neither be moved nor drop, whatever its old shape touches. Most frames of an animation are so.
    bool stays() const { return fits({}) && (!is_platformer_ || new_.supported({})); }

private:
    bool stood() const {
        if (!stood_) stood_ = is_platformer_ && old_.supported({});
        return *stood_;
    }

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
        const std::optional<Pixels> least = find_least(reach);
        // On ground that it could walk back up it goes straight up instead, or animation would send it downhill.
        int highest = reach;
        if (least) highest = stood() ? rise_in(magnitude(least->x)) - least->y : 0;
        if (const std::optional<int> lift = find_lift(highest, false)) return straight_way(up * *lift, strides);
        const auto can_step = [&](Pixels from, Pixels way) { return old_.can_step(from, way); };
        return least ? std::optional(way_to(*least, can_step, strides)) : std::nullopt;
    }

    // The nearest offset that fits, within `reach` on each axis.
    std::optional<Pixels> find_least(int reach) const {
        const auto can_step = [&](Pixels from, Pixels way) { return old_.can_step(from, way); };
        const int widest = lesser(reach * 3 / 2 + 1, longest_step); // a circle that holds the square's corners
        constexpr int lean_left = -1, always_aside = 3;
        int aside = lesser(reach, always_aside);
        const auto is_goal = [&](Pixels p) { return magnitude(p.x) <= aside && magnitude(p.y) <= reach && fits(p); };
        // A search costs the square of its radius, and most end close by.
        std::optional<Pixels> least = nearest_reachable(lesser(always_aside, widest), lean_left, can_step, is_goal);
        if (least || widest <= always_aside) return least;
        aside = greater(aside, reach_aside(reach));
        for (int radius = always_aside; !least && radius < widest;) {
            radius = lesser(5 * radius, widest);
            least = nearest_reachable(radius, lean_left, can_step, is_goal);
        }
        return least;
    }
    // A platformer that only grows taller is not sent out of a tunnel.
    int reach_aside(int reach) const {
        if (!is_platformer_) return reach;
        const Point upward = old_.frame().to_world(up * reach);
        return reach_beyond(new_.shape_at({}), old_.shape_at({}), reach, {magnitude(upward.x), magnitude(upward.y)});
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
    SlopeLimit limit_;
    bool is_platformer_, are_apart_;
    mutable std::optional<bool> stood_;
};

} // namespace pixhit::detail
