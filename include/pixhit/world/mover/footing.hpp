#pragma once
// Floor, steep ground and steps. All are judged afresh from the positions where the body is free, so there is no state
// to go stale, and every shape of foot works alike.
//
// Ground is followed, column by column, for as long as it outruns the line of the slope limit. A body slides where the
// ground gains a good part of a step on that line both uphill and downhill, and will not climb where the ground ahead
// gains more than a step. So a step or a bump is floor, and a long face is not. Step height alone lets bodies climb
// rough walls, and a threshold on the normal makes them stick on bumps.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/world/mover/vicinity.hpp>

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

// Which of the eight positions next to one are blocked, as Vicinity::neighbours() gives them.
struct Neighbours {
    std::uint16_t bits = 0;

    int bit(Point way) const { return bits >> (3 * way.x + way.y + 4) & 1; }
    bool block(Point way) const { return bit(way) != 0; }
};

// How a body rests where it is.
struct Stance {
    Neighbours next;
    bool supported = false, on_one_way = false, on_floor = false;
    std::int8_t slide = 0; // -1 or 1 on steep ground
};

// Its positions are offsets from the body.
class Footing {
public:
    Footing(const Vicinity& around, const Body& body)
        : around_(around), step_(body.step_height), limit_(slope_limits[body.max_slope]),
          highest_lift_(greater(step_, limit_.lift)),
          snap_(body.snap_distance == 0 ? 0 : greater<int>(body.snap_distance, limit_.lift)) {}

    void find_stance(Stance& stance) const {
        const Neighbours next = neighbours_of({});
        const bool on_solid = next.block(down), on_one_way = around_.stands_on_one_way();
        const int slide = slide_among(next, {});
        stance.next = next;
        stance.supported = on_solid || on_one_way;
        stance.on_one_way = on_one_way;
        stance.on_floor = (on_solid && slide == 0) || on_one_way;
        stance.slide = static_cast<std::int8_t>(slide);
    }

    // True if a step to the next position, which is free, would be onto ground that slides the body back.
    bool slides_back(int way) const {
        return !around_.blocked({way - std::int64_t{way} * limit_.probe.x, limit_.probe.y}) && judge({way, 0}) == -way;
    }

    // The smallest lift that gets a body on the floor past a blocked step; 0 if there is none.
    int lift(int way) const {
        const int height = 1 + around_.run({way, -1}, -1, true, highest_lift_);
        if (height > highest_lift_ || around_.run(up, -1, false, height) < height) return 0;
        const Point to{way, -height};
        // A ramp within the limit may need more than a step. A lone ledge may not have it.
        const bool on_ramp = height <= step_ || around_.blocked(to + Point{way, 0}) ||
                             around_.blocked(to + Point{2 * std::int64_t{way}, 0}) || !around_.blocked({-way, 1});
        const bool at_face = around_.blocked(to + Point{std::int64_t{way} * limit_.probe.x, 1 - limit_.probe.y}) &&
                             gains<-1>(to, way, (greater(step_, 2) + 1) * pixel);
        if (!on_ramp || at_face) return 0;
        return (around_.holds_neighbours_of(to) ? slide_among(neighbours_of(to), to) : judge(to)) == 0 ? height : 0;
    }

    // A body that stands on a one-way surface follows it uphill, though nothing would stop it walking in.
    PIXHIT_NOINLINE int one_way_lift(int way) const {
        if (around_.on_one_way({way, 0})) return 0;
        for (int height = 1; height <= highest_lift_; ++height) {
            if (around_.blocked({0, -height}) || around_.blocked({way, -height})) break;
            if (around_.on_one_way({way, -height})) return height;
        }
        return 0;
    }

    int snap(Point from) const { return around_.drop_within(from, snap_); }

private:
    static constexpr int pixel = static_cast<int>(Motion::one);

    Neighbours neighbours_of(Point p) const { return {static_cast<std::uint16_t>(around_.neighbours(p))}; }

    // judge(), after a test with one branch that rules out nearly all ground.
    int slide_among(Neighbours next, Point p) const {
        if (limit_.rise < pixel) return next.block(down) ? judge(p) : 0;
        // Ground this steep blocks one side, and falls away on the other.
        const int way = next.bit({-1, 0}) - next.bit({1, 0});
        const int outruns =
            static_cast<int>(!around_.blocked(p + Point{std::int64_t{way} * limit_.probe.x, limit_.probe.y}));
        return (next.bit(down) & ~next.bit({way, 1}) & outruns) != 0 && gains_both_ways(p, way) ? way : 0;
    }

    // -1 or 1 for the way that a body which rests here slides; 0 on a floor or in the air.
    PIXHIT_NOINLINE int judge(Point p) const {
        if (!around_.blocked(p + down)) return 0;
        for (const int way : {-1, 1}) {
            if (!around_.blocked(p + Point{std::int64_t{way} * limit_.probe.x, limit_.probe.y}) &&
                !around_.blocked(p + Point{way, 0}) && gains_both_ways(p, way))
                return way;
        }
        return 0;
    }

    PIXHIT_NOINLINE bool gains_both_ways(Point p, int downhill) const {
        return gains<-1>(p, -downhill, greater(step_, 2) * pixel * 3 / 4) &&
               gains<1>(p, downhill, greater(step_, 2) * pixel / 2);
    }

    // Follows the ground in x direction `way`, going up (Vertical = -1) or down (1). True if it outruns the limit's
    // line by more than `enough` before it falls back to it.
    template <int Vertical>
    bool gains(Point p, int way, int enough) const {
        int excess = 0;
        // A ramp that is 5 degrees too steep has gained `lead` by now, less the rounding of its pixels.
        for (int lead = limit_.margin; lead - limit_.margin <= enough + pixel; lead += limit_.margin) {
            p.x += way;
            excess -= limit_.rise;
            const bool rises = around_.blocked(p);
            if (Vertical < 0 ? !rises && !around_.blocked(p + down) : rises) break; // it turns the other way
            const int needed = ((enough - excess) >> 16) + 1;
            const int height =
                Vertical < 0 ? around_.run(p, -1, true, needed) : around_.run(p + down, 1, false, needed);
            if (height >= needed) return true;
            p.y += std::int64_t{Vertical} * height;
            excess += height * pixel;
            if (excess <= lesser(lead - pixel, 0)) break;
        }
        return false;
    }

    const Vicinity& around_;
    int step_;
    const SlopeLimit& limit_;
    int highest_lift_, snap_;
};

} // namespace pixhit::detail
