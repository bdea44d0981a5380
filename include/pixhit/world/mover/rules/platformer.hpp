#pragma once
// The rules of `platformer` mode. go_aside(), fall() and rise() each say how the body takes one pixel of its motion, or
// that it cannot. A new rule goes in one of them: the walk, the remainder and the flags of the report follow from it.

#include <pixhit/world/mover/rules/constant_speed.hpp>
#include <pixhit/world/mover/rules/corners.hpp>

namespace pixhit::detail {

class Platformer {
public:
    Platformer(Cursor& cursor, const MoveInputs& inputs) : cursor_(cursor), window_(cursor.window()), inputs_(inputs) {}

    // `total` is the motion and the remainder. If a pixel of it is refused, that one is dropped, and the rest goes on.
    Unspent walk(Subpixels total) {
        if (inputs_.settings.constant_speed && keeps_to_the_ground()) total.x = reach_along_ground(window_, inputs_);
        Pixels refused = cursor_.fly(whole_pixels(total)) ? Pixels{} : whole_pixels(total);
        bool has_stepped_early = false; // into a gap, so the next step to the side is already made
        for (Steps steps(refused); !steps.done(); steps.advance()) {
            const Pixels way = steps.way();
            if (corrects_corners() && way == down && enters_gap()) {
                has_stepped_early = refused.x != 0;
                refused.x -= sign(refused.x);
            }
            if (way.x != 0 && std::exchange(has_stepped_early, false)) continue;
            if (way.x != 0 ? step_aside(way.x) : way.y > 0 ? attempt(fall(), down) : step_upward()) {
                refused -= way;
            } else if (steps.other_axis_is_done()) {
                break;
            }
        }
        return settle(refused, fraction_of(total), [&](Pixels way) {
            return way.x != 0 ? !go_aside(way.x) : way.y > 0 ? !fall() : !rise();
        });
    }

    // These are for the report. A corner that the next move will go round is neither a wall nor a ceiling.
    bool is_at_wall(int x) const {
        if (stance().on_floor) return !go_aside(x);
        return window_.blocked_close_by({x, 0}) && !(corrects_corners() && will_round_edge(x));
    }
    bool will_round_ceiling() const {
        return corrects_corners() && !stance().supported && inputs_.motion.y < 0 &&
               CornerCorrector(cursor_, inputs_).round_ceiling();
    }

private:
    const Stance& stance() const { return cursor_.stance(); }
    bool keeps_to_the_ground() const { return stance().on_floor && inputs_.motion.y >= 0; }
    bool corrects_corners() const { return inputs_.settings.corner_correction > 0; }

    // These three return false if the pixel is refused.
    bool attempt(const Stride& stride, Pixels way) {
        stride ? cursor_.take(stride) : cursor_.touch(way);
        return static_cast<bool>(stride);
    }
    PIXHIT_NOINLINE bool step_upward() { return attempt(rise(), up); }
    bool step_aside(int x) {
        Stride stride = go_aside(x);
        if (stride && keeps_to_the_ground()) stride.third += down * cursor_.footing().snap(stride.offset());
        return attempt(stride, {x, 0});
    }

    Stride go_aside(int x) const {
        const Footing& footing = cursor_.footing();
        const int lift = stance().on_floor ? footing.lift_toward(x) : footing.lift_in_air(x);
        if (lift == Footing::wall) return past_wall(x);
        return {up * lift, {x, 0}};
    }

    // In the air, a slanted ceiling turns the body down.
    PIXHIT_NOINLINE Stride past_wall(int x) const {
        if (!stance().supported && window_.blocked_close_by(up) && !window_.blocked_close_by({x, 1}))
            return {down, {x, 0}};
        return corrects_corners() ? CornerCorrector(cursor_, inputs_).past_edge(x) : Stride{};
    }

    PIXHIT_COLD bool will_round_edge(int x) const {
        return static_cast<bool>(CornerCorrector(cursor_, inputs_).past_edge(x));
    }

    // Steep ground turns it aside.
    Stride fall() const {
        if (stance().on_floor) return {};
        const Pixels aside{stance().slide, 0};
        return {aside, aside.x != 0 && window_.supported(aside) ? Pixels{} : down};
    }

    // So does a slanted ceiling, if just one side is free.
    PIXHIT_NOINLINE Stride rise() const {
        if (!window_.blocked_close_by(up)) return {up};
        const bool left_is_free = !window_.blocked_close_by({-1, 0}), right_is_free = !window_.blocked_close_by({1, 0});
        const Pixels aside{left_is_free ? -1 : 1, 0};
        if (left_is_free != right_is_free && !window_.blocked_close_by(aside + up)) return {aside, up};
        return corrects_corners() ? CornerCorrector(cursor_, inputs_).round_ceiling() : Stride{};
    }

    // Steps into a gap that it would otherwise fall past.
    PIXHIT_COLD bool enters_gap() {
        if (!CornerCorrector(cursor_, inputs_).is_falling_past_gap()) return false;
        cursor_.take({{sign(inputs_.motion.x), 0}});
        return true;
    }

    Cursor& cursor_;
    const Window& window_;
    const MoveInputs& inputs_;
};

} // namespace pixhit::detail
