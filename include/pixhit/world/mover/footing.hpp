#pragma once
// Floor, steep ground and steps. All are judged afresh from the positions where the body is free, so there is no state
// to go stale, and every shape of foot works alike.
//
// Ground is followed, column by column, for as long as it outruns the line of the slope limit. A body slides where the
// ground gains a good part of a step on that line both uphill and downhill, and will not climb where the ground ahead
// gains more than a step. So a step or a bump is floor, and a long face is not. Step height alone lets bodies climb
// rough walls, and a threshold on the normal makes them stick on bumps.

#include <pixhit/core/angle.hpp>
#include <pixhit/world/mover/space.hpp>

namespace pixhit::detail {

// Heights are in 1/65536 of a pixel.
struct SlopeLimit {
    int rise;    // in one column, a degree past the limit so that ground drawn at the limit is safely floor
    int margin;  // how much more a ramp 5 degrees past the limit rises in one column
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
        table[static_cast<unsigned>(degrees)] = {rise, steeper - rise, {columns, columns * steeper >> 16}};
    }
    return table;
}();

class Footing {
public:
    Footing(const Space& space, const Body& body)
        : space_(space), step_(body.step_height), limit_(slope_limits[body.max_slope]),
          ramp_lift_((limit_.rise + pixel - 1) / pixel),
          snap_(body.snap_distance == 0 ? 0 : greater<int>(body.snap_distance, ramp_lift_)) {}

    // -1 or 1 for the way that a body which rests here slides; 0 on a floor or in the air.
    PIXHIT_INLINE int slide_at(Point position) {
        // Two probes rule out nearly all ground: that which has not dropped below the line a few columns on.
        const Point ahead = position + Point{0, limit_.probe.y}, aside{limit_.probe.x, 0};
        if (space_.blocked(ahead - aside) && space_.blocked(ahead + aside)) return 0;
        if (position != judged_) judge(position);
        return slide_;
    }

    PIXHIT_INLINE bool on_floor(Point position) {
        return (space_.blocked(position + down) && slide_at(position) == 0) || space_.on_one_way(position);
    }

    // The smallest lift that gets a body on the floor past a blocked step; 0 if there is none.
    int lift(Point from, int way) {
        for (int height = 1; height <= greater(step_, ramp_lift_) && !space_.blocked(from - Point{0, height});
             ++height) {
            const Point to = from + Point{way, -height};
            if (space_.blocked(to)) continue;
            // A ramp within the limit may need more than a step. A lone ledge may not have it.
            const bool on_ramp = height <= step_ || space_.blocked(to + Point{way, 0}) ||
                                 space_.blocked(to + Point{2 * std::int64_t{way}, 0}) ||
                                 !space_.blocked(from + Point{-way, 1});
            const bool at_face = space_.blocked(to + Point{std::int64_t{way} * limit_.probe.x, 1 - limit_.probe.y}) &&
                                 gains(to, way, -1, (greater(step_, 2) + 1) * pixel);
            return on_ramp && !at_face && slide_at(to) == 0 ? height : 0;
        }
        return 0;
    }

    // A body that stands on a one-way surface follows it uphill, though nothing would stop it walking in.
    PIXHIT_NOINLINE int one_way_lift(Point from, int way) const {
        const Point ahead = from + Point{way, 0};
        if (space_.on_one_way(ahead)) return 0;
        for (int height = 1; height <= greater(step_, ramp_lift_); ++height) {
            if (space_.blocked(from - Point{0, height}) || space_.blocked(ahead - Point{0, height})) break;
            if (space_.on_one_way(ahead - Point{0, height})) return height;
        }
        return 0;
    }

    int snap(Point from) const { return drop_within(space_, from, snap_); }

    // How far down the ground is; 0 if it is further than `reach`.
    PIXHIT_INLINE static int drop_within(const Space& space, Point from, int reach) {
        for (int depth = 0; depth <= reach; ++depth) {
            if (space.supported(from + Point{0, depth})) return depth;
        }
        return 0;
    }

private:
    static constexpr int pixel = static_cast<int>(Motion::one);

    PIXHIT_NOINLINE void judge(Point position) {
        judged_ = position;
        slide_ = !space_.blocked(position + down) ? 0 : slides(position, -1) ? -1 : slides(position, 1) ? 1 : 0;
    }

    PIXHIT_INLINE bool slides(Point position, int way) const {
        if (space_.blocked(position + Point{std::int64_t{way} * limit_.probe.x, limit_.probe.y}) ||
            space_.blocked(position + Point{way, 0}))
            return false;
        const int uphill = greater(step_, 2) * pixel * 3 / 4, downhill = greater(step_, 2) * pixel / 2;
        return gains(position, -way, -1, uphill) && gains(position, way, 1, downhill);
    }

    // Follows the ground in x direction `way`, going up (vertical = -1) or down (1). True if it outruns the limit's
    // line by more than `enough` before it falls back to it.
    bool gains(Point position, int way, int vertical, int enough) const {
        int excess = 0;
        // A ramp that is 5 degrees too steep has gained `lead` by now, less the rounding of its pixels.
        for (int lead = limit_.margin; lead - limit_.margin <= enough + pixel; lead += limit_.margin) {
            position.x += way;
            excess -= limit_.rise;
            const bool rises = space_.blocked(position);
            if (vertical < 0 ? !rises && !space_.blocked(position + down) : rises) break; // it turns the other way
            while (vertical < 0 ? space_.blocked(position) : !space_.blocked(position + down)) {
                position.y += vertical;
                if ((excess += pixel) > enough) return true;
            }
            if (excess <= lesser(lead - pixel, 0)) break;
        }
        return false;
    }

    const Space& space_;
    int step_;
    SlopeLimit limit_;
    int ramp_lift_, snap_;
    Point judged_{INT64_MAX, 0};
    int slide_ = 0;
};

} // namespace pixhit::detail
