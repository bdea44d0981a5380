#pragma once
// The rules of bounce(). A body flies until it meets a surface. If it meets it hard, it rebounds and flies on. If
// softly, it keeps the part of its velocity that lies along the surface, and follows the pixels at that speed.
//
// Velocities are in subpixels a frame, and relative to the world; but each contact is worked out relative to its
// surface.

#include <pixhit/world/bounce.hpp>
#include <pixhit/world/mover/rules/drift.hpp>
#include <pixhit/world/mover/rules/rolling.hpp>

namespace pixhit::detail {

struct Impact {
    Target target;
    Pixels normal;
    Subpixels velocity; // the part that went into the surface
};

class Bouncer {
public:
    // `velocity` is that from before this frame's gravity.
    Bouncer(Cursor& cursor, const Surfaces& surfaces, Subpixels velocity, Subpixels gravity,
            const BounceSettings& settings)
        : cursor_(cursor), surfaces_(surfaces), start_velocity_(velocity), gravity_(gravity), settings_(settings) {}

    Subpixels velocity() const { return velocity_; }
    bool is_at_rest() const { return is_at_rest_; }
    const std::optional<Impact>& hardest() const { return hardest_; }

    PIXHIT_NOINLINE Unspent run(Subpixels remainder, const std::optional<Displacement>& moved) {
        constexpr int most_contacts = 16; // in a frame; only a fast body in a tight spot has more
        carry_ = remainder;
        const bool may_drift = moved || surfaces_.may_move(); // what pushed it may be gone
        if (may_drift) drift_.start(cursor_, surfaces_, start_velocity_, moved);
        if (start_velocity_ == Subpixels{} && gravity_.y > 0) start_velocity_ = drift_.lift_velocity();
        start_ = exact_offset();
        launch(start_velocity_ + ballistics::scaled(gravity_, 1, 2));
        velocity_ = ballistics::limited(start_velocity_ + gravity_); // the same, without the rounding

        std::optional<Pixels> contact = may_drift ? struck() : std::nullopt;
        if (!contact) contact = pressed(travel());
        if (!contact) contact = pressed(gravity_);
        for (int count = 0; count < most_contacts && (contact || time_ > 0); ++count)
            contact = contact ? meet(*contact) : fly();
        velocity_ =
            ballistics::limited(velocity_ + ballistics::scaled(gravity_, arc_.time - Motion::one, 2 * Motion::one));

        const bool has_stopped = drift_.has_touched() && drift_.is_steady() && velocity_ == drift_.ground();
        if (has_stopped) carry_ = {};
        is_at_rest_ = has_stopped && start_velocity_ == drift_.ground() && will_stay();
        if ((drift_.has_touched() || has_grazed_) && drift_.is_steady() && !has_stopped) limit_energy();
        // A rider that has stopped gets none, so that it stays with its lift however that speeds up or turns back.
        if (has_stopped && drift_.rides() && gravity_.y > 0 && cursor_.stance().supported) velocity_ = {};
        return {{}, carry_};
    }

private:
    // The start of a flight.
    struct Arc {
        Subpixels offset, true_velocity;
        std::int64_t time = Motion::one; // that was left
    };

    Subpixels exact_offset() const { return in_subpixels(cursor_.window().travelled()) + carry_; }
    Subpixels travel() const { return ballistics::limited(velocity_ - drift_.now()); }
    Subpixels relative_to(const SurfaceMotion& surface) const {
        return ballistics::limited(velocity_ - surface.velocity);
    }
    bool goes_into(Pixels step) const { return inner(relative_to(surfaces_.motion(step)), surfaces_.normal(step)) < 0; }

    // For a body that began and ended the frame without speed on its ground.
    bool will_stay() const {
        // A frame that changes nothing will be repeated.
        if (drift_.carried() == drift_.ground()) return exact_offset() == start_;
        // Only what is underfoot carries a body. Gravity may hold it to something else, which it has to follow.
        return !cursor_.stance().supported && pressed_axes(gravity_) != Pixels{};
    }

    // It flies straight, at its mean velocity over the time that is left.
    void launch(Subpixels true_velocity) {
        arc_ = {exact_offset(), true_velocity, time_};
        velocity_ = ballistics::limited(true_velocity + ballistics::scaled(gravity_, time_, 2 * Motion::one));
    }

