#pragma once
// The rules of bounce(). A body flies until it meets a surface. If it meets it hard, it rebounds and flies on. If
// softly, it keeps the part of its velocity that lies along the surface, and follows the pixels at that speed.
// Velocities are in subpixels a frame.

#include <pixhit/world/bounce.hpp>
#include <pixhit/world/mover/rules/wall_slide.hpp>

namespace pixhit::detail {

struct Impact {
    Target target;
    Pixels normal;
    Subpixels velocity; // the part that went into the surface
};

class Bouncer {
public:
    // `velocity` is that from before this frame's gravity.
    Bouncer(Cursor& cursor, Subpixels velocity, Subpixels gravity, const BounceSettings& settings)
        : cursor_(cursor), start_velocity_(velocity), velocity_(limited(velocity + gravity)), gravity_(gravity),
          settings_(settings) {}

    Subpixels velocity() const { return velocity_; }
    bool is_at_rest() const { return has_touched_ && velocity_ == Subpixels{}; }
    const std::optional<Impact>& hardest() const { return hardest_; }

    PIXHIT_NOINLINE Unspent run(Subpixels remainder) {
        constexpr int most_contacts = 16; // in a frame; only a fast body in a tight spot has more
        carry_ = remainder;
        const Subpixels start = exact_offset();
        std::optional<Pixels> contact = pressed(velocity_);
        if (!contact) contact = pressed(gravity_);
        for (int count = 0; count < most_contacts && (contact || time_ > 0); ++count)
            contact = contact ? meet(*contact) : fly();
        if (is_at_rest()) carry_ = {};
        if (has_touched_ || has_grazed_) limit_energy(exact_offset() - start);
        return {{}, carry_};
    }

private:
    Subpixels exact_offset() const { return in_subpixels(cursor_.window().travelled()) + carry_; }

    static Subpixels limited(Subpixels v) {
        constexpr std::int64_t most = limits::move * Motion::one;
        return {clamped(v.x, -most, most), clamped(v.y, -most, most)};
    }
    static Subpixels scaled(Subpixels v, std::int64_t numerator, std::int64_t denominator) {
        return {v.x * numerator / denominator, v.y * numerator / denominator};
    }

    // The axes on which `v` points at something, if the body is also going into that surface or has no way on.
    std::optional<Pixels> pressed(Subpixels v) const {
        const auto presses = [&](Pixels way) { return way != Pixels{} && !cursor_.can_step(way); };
        const Pixels step{presses({sign(v.x), 0}) ? sign(v.x) : 0, presses({0, sign(v.y)}) ? sign(v.y) : 0};
        if (step == Pixels{}) return std::nullopt;
        const bool is_wedged = step == Pixels{sign(velocity_.x), sign(velocity_.y)};
        return is_wedged || inner(velocity_, normal_at(step)) < 0 ? std::optional(step) : std::nullopt;
    }
    // A one-way slope refuses a step to the side too, but its normal is that of a floor.
    Pixels normal_at(Pixels step) const {
        const Window& window = cursor_.window();
        const Pixels solid{window.blocked({step.x, 0}) ? step.x : 0, window.blocked({0, step.y}) ? step.y : 0};
        return solid != Pixels{} ? cursor_.normal(solid) : window.on_one_way({}) ? cursor_.normal(down) : -step;
    }

    // These spend time until the next contact, which they return.
    std::optional<Pixels> fly() {
        const Subpixels total = carry_ + scaled(velocity_, time_, Motion::one);
        const Pixels pixels = whole_pixels(total);
        carry_ = fraction_of(total);
        const std::int64_t time = std::exchange(time_, 0);
        for (Steps steps(cursor_.fly(pixels) ? Pixels{} : pixels); !steps.done(); steps.advance()) {
            if (cursor_.can_step(steps.way())) {
                cursor_.take({steps.way()});
            } else if (const std::optional<Pixels> contact = pressed(velocity_)) {
                const Subpixels left = in_subpixels(steps.left()) + std::exchange(carry_, {});
                time_ = lesser(time, length_of(left) * Motion::one / length_of(velocity_));
                return contact;
            } else {
                has_grazed_ = true; // and drops the pixel
            }
        }
        return std::nullopt;
    }

