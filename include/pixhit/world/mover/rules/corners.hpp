#pragma once
// Corner correction: the small shifts that let a body in the air go on past a corner that it has only clipped.

#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

class CornerCorrector {
public:
    CornerCorrector(const Cursor& cursor, const MoveInputs& inputs)
        : cursor_(cursor), window_(cursor.window()), reach_(inputs.settings.corner_correction), motion_(inputs.motion) {
    }

    // For a jump that is blocked: aside, by the shorter way, or on a tie the way that it is going.
    PIXHIT_COLD Stride round_ceiling() const {
        const int left = shift_to_clear({-1, 0}, up), right = shift_to_clear({1, 0}, up);
        const int side = left != right ? (left < right ? -1 : 1) : sign(motion_.x), shift = lesser(left, right);
        return side != 0 && shift <= reach_ ? Stride{{side * shift, 0}, up} : Stride{};
    }

    // For a step to the side that is blocked: up onto a ledge, or down under a lip.
    PIXHIT_COLD Stride past_edge(int way) const {
        if (cursor_.stance().supported || !window_.blocked({way, 0})) return {};
        if (const int lift = cursor_.footing().lift_over_corner(way, reach_); lift != Footing::wall)
            return {up * lift, {way, 0}};
        const int drop = shift_to_clear(down, {way, 0});
        return motion_.y >= 0 && drop <= reach_ ? Stride{down * drop, {way, 0}} : Stride{};
    }

    // True if it presses toward a gap that it fits here, and one more pixel of its fall would miss.
    PIXHIT_COLD bool is_falling_past_gap() const {
        const int way = sign(motion_.x);
        if (way == 0 || cursor_.stance().supported || !window_.blocked({way, 1}) || !cursor_.can_step({way, 0}))
            return false;
        return window_.free_upward({way, -1}, reach_ + 1) <= reach_ &&
               cursor_.footing().slopes().is_floor({way, 0}, way);
    }

private:
    // How far it must go `aside` to be able to go on. It must then have a clear run, or a slanted surface would count
    // as a row of corners and shoot it along.
    int shift_to_clear(Pixels aside, Pixels ahead) const {
        for (int shift = 1; shift <= reach_ && window_.can_step(aside * (shift - 1), aside); ++shift) {
            int run = 0;
            while (run < reach_ && !window_.blocked(aside * shift + ahead * (run + 1))) ++run;
            if (run == reach_) return shift;
        }
        return INT_MAX;
    }

    const Cursor& cursor_;
    const Window& window_;
    int reach_;
    Subpixels motion_;
};

} // namespace pixhit::detail
