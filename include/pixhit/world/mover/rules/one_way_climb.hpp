#pragma once
// Nothing stops a body from walking into a one-way slope, so it is lifted instead. That keeps feet that are on or above
// a one-way surface from getting beneath it.

#include <pixhit/world/mover/space/units.hpp>

#include <optional>

namespace pixhit::detail {

// For one step to the side, from a position that is free to one that is free. A body that is pushed or carried has no
// Window, so `Space` may also be anything that answers the same questions.
template <class Space>
class OneWayClimb {
public:
    // `highest` is how much a surface may rise in one column.
    OneWayClimb(const Space& space, Pixels from, int way, int highest)
        : space_(space), from_(from), to_(from + Pixels{way, 0}), way_(way), highest_(highest) {}

    // How far up the body must go first; empty if it would have to and cannot.
    std::optional<int> lift(bool on_solid_floor) const {
        if (!space_.inside_one_way(to_)) return 0;
        if (on_solid_floor) {
            const int height = space_.one_way_reaches_the_ground(to_) ? onto_ramp(0) : 0;
            return has_headroom(height) ? height : 0;
        }
        // A one-way floor may go on beneath a ramp that rises from it.
        const int ramp = stands(from_, 0) && space_.has_one_way_at_soles(to_) ? onto_ramp(1) : 0;
        const std::optional<int> height = ramp > 0 ? ramp : from_above();
        return height && has_headroom(*height) ? height : std::nullopt;
    }

private:
    bool stands(Pixels p, int height) const { return space_.on_one_way(p + up * height); }

    bool has_headroom(int height) const {
        for (int y = 1; y <= height; ++y) {
            if (space_.blocked(from_ + up * y)) return false;
        }
        return height == 0 || !space_.blocked(to_ + up * height);
    }

    // It leaves a floor for a surface that rises from that floor, and not for a shelf that it is passing.
    int onto_ramp(int lowest) const {
        int height = lowest;
        while (height <= highest_ && !stands(to_, height)) ++height;
        if (height == 0 || height > highest_) return 0;
        if (lowest > 0 || !stands(from_, 0)) {
            for (int y = 1; y <= height + highest_; ++y) {
                if (stands(from_, y)) return 0; // it was already in that surface
            }
        }
        return height;
    }

    // The surface below the feet goes on at the nearest height where the body could stand after the step.
    std::optional<int> from_above() const {
        int gap = 0;
        for (; !stands(from_, -gap); ++gap) {
            if (gap + 1 >= highest_ || space_.blocked(from_ + down * (gap + 1))) return 0;
        }
        for (int change = 0; change <= highest_; ++change) {
            if (stands(to_, change - gap)) return greater(change - gap, 0);
            if (change > 0 && stands(to_, -change - gap)) return 0;
        }
        return gap == 0 ? over_junction() : 0;
    }

    // The surface has ended, or else it runs under something thicker, such as a shelf, which the body then mounts.
    std::optional<int> over_junction() const {
        constexpr int thickest = 16;
        if (!space_.one_way_runs_under_more(from_, way_)) return 0;
        for (int height = highest_ + 1; height <= highest_ + thickest; ++height) {
            if (stands(to_, height)) return height;
        }
        return std::nullopt;
    }

    const Space& space_;
    Pixels from_, to_;
    int way_, highest_;
};

} // namespace pixhit::detail
