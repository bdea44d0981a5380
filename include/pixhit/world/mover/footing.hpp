#pragma once
// How a body rests, and how high it must go to take a step.

#include <pixhit/world/mover/one_way_climb.hpp>
#include <pixhit/world/mover/slopes.hpp>

namespace pixhit::detail {

// How a body rests where it is.
struct Stance {
    Neighbours next;
    bool supported = false, on_one_way = false, on_floor = false;
    int slide = 0; // -1 or 1 on steep ground
};

// Its positions are offsets from the body.
class Footing {
public:
    static constexpr int wall = -1;

    Footing(const FreeSpace& space, const MoverSettings& settings)
        : space_(space), slopes_(space, settings), step_(settings.step_height), highest_lift_(highest_lift(settings)),
          snap_(settings.snap_distance == 0 ? 0 : greater(settings.snap_distance, slopes_.limit().lift)) {
        arrive();
    }

    // After each change of position.
    void arrive() {
        const Neighbours next = space_.neighbours();
        const bool on_solid = next.block(down), on_one_way = space_.stands_on_one_way();
        const int slide = slopes_.slide_among(next, {});
        stance_ = {next, on_solid || on_one_way, on_one_way, (on_solid && slide == 0) || on_one_way, slide};
        lifts_[0] = lifts_[1] = unknown;
    }
    const Stance& stance() const { return stance_; }
    const Slopes& slopes() const { return slopes_; }

    // For a body on the floor: how high it must go to step left (-1) or right (1); or `wall`.
    int lift_toward(int way) {
        int& known = lifts_[way > 0 ? 1 : 0];
        if (known == unknown)
            known = with_one_way_lift(way, stance_.next.block({way, 0}) ? lift(way, highest_lift_, step_)
                                           : slopes_.slides_back(way)   ? wall
                                                                        : 0);
        return known;
    }

    // The same for a body that is not on the floor, or has no steps: it goes up only to stay above a one-way slope.
    PIXHIT_NOINLINE int lift_in_air(int way) const {
        return stance_.next.block({way, 0}) ? wall : with_one_way_lift(way, 0);
    }

    // The same for a body in the air that is let over corners up to `highest`. It ends on ground that it could walk on.
    int lift_over_corner(int way, int highest) const { return lift(way, highest, highest); }

    // How far it drops to stay on the ground.
    int snap(Point from) const { return space_.drop_within(from, snap_); }

private:
    static constexpr int unknown = -2;

    int with_one_way_lift(int way, int solid_lift) const {
        if (solid_lift == wall || !space_.may_meet_one_way({way, -solid_lift})) return solid_lift;
        return climb_one_way(way, solid_lift);
    }
    PIXHIT_NOINLINE int climb_one_way(int way, int solid_lift) const {
        if (!space_.inside_one_way({way, -solid_lift})) return solid_lift;
        const auto stands_at = [&](Point p) { return space_.on_one_way(p - space_.position()); };
        const bool on_solid_floor = stance_.next.block(down) && stance_.slide == 0;
        const std::optional<int> more =
            OneWayClimb(space_.obstacles(), stands_at, space_.position() - Point{0, solid_lift}, way, highest_lift_)
                .lift(on_solid_floor);
        return more ? solid_lift + *more : wall;
    }

    // The smallest lift that gets a body on the floor past a blocked step; or `wall`.
    int lift(int way, int highest, int highest_ledge) const {
        const int height = 1 + space_.run({way, -1}, -1, true, highest);
        if (height > highest || space_.run(up, -1, false, height) < height) return wall;
        const Point to{way, -height};
        // A ramp within the limit may need more than a step. A lone ledge may not have it.
        const bool on_ramp = height <= highest_ledge || space_.blocked(to + Point{way, 0}) ||
                             space_.blocked(to + Point{2 * std::int64_t{way}, 0}) || !space_.blocked({-way, 1});
        if (!on_ramp || slopes_.is_at_face(to, way)) return wall;
        return slopes_.slide_among(space_.neighbours(to), to) == 0 ? height : wall;
    }

    const FreeSpace& space_;
    Slopes slopes_;
    int step_, highest_lift_, snap_;
    Stance stance_;
    int lifts_[2] = {};
};

} // namespace pixhit::detail
