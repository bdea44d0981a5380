#pragma once
// Floor, steep ground and steps. All are judged afresh from the positions where the body is free, so there is no state
// to go stale, and every shape of foot works alike.
//
// Ground is followed, column by column, for as long as it outruns the line of the slope limit. A body slides where the
// ground gains a good part of a step on that line both uphill and downhill, and will not climb where the ground ahead
// gains more than a step. So a step or a bump is floor, and a long face is not. Step height alone lets bodies climb
// rough walls, and a threshold on the normal makes them stick on bumps.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/free_space.hpp>
#include <pixhit/world/mover/one_way_climb.hpp>

namespace pixhit::detail {

// Heights are in 1/65536 of a pixel.
struct SlopeLimit {
    int rise;    // in one column, a degree past the limit so that ground drawn at the limit is safely floor
    int margin;  // how much more a ramp 5 degrees past the limit rises in one column
    int lift;    // the rise in whole pixels, rounded up
    Vec2i probe; // the nearest column at which such a ramp is surely past the line, and the line's height there
};

inline constexpr std::array<SlopeLimit, steepest_slope + 1> slope_limits = [] {
    const auto tangent = [](int degrees) {
        const Point direction = direction_of(degrees * Motion::one);
        return static_cast<int>(ceil_div(direction.y * Motion::one, direction.x));
    };
    std::array<SlopeLimit, steepest_slope + 1> table{};
    for (int degrees = 0; degrees <= steepest_slope; ++degrees) {
        const int rise = tangent(degrees + 1), steeper = tangent(lesser(degrees + 5, 89));
        int columns = 1;
        while (columns * steeper >> 16 < ceil_div(std::int64_t{columns} * rise, Motion::one)) ++columns;
        table[static_cast<unsigned>(degrees)] = {
            rise, steeper - rise, (rise + 0xFFFF) >> 16, {columns, columns * steeper >> 16}};
    }
    return table;
}();

// The most that it goes up in one column.
inline int highest_lift(const MoverSettings& settings) {
    return greater(settings.step_height, slope_limits[static_cast<std::size_t>(settings.max_slope_degrees)].lift);
}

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
        : space_(space), step_(settings.step_height),
          limit_(slope_limits[static_cast<std::size_t>(settings.max_slope_degrees)]),
          highest_lift_(highest_lift(settings)),
          snap_(settings.snap_distance == 0 ? 0 : greater(settings.snap_distance, limit_.lift)) {
        arrive();
    }

    // After each change of position.
    void arrive() {
        const Neighbours next = space_.neighbours();
        const bool on_solid = next.block(down), on_one_way = space_.stands_on_one_way();
        const int slide = slide_among(next, {});
        stance_ = {next, on_solid || on_one_way, on_one_way, (on_solid && slide == 0) || on_one_way, slide};
        lifts_[0] = lifts_[1] = unknown;
    }
    const Stance& stance() const { return stance_; }

    // For a body on the floor: how high it must go to step left (-1) or right (1); or `wall`.
    int lift_toward(int way) {
        int& known = lifts_[way > 0 ? 1 : 0];
        if (known == unknown)
            known = with_one_way_lift(way, stance_.next.block({way, 0}) ? lift(way, highest_lift_, step_)
                                           : slides_back(way)           ? wall
                                                                        : 0);
        return known;
    }

    // The same for a body that is not on the floor, or has no steps: it goes up only to stay above a one-way slope.
    PIXHIT_NOINLINE int lift_in_air(int way) const {
        return stance_.next.block({way, 0}) ? wall : with_one_way_lift(way, 0);
    }

    // The same for a body in the air that is let over corners up to `highest`. It ends on ground that it could walk on.
    int lift_over_corner(int way, int highest) const { return lift(way, highest, highest); }
    // True if a body that rests there is on a floor, and not on a face.
    bool is_floor(Point p, int heading) const { return slide_at(p) == 0 && !is_at_face(p, heading); }

    // How far it drops to stay on the ground.
    int snap(Point from) const { return space_.drop_within(from, snap_); }

private:
    static constexpr int pixel = static_cast<int>(Motion::one), unknown = -2;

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

