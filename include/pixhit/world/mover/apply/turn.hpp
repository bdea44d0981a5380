#pragma once
// A turn. The body goes from mask to mask of its set. Those whom it blocks see it turn between them too, in stages so
// small that nothing has more than a pixel to go in each. Riders' feet follow the true arc.

#include <pixhit/mask/rotation_set.hpp>
#include <pixhit/world/mover/apply/morph.hpp>

namespace pixhit::detail {

// Angles are in 1/65536 of a degree, and are not wrapped. They are as the world sees them, so a mirror reverses them.
class Arc {
public:
    // mask_at(index) gives the set's mask, mirrored.
    Arc(const RotationSet& masks, TurnAngles angles, Mirror mirror, FunctionRef<Bitmask(int)> mask_at)
        : count_(masks.size()), angles_(angles), mirror_(mirror), mask_at_(mask_at),
          radius_(radius_of(masks[first_mask()]) + 2) {}

    Bitmask mask(int index) const { return mask_at_(index); }
    Vec2i pivot_of(const Body& body) const { return body.position + mirror_.of({}); }
    std::int64_t angle() const { return seen(angles_.to - angles_.from); }
    int first_mask() const { return static_cast<int>(nearest_of(count_, angles_.from)); }
    int last_mask() const { return static_cast<int>(nearest_of(count_, angles_.to)); }
    std::int64_t angle_between(int index, int next) const {
        return seen(floor_div(full_turn * next, count_) - floor_div(full_turn * index, count_));
    }

    // No pixel of any mask of the set is further from the pivot.
    std::int64_t radius() const { return radius_; }
    // In pixels, at the rim: radius * angle * pi / 180.
    std::int64_t length() const {
        const std::int64_t of_masks = angle_between(first_mask(), last_mask());
        return radius_ * greater(magnitude(angle()), magnitude(of_masks)) / (57 * Motion::one);
    }

private:
    std::int64_t seen(std::int64_t angle) const { return mirror_ ? -angle : angle; }

    int count_;
    TurnAngles angles_;
    Mirror mirror_;
    FunctionRef<Bitmask(int)> mask_at_;
    std::int64_t radius_;
};

class Turn {
public:
    Turn(ShapeChange& change, const Arc& arc) : change_(change), arc_(arc), body_(change.body()) {}

    // Returns false if a mask on the way does not fit.
    bool run() {
        const int first = arc_.first_mask(), last = arc_.last_mask(), way = sign(last - first);
        if (body_.shape != arc_.mask(first) && !morph(change_, arc_.mask(first))) return false;
        change_.find_bystanders(
            box_at(widen(arc_.pivot_of(body_))).grown(arc_.radius() + (body_.blocked_by != 0 ? longest_step : 0)));
        const int gaps = greater(magnitude(last - first), 1);
        stages_in_gap_ = change_.bystanders().empty() ? 0 : arc_.length() / gaps + 1;
        stages_ = stages_in_gap_ * gaps;
        for (int index = first; index != last; index += way) {
            if (!turn_between(index, index + way)) return false;
        }
        while (stage_ < stages_) {
            carry_riders();
            seat_riders();
        }
        return !change_.is_hemmed_in(body_.shape);
    }

private:
    bool turn_between(int index, int next) {
        const Bitmask last_shape = arc_.mask(index), shape = arc_.mask(next);
        if (!change_.make_room_for(shape)) return false;
        const std::int64_t gap = arc_.angle_between(index, next);
        for (std::int64_t stage = 1; stage <= stages_in_gap_; ++stage) {
            carry_riders();
            // Each pose is turned from the nearer mask, so that the last is that very mask.
            const std::int64_t angle = gap * stage / stages_in_gap_;
            const bool is_past_half = 2 * stage > stages_in_gap_;
            const Stamp mask = stamp_of((is_past_half ? shape : last_shape).at(body_.position));
            change_.grow_to({mask, widen(arc_.pivot_of(body_)), is_past_half ? angle - gap : angle});
        }
        if (body_.one_way) push_ahead(change_, shape);
        if (!change_.take(shape)) return false;
        seat_riders();
        if (change_.is_hemmed_in(shape)) return false;
        change_.settle();
        return true;
    }

    // For one stage. Only the way to the side is followed: the floor sets the height.
    void carry_riders() {
        const Point swing = direction_for(arc_.angle() * ++stage_ / stages_);
        for (Bystander& rider : change_.bystanders()) {
            if (!rider.rides || change_.is_inside(rider)) continue;
            Body& body = change_.body_of(rider);
            const Frame frame = frame_of(body);
            const Subpixels remainder = frame.from_world(body.remainder.motion());
            const Motion feet = rider.feet + frame.to_world(Subpixels{remainder.x, 0});
            const Subpixels total = frame.from_world(turned(feet, swing) - rider.feet);
            // If a wall is in its way, it stays behind, and is pushed like the rest.
            for (Steps steps(Pixels{whole_pixels(total).x - rider.carried, 0}); rider.rides && !steps.done();
                 steps.advance())
                rider.rides = change_.step(rider.body, Role::pushed, steps.way());
            rider.carried = whole_pixels(total).x;
            if (!rider.rides || stage_ < stages_) continue;
            change_.journal().note(rider.body);
            body.remainder = frame.fraction_to_world({fraction_of(total).x, remainder.y});
        }
    }

    void seat_riders() {
        constexpr int spare = 8; // for a wide body, whose floor is no longer level under it
        for (const Bystander& rider : change_.bystanders()) {
            if (rider.rides && !change_.is_inside(rider))
                change_.seat(rider, body_.stamp(), 2 * stages_in_gap_ + spare);
        }
    }

    ShapeChange& change_;
    const Arc& arc_;
    const Body& body_;
    std::int64_t stages_in_gap_ = 0, stages_ = 0, stage_ = 0;
};

} // namespace pixhit::detail
