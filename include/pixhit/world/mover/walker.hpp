#pragma once
// The rules of `platformer` and `stop` modes.

#include <pixhit/world/mover/corners.hpp>

namespace pixhit::detail {

// `total` is the motion and the remainder, in raw units.
PIXHIT_NOINLINE inline Unspent walk_until_stopped(Cursor& cursor, Point total) {
    Steps steps(cursor.fly(whole_pixels(total)) ? Point{} : whole_pixels(total));
    for (; !steps.done() && cursor.can_step(steps.way()); steps.advance()) cursor.take({narrow(steps.way())});
    if (steps.done()) return settle({}, fraction_of(total), [&](Point way) { return !cursor.can_step(way); });
    cursor.contacts.touch(steps.way());
    return {raw_units(steps.left()) + fraction_of(total), {}};
}

class Walker {
public:
    Walker(Cursor& cursor, const MoveInputs& inputs) : cursor_(cursor), inputs_(inputs) {}

    // If a one-pixel step is blocked, that pixel of the motion is dropped, and the rest goes on.
    Unspent walk(Point total) {
        Point refused = cursor_.fly(whole_pixels(total)) ? Point{} : whole_pixels(total);
        bool has_stepped_early = false; // into a gap, so the next step to the side is already made
        for (Steps steps(refused); !steps.done(); steps.advance()) {
            const Point way = steps.way();
            if (corrects_corners() && way == down && enters_gap()) {
                has_stepped_early = refused.x != 0;
                refused.x -= sign(refused.x);
            }
            if (way.x != 0 && std::exchange(has_stepped_early, false)) continue;
            if (way.y == 0 ? stride(static_cast<int>(way.x)) : way.y > 0 ? fall() : take(rise())) {
                refused = refused - way;
            } else {
                cursor_.contacts.touch(way);
                if (steps.other_axis_is_done()) break;
            }
        }
        return settle(refused, fraction_of(total), [&](Point way) { return refuses(way); });
    }

private:
    const Stance& stance() const { return cursor_.footing.stance(); }

    bool corrects_corners() const { return inputs_.settings.corner_correction > 0; }

    // Steps into a gap that it would otherwise fall past.
    PIXHIT_COLD bool enters_gap() {
        return CornerCorrector(cursor_, inputs_).is_falling_past_gap() && take({{sign(inputs_.motion.x), 0}});
    }

    // These three return false if the step is refused.
    bool take(const Step& step) {
        if (step) cursor_.take(step);
        return static_cast<bool>(step);
    }

    bool refuses(Point way) {
        if (way.y != 0) return way.y > 0 ? stance().on_floor : !rise();
        const int x = static_cast<int>(way.x);
        return lift_toward(x) == Footing::wall && !past_wall(x);
    }

    int lift_toward(int x) {
        return stance().on_floor ? cursor_.footing.lift_toward(x) : cursor_.footing.lift_in_air(x);
    }

    bool stride(int x) {
        const int lift = lift_toward(x);
        if (lift == Footing::wall) return take(past_wall(x));
        const int drop = stance().on_floor && inputs_.motion.y >= 0 ? cursor_.footing.snap({x, -lift}) : 0;
        cursor_.stride(lift, x, drop);
        return true;
    }

    // In the air, a slanted ceiling turns the body down.
    PIXHIT_NOINLINE Step past_wall(int x) const {
        const bool fits = stance().next.block(up) && !stance().supported && !stance().next.block({x, 1});
        if (fits) return {{0, 1}, {x, 0}};
        return corrects_corners() ? CornerCorrector(cursor_, inputs_).past_edge(x) : Step{};
    }

    // Steep ground turns it aside.
    bool fall() {
        if (stance().on_floor) return false;
        const int aside = stance().slide;
        cursor_.stride(0, aside, aside != 0 && cursor_.space.supported({aside, 0}) ? 0 : 1);
        return true;
    }

    // So does a slanted ceiling.
    PIXHIT_NOINLINE Step rise() const {
        const Neighbours next = stance().next;
        if (!next.block(up)) return {{0, -1}};
        const Vec2i aside{next.bit({-1, 0}) - next.bit({1, 0}), 0};
        if (!next.block(widen(aside) + up)) return {aside, {0, -1}};
        return corrects_corners() ? CornerCorrector(cursor_, inputs_).round_ceiling() : Step{};
    }

    Cursor& cursor_;
    const MoveInputs& inputs_;
};

} // namespace pixhit::detail
