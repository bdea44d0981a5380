#pragma once
// Tells floor from steep ground. It judges afresh from the positions where the body is free, so there is no state to go
// stale, and every shape of foot works alike.
//
// Ground is followed, column by column, for as long as it outruns the line of the slope limit. A body slides where the
// ground gains a good part of a step on that line both uphill and downhill, and will not climb where the ground ahead
// gains more than a step. So a step or a bump is floor, and a long face is not. Step height alone lets bodies climb
// rough walls, and a threshold on the normal makes them stick on bumps.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/space/window.hpp>

namespace pixhit::detail {

// Heights are in 1/65536 of a pixel.
struct SlopeLimit {
    int rise;     // in one column, a degree past the limit so that ground drawn at the limit is safely floor
    int margin;   // how much more a ramp 5 degrees past the limit rises in one column
    int lift;     // the rise in whole pixels, rounded up
    Pixels probe; // the nearest column at which such a ramp is surely past the line, and the line's height there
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

inline SlopeLimit slope_limit_of(const MoverSettings& settings) {
    return slope_limits[static_cast<std::size_t>(settings.max_slope_degrees)];
}

// The most that it goes up in one column.
inline int highest_lift(const MoverSettings& settings) {
    return greater(settings.step_height, slope_limit_of(settings).lift);
}

// Each test starts with the probe, which rules out nearly all ground. A body that is pushed has no Window, so `Space`
// may also be anything that answers the same questions.
template <class Space>
class Slopes {
public:
    Slopes(const Space& space, const MoverSettings& settings)
        : space_(space), limit_(slope_limit_of(settings)), step_(greater(settings.step_height, 2) * pixel) {}

    // -1 or 1 for the way that a body which rests at `p` slides; 0 on a floor or in the air.
    int slide_at(Pixels p) const { return slides_toward(p, -1) ? -1 : slides_toward(p, 1) ? 1 : 0; }
    bool slides_toward(Pixels p, int way) const {
        return !space_.blocked(p + Pixels{way * limit_.probe.x, limit_.probe.y}) && is_on_face(p, way);
    }

    // True if a body that has come to `p`, going left (-1) or right (1), would have to climb a face to go on.
    bool is_at_face(Pixels p, int way) const {
        return space_.blocked(p + Pixels{way * limit_.probe.x, 1 - limit_.probe.y}) && gains(p, way, up, step_ + pixel);
    }

    // True if a body that rests there is on a floor, and not on a face.
    bool is_floor(Pixels p, int heading) const { return !is_at_face(p, heading) && slide_at(p) == 0; }

    // For a step to the side that is blocked: the smallest lift that gets the body past it, onto a floor. It is 0 if
    // there is none up to `highest`. A ramp within the limit may need more than a step, but a lone ledge may not have
    // more than `highest_ledge`.
    PIXHIT_NOINLINE int lift_past(int way, int highest, int highest_ledge) const {
        const int height = space_.blocked_upward({way, 0}, highest + 1);
        if (height > highest || space_.free_upward(up, height) < height) return 0;
        const Pixels to{way, -height};
        return (height <= highest_ledge || is_on_ramp(to, way)) && is_floor(to, way) ? height : 0;
    }

private:
    static constexpr int pixel = static_cast<int>(Motion::one);

    bool is_on_ramp(Pixels to, int way) const {
        return space_.blocked(to + Pixels{way, 0}) || space_.blocked(to + Pixels{2 * way, 0}) ||
               !space_.blocked({-way, 1});
    }

    PIXHIT_NOINLINE bool is_on_face(Pixels p, int downhill) const {
        return space_.blocked(p + down) && !space_.blocked(p + Pixels{downhill, 0}) &&
               gains(p, -downhill, up, step_ * 3 / 4) && gains(p, downhill, down, step_ / 2);
    }

    // Follows the ground in x direction `way`, going `up` or `down`. True if it outruns the limit's line by more than
    // `enough` before it falls back to it.
    PIXHIT_NOINLINE bool gains(Pixels p, int way, Pixels vertical, int enough) const {
        int excess = 0;
        // A ramp that is 5 degrees too steep has gained `lead` by now, less the rounding of its pixels.
        for (int lead = limit_.margin; lead - limit_.margin <= enough + pixel; lead += limit_.margin) {
            p.x += way;
            excess -= limit_.rise;
            const int needed = ((enough - excess) >> 16) + 1;
            const int height = vertical == up ? rise_at(p, needed) : space_.free_downward(p, needed + 1) - 1;
            if (height < 0) break; // it turns the other way
            if (height >= needed) return true;
            p += vertical * height;
            excess += height * pixel;
            if (excess <= lesser(lead - pixel, 0)) break;
        }
        return false;
    }

    // How far above `p` the ground is, counted no further than `most`; -1 if it is lower.
    int rise_at(Pixels p, int most) const {
        const int height = space_.blocked_upward(p, most);
        return height > 0 || space_.blocked(p + down) ? height : -1;
    }

    const Space& space_;
    SlopeLimit limit_;
    int step_; // in 1/65536 of a pixel, and two pixels at the least
};

} // namespace pixhit::detail
