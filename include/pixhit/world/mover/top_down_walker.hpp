#pragma once
// The rules of `top_down` mode. A body goes straight while it can. At a flat wall each axis goes on by itself, and at a
// slanted one it slides.

#include <pixhit/world/mover/wall_slide.hpp>

namespace pixhit::detail {

class TopDownWalker {
public:
    TopDownWalker(Cursor& cursor, const MoveInputs& inputs)
        : cursor_(cursor), motion_(inputs.motion), slider_(cursor, motion_),
          corner_reach_(greater(inputs.settings.step_height, 1)) {}

    PIXHIT_NOINLINE Unspent walk(Point total) {
        if (cursor_.fly(whole_pixels(total))) return {{}, fraction_of(total)};
        carry_ = total - motion_;
        budget_ = taxicab(motion_);
        for (;;) {
            const std::optional<WallSlide> slide = go_straight();
            if (!slide)
                return settle(refused_, carry_,
                              [&](Point way) { return !cursor_.can_step(way) && !round_corner(way); });
            cursor_.contacts.touch(
                widen(slider_.pressed(motion_).x != 0 ? Vec2i{sign(motion_.x), 0} : Vec2i{0, sign(motion_.y)}));
            if (!slide->step) return {raw_units(refused_) + unspent(), {}};
            if (!spend_on(*slide)) return {raw_units(refused_), carry_};
        }
    }

private:
    static std::int64_t taxicab(Point v) { return magnitude(v.x) + magnitude(v.y); }
    Point unspent() const {
        const std::int64_t whole = greater<std::int64_t>(taxicab(motion_), 1);
        return {motion_.x * budget_ / whole, motion_.y * budget_ / whole};
    }

    // Until the motion is spent, or meets a slanted wall. A step may be taken early to pass a corner: then it is
    // `owed`.
    std::optional<WallSlide> go_straight() {
        const Point total = carry_ + unspent();
        Point fraction = fraction_of(total), owed;
        bool is_clear = false;
        for (Steps steps(whole_pixels(total));; steps.advance()) {
            const Point pixels = steps.left() - owed, rest = raw_units(pixels) + fraction;
            if (rest != total) {
                carry_ = {};
                budget_ = share_left(rest);
            }
            if (const Vec2i pressed = is_clear ? Vec2i{} : slider_.pressed(rest); pressed != Vec2i{}) {
                const std::optional<WallSlide> slide = slider_.find(pressed);
                is_clear = slide && (pressed.x == 0 || pixels.x != 0) && (pressed.y == 0 || pixels.y != 0) &&
                           grazes(steps, owed);
                if (slide && !is_clear) return slide;
            }
            if (steps.done()) break;
            const Point way = steps.way(), other = other_axis(pixels, way);
            if (inner(owed, way) > 0) {
                owed = owed - way;
            } else if (cursor_.can_step(way)) {
                cursor_.take({narrow(way)});
            } else if (can_swap({}, way, other)) {
                cursor_.take({narrow(other), narrow(way)});
                owed = owed + other;
            } else if (const Step aside = round_corner(way)) {
                // The pixel aside counts toward the other axis, or corners would speed a body up.
                cursor_.take(aside);
                if (aside.offset() == other) owed = owed + other;
                (way.x != 0 ? fraction.y : fraction.x) = 0;
            } else {
                cursor_.contacts.touch(way);
                refused_ = refused_ + way;
            }
        }
        carry_ = fraction;
        return std::nullopt;
    }

    // The longer axis tells best how much of the motion is left.
    std::int64_t share_left(Point rest) const {
        const Point longer =
            magnitude(motion_.x) >= magnitude(motion_.y) ? Point{sign(motion_.x), 0} : Point{0, sign(motion_.y)};
        const std::int64_t whole = greater<std::int64_t>(inner(motion_, longer), 1);
        return clamped<std::int64_t>(inner(rest, longer), 0, whole) * taxicab(motion_) / whole;
    }

    static Point other_axis(Point pixels, Point way) {
        return way.x != 0 ? Point{0, sign(pixels.y)} : Point{sign(pixels.x), 0};
    }

    bool can_swap(Point from, Point way, Point other) const {
        return other != Point{} && cursor_.space.blocked(from + way) && cursor_.space.can_step(from, other) &&
               cursor_.space.can_step(from + other, way);
    }

    // True if the rest of the straight way is free, though it touches the wall.
    PIXHIT_COLD bool grazes(Steps steps, Point owed) const {
        for (Point at; !steps.done(); steps.advance()) {
            const Point way = steps.way(), other = other_axis(steps.left() - owed, way);
            if (inner(owed, way) > 0) {
                owed = owed - way;
            } else if (cursor_.space.can_step(at, way)) {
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
            carry_ = {slide.along.x * (done + gain), slide.along.y * (done + gain)};
            return false;
        }
        budget_ -= ceil_div(budget_ * needed, gain);
        carry_ = {};
        cursor_.take(slide.step);
        return true;
    }

    // How far to one side the wall ends; more than the reach if it does not.
    int opening(Point way, Point aside) const {
        Point p;
        for (int distance = 1; distance <= corner_reach_ && cursor_.space.can_step(p, aside); ++distance) {
            p = p + aside;
            if (cursor_.space.can_step(p, way)) return distance;
        }
        return INT_MAX;
    }

    // A pixel toward the nearer end of the wall, if that is close and the motion does not lead away from it.
    PIXHIT_COLD Step round_corner(Point way) const {
        const Point across{magnitude(way.y), magnitude(way.x)};
        const int positive = opening(way, across), negative = opening(way, Point{} - across);
        const Point aside = positive < negative ? across : Point{} - across;
        return positive != negative && inner(motion_, aside) >= 0 && cursor_.can_step(aside) ? Step{narrow(aside)}
                                                                                             : Step{};
    }

    Cursor& cursor_;
    Point motion_;
    WallSlider slider_;
    int corner_reach_;
    Point carry_;             // progress of under a pixel, in raw units
    std::int64_t budget_ = 0; // |x| + |y| of the motion that is yet to be spent
    Point refused_;           // in pixels
};

} // namespace pixhit::detail