    // The side on which a moving surface closes on the body fastest, whichever way that is going itself.
    PIXHIT_NOINLINE std::optional<Pixels> struck() const {
        std::optional<Pixels> side;
        std::int64_t fastest = 0;
        const int ahead = velocity_.x < 0 ? -1 : 1; // so that ties are alike in a mirror
        for (const Pixels way : {down, up, Pixels{ahead, 0}, Pixels{-ahead, 0}}) {
            if (cursor_.can_step(way)) continue;
            const SurfaceMotion surface = surfaces_.motion(way);
            const Subpixels relative = relative_to(surface);
            if ((surface.velocity == Subpixels{} && drift_.now() == Subpixels{}) || inner(relative, way) <= 0) continue;
            const Pixels normal = surfaces_.normal(way);
            const std::int64_t speed = length_of(ballistics::part_along(relative, normal));
            if (inner(relative, normal) >= 0 || speed <= fastest) continue;
            side = way;
            fastest = speed;
        }
        return side;
    }

    // The axes on which `v` points at something.
    Pixels pressed_axes(Subpixels v) const {
        const auto presses = [&](Pixels way) { return way != Pixels{} && !cursor_.can_step(way); };
        return {presses({sign(v.x), 0}) ? sign(v.x) : 0, presses({0, sign(v.y)}) ? sign(v.y) : 0};
    }
    // The same, if the body is also going into that surface or has no way on.
    std::optional<Pixels> pressed(Subpixels v) const {
        const Pixels step = pressed_axes(v);
        if (step == Pixels{}) return std::nullopt;
        const Subpixels relative = relative_to(surfaces_.motion(step));
        const bool is_wedged = step == Pixels{sign(relative.x), sign(relative.y)};
        return is_wedged || inner(relative, surfaces_.normal(step)) < 0 ? std::optional(step) : std::nullopt;
    }

    // These spend time until the next contact, which they return.
    std::optional<Pixels> fly() {
        const Subpixels way = travel(), total = carry_ + ballistics::scaled(way, time_, Motion::one);
        const Pixels pixels = whole_pixels(total);
        carry_ = fraction_of(total);
        const std::int64_t time = std::exchange(time_, 0);
        for (Steps steps(cursor_.fly(pixels) ? Pixels{} : pixels); !steps.done(); steps.advance()) {
            if (cursor_.can_step(steps.way())) {
                cursor_.take({steps.way()});
            } else if (const std::optional<Pixels> contact = pressed(way)) {
                const Subpixels left = in_subpixels(steps.left()) + std::exchange(carry_, {});
                time_ = lesser(time, length_of(left) * Motion::one / length_of(way));
                return contact;
            } else {
                has_grazed_ = true; // and drops the pixel
            }
        }
        // A still surface can wait for the next frame, but one that moves may be gone by then.
        const std::optional<Pixels> contact = surfaces_.may_move() && time > 0 ? pressed(way) : std::nullopt;
        return contact && surfaces_.motion(*contact).velocity != Subpixels{} ? contact : std::nullopt;
    }

    std::optional<Pixels> meet(Pixels step) {
        using namespace ballistics;
        const SurfaceMotion surface = surfaces_.motion(step);
        const Subpixels relative = relative_to(surface);
        const Pixels normal = normal_for(step, relative);
        const Subpixels into = part_along(relative, normal);
        const std::int64_t speed = length_of(into), least = settings_.least_rebound_percent * Motion::one / 100;
        drift_.meet(surface, normal);
        // The speed that one frame of gravity gives is not a blow, or a body could never lie still.
        if (speed > 2 * length_of(gravity_) && speed > least) {
            if (!hardest_ || speed > length_of(hardest_->velocity))
                hardest_ = Impact{surfaces_.target(step), normal, into};
            if (rebound(surface.velocity, normal, least)) return std::nullopt;
        }
        velocity_ = surface.velocity + slowed(relative - into, speed * settings_.friction_percent / 100);
        return roll(normal);
    }

    Pixels normal_for(Pixels step, Subpixels relative) const {
        using ballistics::product;
        // Slow is what a fall of two pixels would give, on top of this frame's gravity.
        const Subpixels own = ballistics::limited(relative - gravity_);
        const bool is_slow = product(own, own) < product({length_of(gravity_), 0}, {4 * Motion::one, 0});
        // Slanted gravity may hold it on two sides. It must feel both, or its normal would change as it set off.
        const Pixels held = is_slow ? pressed_axes(gravity_) : Pixels{};
        const Pixels both{step.x != 0 ? step.x : held.x, step.y != 0 ? step.y : held.y};
        if (inner(step, held) > 0 && inner(relative, both) > 0) step = both;
        Pixels normal = surfaces_.normal(step);
        if (is_slow) normal = normal_for_slow_roll(cursor_, step, normal, gravity_);
        // Among thin twigs, the normal can face away from the very pixels that hold the body.
        return inner(relative, normal) < 0 ? normal : -step;
    }