    std::optional<Pixels> meet(Pixels step) {
        // Among thin twigs, the normal can face away from the very pixels that hold the body.
        const Pixels measured = normal_at(step), normal = inner(velocity_, measured) < 0 ? measured : -step;
        const Subpixels into = scaled(toward(normal, inner(velocity_, normal)), 1, inner(normal, normal)),
                        along = velocity_ - into;
        const std::int64_t speed = length_of(into), rebound = speed * settings_.restitution_percent / 100;
        // The speed that one frame of gravity gives is not a blow, or a body could never lie still.
        const bool is_blow =
            speed > 2 * length_of(gravity_) && speed > settings_.least_rebound_percent * Motion::one / 100;
        const bool rebounds = is_blow && rebound > settings_.least_rebound_percent * Motion::one / 100;
        if (is_blow && (!hardest_ || speed > length_of(hardest_->velocity)))
            hardest_ = Impact{target_at(step), normal, into};

        const std::int64_t sliding = length_of(along),
                           friction = (speed + (rebounds ? rebound : 0)) * settings_.friction_percent / 100;
        velocity_ = sliding > friction ? scaled(along, sliding - friction, sliding) : Subpixels{};
        has_touched_ = true;
        if (!rebounds) return roll(normal);
        velocity_ = velocity_ - scaled(into, settings_.restitution_percent, 100);
        carry_ = {};
        into_ground_ = {};
        return std::nullopt;
    }

    std::optional<Pixels> roll(Pixels normal) {
        const bool is_upright = magnitude(normal.x) > magnitude(normal.y);
        const Pixels along = is_upright ? Pixels{0, sign(velocity_.y)} : Pixels{sign(velocity_.x), 0};
        const Pixels into = is_upright ? Pixels{-sign(normal.x), 0} : Pixels{0, -sign(normal.y)};
        const std::int64_t speed = inner(velocity_, along), time = std::exchange(time_, 0);
        std::int64_t left = inner(carry_, along) + speed * time / Motion::one;
        into_ground_ = into;
        for (; speed > 0; left -= Motion::one) {
            const Stride stride = stride_along(along, into);
            if (!stride) {
                // A second surface in the way may throw it back. If that is all it could do, it is wedged.
                carry_ = {};
                time_ = clamped<std::int64_t>(left * Motion::one / speed, 0, time);
                if (!std::exchange(was_stopped_, true) && speed > 2 * length_of(gravity_) &&
                    inner(velocity_, normal_at(along)) < 0)
                    return along;
                velocity_ = {};
                time_ = 0;
                return std::nullopt;
            }
            if (left < Motion::one) break;
            cursor_.take(stride);
            was_stopped_ = false;
        }
        carry_ = speed > 0 ? toward(along, left) : Subpixels{};
        return std::nullopt;
    }

    // It keeps to a surface that gravity holds it to, and never climbs a step for nothing.
    Stride stride_along(Pixels along, Pixels into) const {
        const int lift = along.x != 0 && !cursor_.window().blocked(along) ? cursor_.footing().lift_in_air(along.x) : 0;
        if (lift > 0) return {{0, -lift}, along}; // onto a one-way slope
        return lift == 0 ? follow_wall(cursor_, along, into, inner(gravity_, into) > 0) : Stride{};
    }

    Target target_at(Pixels step) const {
        std::optional<Target> first;
        for (const Pixels way : {Pixels{0, step.y}, Pixels{step.x, 0}, down}) {
            if (way == Pixels{} || first) continue;
            cursor_.window().for_each_blocker({}, way, [&](const Target& target) { first = first.value_or(target); });
        }
        return first.value_or(Target{});
    }

    // A frame's gravity is added whole, though a bounce may turn the body round early in it. So its speed is capped by
    // what its fall has earned: v^2 <= v0^2 + 2 g . d. The stairs of a slope lag its true line by up to a pixel. A
    // rolling body borrows that by sinking its remainder, which the next frame's fall then repays.
    void limit_energy(Subpixels moved) {
        constexpr std::int64_t unit = 16; // so that the squares cannot overflow
        const auto coarse = [](Subpixels v) { return scaled(v, 1, unit); };
        const auto product = [](Subpixels a, Subpixels b) { return a.x * b.x + a.y * b.y; };
        const Subpixels gravity = coarse(gravity_), before = coarse(start_velocity_), after = coarse(velocity_);
        std::int64_t allowed = product(before, before) + 2 * product(gravity, coarse(moved));
        if (const std::int64_t pull = inner(gravity, into_ground_); pull > 0 && product(after, after) > allowed) {
            const std::int64_t sunk =
                lesser(ceil_div(product(after, after) - allowed, 2 * pull), Motion::one / unit - 1);
            carry_ = carry_ + toward(into_ground_, sunk * unit);
            allowed += 2 * pull * sunk;
        }
        if (product(after, after) <= allowed) return;
        const auto speed =
            static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(greater<std::int64_t>(allowed, 0))));
        velocity_ = scaled(velocity_, speed, length_of(after) + 1);
        has_touched_ = false; // it may be at the top of a hop, and not at rest
    }

    Cursor& cursor_;
    Subpixels start_velocity_, velocity_, gravity_;
    const BounceSettings& settings_;
    Pixels into_ground_;              // if it rolled last
    Subpixels carry_;                 // progress of under a pixel
    std::int64_t time_ = Motion::one; // the share of the frame that is left
    bool has_touched_ = false, has_grazed_ = false, was_stopped_ = false;
    std::optional<Impact> hardest_;
};

} // namespace pixhit::detail
