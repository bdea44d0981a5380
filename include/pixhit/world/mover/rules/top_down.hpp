#pragma once
// The rules of `top_down` mode. A body goes straight while it can. At a flat wall each axis goes on by itself, and at a
// slanted one it slides.

#include <pixhit/world/mover/rules/wall_slide.hpp>

namespace pixhit::detail {

class TopDown {
public:
    TopDown(Cursor& cursor, const MoveInputs& inputs)
        : cursor_(cursor), motion_(inputs.motion), slider_(cursor, motion_),
          corner_reach_(greater(inputs.settings.step_height, 1)) {}

    PIXHIT_NOINLINE Unspent walk(Subpixels total) {
        if (cursor_.fly(whole_pixels(total))) return {{}, fraction_of(total)};
        carry_ = total - motion_;
        budget_ = taxicab(motion_);
        for (;;) {
            const std::optional<WallSlide> slide = go_straight();
            if (!slide)
                return settle(refused_, carry_,
                              [&](Pixels way) { return !cursor_.can_step(way) && !round_corner(way); });
            cursor_.touch(slider_.pressed(motion_).x != 0 ? Pixels{sign(motion_.x), 0} : Pixels{0, sign(motion_.y)});
            if (!slide->stride) return {in_subpixels(refused_) + unspent(), {}};
            if (!spend_on(*slide)) return {in_subpixels(refused_), carry_};
        }
    }

private:
    static std::int64_t taxicab(Subpixels v) { return magnitude(v.x) + magnitude(v.y); }
    Subpixels unspent() const {
        const std::int64_t whole = greater<std::int64_t>(taxicab(motion_), 1);
        return {motion_.x * budget_ / whole, motion_.y * budget_ / whole};
    }

    // Until the motion is spent, or meets a slanted wall. A step may be taken early to pass a corner: then it is
    // `owed`.
    std::optional<WallSlide> go_straight() {
        const Subpixels total = carry_ + unspent();
        Subpixels fraction = fraction_of(total);
        Pixels owed;
        bool is_clear = false;
        for (Steps steps(whole_pixels(total));; steps.advance()) {
            const Pixels pixels = steps.left() - owed;
            const Subpixels rest = in_subpixels(pixels) + fraction;
            if (rest != total) {
                carry_ = {};
                budget_ = share_left(rest);
            }
            if (const Pixels pressed = is_clear ? Pixels{} : slider_.pressed(rest); pressed != Pixels{}) {
                const std::optional<WallSlide> slide = slider_.find(pressed);
                is_clear = slide && (pressed.x == 0 || pixels.x != 0) && (pressed.y == 0 || pixels.y != 0) &&
                           grazes(steps, owed);
                if (slide && !is_clear) return slide;
            }
            if (steps.done()) break;
            const Pixels way = steps.way(), other = other_axis(pixels, way);
            if (inner(owed, way) > 0) {
                owed = owed - way;
            } else if (cursor_.can_step(way)) {
                cursor_.take({way});
            } else if (can_swap({}, way, other)) {
                cursor_.take({other, way});
                owed = owed + other;
            } else if (const Stride aside = round_corner(way)) {
                // The pixel aside counts toward the other axis, or corners would speed a body up.
                cursor_.take(aside);
                if (aside.offset() == other) owed = owed + other;
                (way.x != 0 ? fraction.y : fraction.x) = 0;
            } else {
                cursor_.touch(way);
                refused_ = refused_ + way;
            }
        }
        carry_ = fraction;
        return std::nullopt;
    }

    // The longer axis tells best how much of the motion is left.
    std::int64_t share_left(Subpixels rest) const {
        const Pixels longer =
            magnitude(motion_.x) >= magnitude(motion_.y) ? Pixels{sign(motion_.x), 0} : Pixels{0, sign(motion_.y)};
        const std::int64_t whole = greater<std::int64_t>(inner(motion_, longer), 1);
        return clamped<std::int64_t>(inner(rest, longer), 0, whole) * taxicab(motion_) / whole;
    }

    static Pixels other_axis(Pixels pixels, Pixels way) {
        return way.x != 0 ? Pixels{0, sign(pixels.y)} : Pixels{sign(pixels.x), 0};
    }

    bool can_swap(Pixels from, Pixels way, Pixels other) const {
        return other != Pixels{} && cursor_.window().blocked(from + way) && cursor_.window().can_step(from, other) &&
               cursor_.window().can_step(from + other, way);
    }

    // True if the rest of the straight way is free, though it touches the wall.
    PIXHIT_COLD bool grazes(Steps<Pixels> steps, Pixels owed) const {
        for (Pixels at; !steps.done(); steps.advance()) {
            const Pixels way = steps.way(), other = other_axis(steps.left() - owed, way);
            if (inner(owed, way) > 0) {
                owed = owed - way;
            } else if (cursor_.window().can_step(at, way)) {
                at = at + way;
            } else if (can_swap(at, way, other)) {
                at = at + way + other;
                owed = owed + other;
            } else {
                return false;
            }
        }
        return true;
    }

    // Returns false if the motion runs out short of the step; the progress then waits in the remainder.
    bool spend_on(const WallSlide& slide) {
        const std::int64_t done = greater<std::int64_t>(inner(carry_, slide.along), 0), needed = Motion::one - done;
        const std::int64_t gain = slide.rate * budget_ / taxicab(motion_);
        if (gain < needed) {
            carry_ = toward(slide.along, done + gain);
            return false;
        }
        budget_ -= ceil_div(budget_ * needed, gain);
        carry_ = {};
        cursor_.take(slide.stride);
        return true;
    }

    // How far to one side the wall ends; more than the reach if it does not.
    int opening(Pixels way, Pixels aside) const {
        Pixels p;
        for (int distance = 1; distance <= corner_reach_ && cursor_.window().can_step(p, aside); ++distance) {
            p = p + aside;
            if (cursor_.window().can_step(p, way)) return distance;
        }
        return INT_MAX;
    }

    // A pixel toward the nearer end of the wall, if that is close and the motion does not lead away from it.
    PIXHIT_COLD Stride round_corner(Pixels way) {
        const Pixels across{magnitude(way.y), magnitude(way.x)};
        const int positive = opening(way, across), negative = opening(way, -across);
        const Pixels aside = positive < negative ? across : -across;
        if (positive == negative || inner(motion_, aside) < 0 || !cursor_.can_step(aside)) return {};
        return slider_.leads_back(aside) ? Stride{} : Stride{aside};
    }

    Cursor& cursor_;
    Subpixels motion_;
    WallSlider slider_;
    int corner_reach_;
    Subpixels carry_;         // progress of under a pixel
    std::int64_t budget_ = 0; // |x| + |y| of the motion that is yet to be spent
    Pixels refused_;
};

} // namespace pixhit::detail
