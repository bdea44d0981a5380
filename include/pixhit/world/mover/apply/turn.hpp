#pragma once
// A turn, in steps so small that nothing near the body has more than a pixel to go in each.
//
// A set has no masks between its angles. So instead of turning the mask by the odd fraction, the other body is swung
// back by it, and tested there. Riders are not tested at all: their feet follow the true arc, and are seated at the
// end.

#include <pixhit/mask/rotation_set.hpp>
#include <pixhit/world/mover/apply/shape_change.hpp>

namespace pixhit::detail {

class Turn {
public:
    // Angles are in 1/65536 of a degree.
    Turn(Scene& scene, ApplyScratch& scratch, Nearby& nearby, std::uint32_t index, const RotationSet& masks,
         std::int64_t from, std::int64_t to, MoveResult& result)
        : masks_(masks), from_(from), to_(to), pivot_(scene.bodies[index].position),
          radius_(radius_of(masks[index_at(from)])),
          change_(scene, scratch, nearby, index,
                  box_at(widen(pivot_)).grown(radius_) | scene.bodies[index].stamp().bounds(), result) {}

    void run(FunctionRef<void()> take_shape) {
        // Pushes go from one mask's own angle to the other's, so that they end on the very mask that the body gets.
        const std::int64_t first = angle_of_mask(index_at(from_)), last = angle_of_mask(index_at(to_));
        const std::int64_t steps =
            change_.bystanders().empty() ? 0 : arc_of(greater(magnitude(last - first), magnitude(to_ - from_))) + 1;
        for (std::int64_t step = 1; step <= steps; ++step) {
            const Point swing = direction_for((to_ - from_) * step / steps);
            const std::int64_t angle = first + (last - first) * step / steps;
            const Point swing_back = direction_for(angle_of_mask(index_at(angle)) - angle);
            for (Bystander& other : change_.bystanders()) {
                if (other.place == Bystander::Place::rider) carry(other, swing, step == steps);
                if (other.place == Bystander::Place::clear)
                    push(other, stamp_of(masks_[index_at(angle)].at(pivot_)), swing_back);
            }
        }
        const Bitmask& shape = masks_[index_at(to_)];
        for (const Bystander& other : change_.bystanders()) {
            if (other.place == Bystander::Place::rider)
                change_.seat(other, stamp_of(shape.at(pivot_)),
                             ShapeChange::last_resort + arc_of(full_turn / masks_.size()) + slant_of(other));
        }
        change_.finish(shape, static_cast<std::int32_t>(to_ - from_), {}, take_shape);
    }

private:
    // Not wrapped, like the angles.
    int index_at(std::int64_t angle) const {
        return static_cast<int>(floor_div(angle * masks_.size() + full_turn / 2, full_turn));
    }
    std::int64_t angle_of_mask(int index) const { return floor_div(full_turn * index, masks_.size()); }

    // No pixel of any mask of the set is further from the pivot.
    static std::int64_t radius_of(const Bitmask& mask) {
        const Box box = stamp_of(mask).bounds();
        return length_of(Point{greater(-box.left, box.right), greater(-box.top, box.bottom)}) + 3;
    }
    // In pixels, at the rim: radius * angle * pi / 180.
    std::int64_t arc_of(std::int64_t angle) const { return radius_ * angle / (57 * Motion::one); }
    // How much higher a wide body may sit, because the floor is no longer level under it.
    std::int64_t slant_of(const Bystander& rider) {
        const Box box = change_.body_of(rider).stamp().bounds();
        return greater(box.width(), box.height()) * lesser(magnitude(to_ - from_), quarter_turn / 2) /
               (quarter_turn / 2);
    }

    void carry(Bystander& rider, Point swing, bool is_last) {
        Body& body = change_.body_of(rider);
        const Frame frame = frame_of(body);
        // Only the fraction to the side is kept: the floor sets the height.
        const Subpixels remainder = frame.from_world(body.remainder.motion());
        const Motion feet = rider.feet + frame.to_world(Subpixels{remainder.x, 0});
        const Subpixels total = frame.from_world(turned(feet, swing) - rider.feet);
        for (Steps steps(whole_pixels(total) - rider.carried); !steps.done(); steps.advance()) {
            const Pixels way = steps.way();
            // Other ground may hold it up; anything else that stops it leaves it to be pushed like the rest.
            if (!(way == up ? change_.push(rider, way) : change_.carry(rider, way)) && way != down) {
                rider.place = Bystander::Place::clear;
                return;
            }
        }
        rider.carried = whole_pixels(total);
        if (!is_last) return;
        change_.journal().note(rider.body);
        body.remainder = StoredMotion(frame.to_world(Subpixels{fraction_of(total).x, remainder.y}));
    }

    void push(Bystander& other, const Stamp& mask, Point swing_back) {
        const Body& body = change_.body_of(other);
        const Box box = body.stamp().bounds().moved(Point{} - widen(pivot_));
        const Motion middle =
            Motion::from_raw((box.left + box.right) * Motion::one / 2, (box.top + box.bottom) * Motion::one / 2);
        const auto swung = [&](Point offset) {
            const Motion shift = turned(middle + narrow(offset), swing_back) - middle;
            const auto rounded = [](std::int64_t raw) { return (raw + sign(raw) * Motion::one / 2) / Motion::one; };
            return body.stamp().moved({rounded(shift.raw_x()), rounded(shift.raw_y())});
        };
        const std::optional<Point> pixel =
            touches(swung({}), mask) ? first_shared_pixel(swung({}), mask) : std::nullopt;
        if (!pixel) return;
        // It never goes back through the body, against the way that the part which hit it is going.
        const Point arm = *pixel - widen(pivot_), heading = to_ > from_ ? Point{-arm.y, arm.x} : Point{arm.y, -arm.x};
        const auto is_goal = [&](Point offset) {
            const bool goes_back =
                inner(offset, offset) > 4 && 2 * inner(offset, heading) < -length_of(offset) * length_of(heading);
            if (change_.body().one_way)
                return inner(offset, offset) <= 4 && OneWayPixels(mask, frame_of(body)).hold_up(swung(offset));
            return !goes_back && !touches(swung(offset), mask);
        };
        if (!change_.expel(other, ShapeChange::last_resort, is_goal)) change_.give_up(other);
    }

    const RotationSet& masks_;
    std::int64_t from_, to_;
    Vec2i pivot_;
    std::int64_t radius_;
    ShapeChange change_;
};

} // namespace pixhit::detail