    // It uses the true velocity at the contact: with the mean, each bounce would gain or lose some height. Returns
    // false if the rebound would be too slow.
    bool rebound(Subpixels surface, Pixels normal, std::int64_t least) {
        using namespace ballistics;
        const Subpixels relative =
            limited(arc_.true_velocity + scaled(gravity_, arc_.time - time_, Motion::one) - surface);
        const Subpixels into = part_along(relative, normal);
        // The time of a contact is only known to a pixel's worth, but the fall to a still surface is exact.
        const Subpixels fall = in_subpixels(cursor_.window().travelled()) - arc_.offset;
        const std::int64_t speed = surface == Subpixels{} && drift_.now() == Subpixels{}
                                       ? speed_after(arc_.true_velocity, gravity_, fall, normal)
                                       : length_of(into);
        const std::int64_t back = speed * settings_.restitution_percent / 100;
        const Subpixels away = scaled(toward(normal, back), 256, length_of(toward(normal, 256)));
        if (back <= least || inner(away + scaled(gravity_, time_, 2 * Motion::one), normal) <= 0) return false;
        carry_ = {};
        into_ground_ = {};
        launch(surface + away + slowed(relative - into, (speed + back) * settings_.friction_percent / 100));
        return true;
    }

    std::optional<Pixels> roll(Pixels normal) {
        const Subpixels way = travel();
        const auto [along, into] = roll_axes(normal, way);
        const std::int64_t speed = inner(way, along), time = std::exchange(time_, 0);
        std::int64_t left = inner(carry_, along) + speed * time / Motion::one;
        into_ground_ = into;
        arc_ = {};
        for (; speed > 0; left -= Motion::one) {
            const Stride stride = roll_stride(cursor_, {along, into}, gravity_);
            if (!stride || !can_afford(stride)) {
                // A second surface in the way may throw it back. If that is all it could do, it is wedged.
                carry_ = {};
                time_ = clamped<std::int64_t>(left * Motion::one / speed, 0, time);
                arc_ = {exact_offset(), velocity_};
                if (!stride && !std::exchange(was_stopped_, true) && speed > 2 * length_of(gravity_) &&
                    goes_into(along))
                    return along;
                velocity_ = drift_.now();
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

    // What it would have there had it lost none, relative to the ground. That means nothing unless that is steady.
    std::int64_t energy_at(Subpixels offset) const {
        using namespace ballistics;
        return energy_of(limited(start_velocity_ - drift_.ground()), gravity_) +
               2 * product(gravity_, limited(offset - start_ + drift_.carried() - drift_.ground()));
    }
    // A climb on borrowed energy would let it rock in a hollow for ever.
    bool can_afford(const Stride& stride) const {
        return inner(gravity_, stride.offset()) >= 0 || !drift_.is_steady() ||
               energy_at(in_subpixels(cursor_.window().travelled() + stride.offset())) >= 0;
    }

    // Pixels are not the true surface, so its speed is capped by what its fall has earned. The stairs of a slope lag
    // its true line by up to a pixel. A rolling body borrows that by sinking its remainder, which the next frame's fall
    // then repays.
    void limit_energy() {
        using namespace ballistics;
        const Subpixels after = limited(velocity_ - drift_.ground());
        const std::int64_t energy = energy_of(after, gravity_), pull = inner(gravity_, into_ground_) / coarse;
        std::int64_t allowed = energy_at(exact_offset());
        if (pull > 0 && energy > allowed) {
            const std::int64_t sunk = lesser(ceil_div(energy - allowed, 2 * pull), Motion::one / coarse - 1);
            carry_ = carry_ + toward(into_ground_, sunk * coarse);
            allowed += 2 * pull * sunk;
        }
        if (energy <= allowed) return;
        velocity_ = limited(drift_.ground() + with_energy(after, gravity_, allowed));
        // One that has nothing left to roll with stops. In debt, it would creep on without end.
        if (pull > 0 && 8 * length_of(limited(velocity_ - drift_.ground())) < length_of(gravity_)) {
            velocity_ = drift_.ground();
            carry_ = {};
        }
    }

    Cursor& cursor_;
    const Surfaces& surfaces_;
    Subpixels start_velocity_, velocity_, gravity_;
    const BounceSettings& settings_;
    Drift drift_;
    Arc arc_;
    Pixels into_ground_;              // if it rolled last
    Subpixels start_, carry_;         // progress of under a pixel, at the start and now
    std::int64_t time_ = Motion::one; // the share of the frame that is left
    bool has_grazed_ = false, was_stopped_ = false, is_at_rest_ = false;
    std::optional<Impact> hardest_;
};

} // namespace pixhit::detail
