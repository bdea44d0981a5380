#pragma once
// Tells floor from steep ground. It judges afresh from the positions where the body is free, so there is no state to go
// stale, and every shape of foot works alike.
//
// Ground is followed, column by column, for as long as it outruns the line of the slope limit. A body slides where the
// ground gains a good part of a step on that line both uphill and downhill, and will not climb where the ground ahead
// gains more than a step. So a step or a bump is floor, and a long face is not. Step height alone lets bodies climb
// rough walls, and a threshold on the normal makes them stick on bumps.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/free_space.hpp>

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

// Its positions are offsets from the body.
class Slopes {
public:
    Slopes(const FreeSpace& space, const MoverSettings& settings)
        : space_(space), limit_(slope_limits[static_cast<std::size_t>(settings.max_slope_degrees)]),
          step_(greater(settings.step_height, 2) * pixel) {}

    const SlopeLimit& limit() const { return limit_; }

    // -1 or 1 for the way that a body which rests here slides; 0 on a floor or in the air.
    PIXHIT_NOINLINE int slide_at(Point p) const {
        if (!space_.blocked(p + down)) return 0;
        for (const int way : {-1, 1}) {
            if (!space_.blocked(p + Point{way, 0}) && slide_toward(p, way) != 0) return way;
        }
        return 0;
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

    // True if a step to the next position, which is free, would be onto ground that slides the body back.
    bool slides_back(int way) const {
        return !space_.blocked({way - std::int64_t{way} * limit_.probe.x, limit_.probe.y}) &&
               slide_at({way, 0}) == -way;
    }

    // True if a body that has come to `to`, going left (-1) or right (1), would have to climb a face to go on.
    bool is_at_face(Point to, int way) const {
        return space_.blocked(to + Point{std::int64_t{way} * limit_.probe.x, 1 - limit_.probe.y}) &&
               gains<-1>(to, way, step_ + pixel);
    }

    // True if a body that rests there is on a floor, and not on a face.
    bool is_floor(Point p, int heading) const { return slide_at(p) == 0 && !is_at_face(p, heading); }

private:
    static constexpr int pixel = static_cast<int>(Motion::one);

    int slide_toward(Point p, int way) const {
        return !space_.blocked(p + Point{std::int64_t{way} * limit_.probe.x, limit_.probe.y}) &&
                       gains<-1>(p, -way, step_ * 3 / 4) && gains<1>(p, way, step_ / 2)
                   ? way
                   : 0;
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
    const SlopeLimit& limit_;
    int step_; // in raw units, and two pixels at the least
};

} // namespace pixhit::detail