    // True if a step to the next position, which is free, would be onto ground that slides the body back.
    bool slides_back(int way) const {
        return !space_.blocked({way - std::int64_t{way} * limit_.probe.x, limit_.probe.y}) &&
               slide_at({way, 0}) == -way;
    }

    // The smallest lift that gets a body on the floor past a blocked step; or `wall`.
    PIXHIT_NOINLINE int lift(int way, int highest, int highest_ledge) const {
        const int height = 1 + space_.run({way, -1}, -1, true, highest);
        if (height > highest || space_.run(up, -1, false, height) < height) return wall;
        const Point to{way, -height};
        // A ramp within the limit may need more than a step. A lone ledge may not have it.
        const bool on_ramp = height <= highest_ledge || space_.blocked(to + Point{way, 0}) ||
                             space_.blocked(to + Point{2 * std::int64_t{way}, 0}) || !space_.blocked({-way, 1});
        if (!on_ramp || is_at_face(to, way)) return wall;
        return slide_among(space_.neighbours(to), to) == 0 ? height : wall;
    }

    bool is_at_face(Point to, int way) const {
        return space_.blocked(to + Point{std::int64_t{way} * limit_.probe.x, 1 - limit_.probe.y}) &&
               gains<-1>(to, way, (greater(step_, 2) + 1) * pixel);
    }

    // slide_at(), after a quick test that rules out nearly all ground.
    int slide_among(Neighbours next, Point p) const {
        if (limit_.rise < pixel) return next.block(down) ? slide_at(p) : 0;
        // Ground this steep blocks one side, and falls away on the other.
        const auto falls_toward = [&](int way) {
            const unsigned blocked = Neighbours::flag(down) | Neighbours::flag({-way, 0});
            return (next.bits & (blocked | Neighbours::flag({way, 0}) | Neighbours::flag({way, 1}))) == blocked;
        };
        return falls_toward(1) ? slide_toward(p, 1) : falls_toward(-1) ? slide_toward(p, -1) : 0;
    }
    PIXHIT_NOINLINE int slide_toward(Point p, int way) const {
        const int enough = greater(step_, 2) * pixel;
        return !space_.blocked(p + Point{std::int64_t{way} * limit_.probe.x, limit_.probe.y}) &&
                       gains<-1>(p, -way, enough * 3 / 4) && gains<1>(p, way, enough / 2)
                   ? way
                   : 0;
    }

    // -1 or 1 for the way that a body which rests here slides; 0 on a floor or in the air.
    PIXHIT_NOINLINE int slide_at(Point p) const {
        if (!space_.blocked(p + down)) return 0;
        for (const int way : {-1, 1}) {
            if (!space_.blocked(p + Point{way, 0}) && slide_toward(p, way) != 0) return way;
        }
        return 0;
    }

    // Follows the ground in x direction `way`, going up (Vertical = -1) or down (1). True if it outruns the limit's
    // line by more than `enough` before it falls back to it.
    template <int Vertical>
    PIXHIT_NOINLINE bool gains(Point p, int way, int enough) const {
        int excess = 0;
        // A ramp that is 5 degrees too steep has gained `lead` by now, less the rounding of its pixels.
        for (int lead = limit_.margin; lead - limit_.margin <= enough + pixel; lead += limit_.margin) {
            p.x += way;
            excess -= limit_.rise;
            const int needed = ((enough - excess) >> 16) + 1;
            const int height = Vertical < 0 ? rise_at(p, needed) : space_.run(p, 1, false, needed + 1) - 1;
            if (height < 0) break; // it turns the other way
            if (height >= needed) return true;
            p.y += std::int64_t{Vertical} * height;
            excess += height * pixel;
            if (excess <= lesser(lead - pixel, 0)) break;
        }
        return false;
    }

    // How far above `p` the ground is, counted no further than `most`; -1 if it is lower.
    int rise_at(Point p, int most) const {
        const int from_below = space_.run(p + down, -1, true, most + 1);
        return from_below > 0 || !space_.blocked(p) ? from_below - 1 : space_.run(p, -1, true, most);
    }

    const FreeSpace& space_;
    int step_;
    const SlopeLimit& limit_;
    int highest_lift_, snap_;
    Stance stance_;
    int lifts_[2] = {};
};

} // namespace pixhit::detail
