#pragma once
// How a body rests, and how far up and down it goes to take a step.

#include <pixhit/world/mover/rules/one_way_climb.hpp>
#include <pixhit/world/mover/rules/slopes.hpp>

namespace pixhit::detail {

// How a body rests where it is.
struct Stance {
    bool supported = false, on_floor = false;
    int slide = 0; // -1 or 1 on steep ground
};

class Footing {
public:
    static constexpr int wall = -1;

    Footing(const Window& window, const MoverSettings& settings)
        : window_(window), slopes_(window, settings), step_(settings.step_height),
          highest_lift_(highest_lift(settings)),
          snap_(settings.snap_distance == 0 ? 0 : greater(settings.snap_distance, slope_limit_of(settings).lift)) {}

    // At the start, and after each change of position.
    void arrive() {
        const bool on_solid = window_.blocked_close_by(down);
        const int slide = on_solid ? slopes_.slide_at({}) : 0;
        const bool on_floor = (on_solid && slide == 0) || (window_.may_meet_one_way(1) && window_.on_one_way({}));
        stance_ = {on_solid || on_floor, on_floor, slide};
        lifts_[0] = lifts_[1] = unknown;
    }
    const Stance& stance() const { return stance_; }
    const Slopes<Window>& slopes() const { return slopes_; }

    // For a body on the floor: how high it must go to step left (-1) or right (1); or `wall`.
    int lift_toward(int way) const {
        int& lift = lifts_[way > 0 ? 1 : 0];
        if (lift != unknown) return lift;
        // It may walk onto steep ground that falls away ahead of it, but not onto any that slides it back.
        lift = window_.blocked_close_by({way, 0})      ? solid_lift(way, highest_lift_, step_)
               : slopes_.slides_toward({way, 0}, -way) ? wall
                                                       : 0;
        return lift = with_one_way_lift(way, lift);
    }

    // The same for a body that is not on the floor, or has no steps: it goes up only to stay above a one-way slope.
    int lift_in_air(int way) const { return window_.blocked_close_by({way, 0}) ? wall : with_one_way_lift(way, 0); }

    // The same for a body in the air that is let over corners up to `highest`. It ends on ground that it could walk on.
    int lift_over_corner(int way, int highest) const { return solid_lift(way, highest, highest); }

    // How far it drops to stay on the ground; 0 if that is too far.
    int snap(Pixels from) const {
        int depth = window_.free_downward(from + down, snap_ + 1);
        if (window_.may_meet_one_way(greater(-from.y, depth))) depth = depth_of_one_way(from, depth);
        return depth <= snap_ ? depth : 0;
    }

private:
    static constexpr int unknown = -2;

    int solid_lift(int way, int highest, int highest_ledge) const {
        const int lift = slopes_.lift_past(way, highest, highest_ledge);
        return lift > 0 ? lift : wall;
    }

    int with_one_way_lift(int way, int lift) const {
        return lift != wall && window_.may_meet_one_way(lift) ? climb_one_way(way, lift) : lift;
    }
    PIXHIT_NOINLINE int climb_one_way(int way, int lift) const {
        const bool on_solid_floor = window_.blocked_close_by(down) && stance_.slide == 0;
        const std::optional<int> more = OneWayClimb(window_, up * lift, way, highest_lift_).lift(on_solid_floor);
        return more ? lift + *more : wall;
    }

    PIXHIT_NOINLINE int depth_of_one_way(Pixels from, int most) const {
        int depth = 0;
        while (depth < most && !window_.on_one_way(from + down * depth)) ++depth;
        return depth;
    }

    const Window& window_;
    Slopes<Window> slopes_;
    int step_, highest_lift_, snap_;
    Stance stance_;
    mutable int lifts_[2] = {}; // a cache for lift_toward(), to the left and to the right
};

} // namespace pixhit::detail
