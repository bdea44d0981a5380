#pragma once
// The first half of a move: works out the body's own way while all else stands still. It changes nothing in the scene.

#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/report.hpp>
#include <pixhit/world/mover/scratch.hpp>
#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

struct Plan {
    Point recovery;               // the way out, if the body was buried
    std::span<const Vec2i> trail; // straight legs, from where the recovery ends
    Vec2i remainder;              // in raw Motion units
};

// It fills in the result as it goes.
class Planner {
public:
    Planner(const ObstacleSet& obstacles, BlockedWindow& window, const MoveInputs& inputs, List<Vec2i>& trail,
            MoveResult& result)
        : obstacles_(obstacles), inputs_(inputs), trail_(trail), result_(result),
          space_(obstacles, window, widen(inputs.from), sign(inputs.motion.raw_x())),
          walker_(space_, inputs, trail, result) {}

    // `must_sink` makes it go down a pixel at the least.
    Plan plan(bool must_sink) {
        Plan plan{{}, {}, inputs_.remainder};
        result_.position = inputs_.from;
        if (space_.blocked({}) && !dig_out(plan)) return plan;

        const Point total = widen(inputs_.remainder) + Point{inputs_.motion.raw_x(), inputs_.motion.raw_y()};
        Point pixels{total.x / Motion::one, total.y / Motion::one};
        if (must_sink && pixels.y == 0) pixels.y = 1;
        trail_.clear();
        const Point refused = walker_.walk(pixels);

        // A blocked axis loses its fraction of a pixel too.
        const bool stopped = inputs_.settings.mode == MoveMode::stop && refused != Point{};
        const Point fraction{total.x % Motion::one, total.y % Motion::one};
        const Point lost{stopped || refused.x != 0 ? fraction.x : 0, stopped || refused.y != 0 ? fraction.y : 0};
        result_.remaining = Motion::from_raw(refused.x * Motion::one + lost.x, refused.y * Motion::one + lost.y);
        result_.position = narrow(space_.position());
        plan.trail = trail_.view();
        plan.remainder = narrow(fraction - lost);
        return plan;
    }

    // For when the commit has moved other bodies, or has ended short of the plan.
    void look_again(Point position) {
        obstacles_.forget_bodies();
        space_.jump_to(position);
        walker_.arrive();
        result_.position = narrow(position);
    }

    void report() {
        if (!space_.blocked({})) report_surroundings(space_, walker_.footing(), walker_.contacts(), inputs_, result_);
    }

private:
    bool dig_out(Plan& plan) {
        const std::optional<Point> out = recover(obstacles_, space_.position(), inputs_.settings.recovery_distance,
                                                 inputs_.motion.raw_x() > 0 ? 1 : -1);
        if (out) {
            plan.recovery = *out;
            look_again(space_.position() + *out);
        } else {
            result_.stuck = true;
            result_.remaining = inputs_.motion;
        }
        return out.has_value();
    }

    const ObstacleSet& obstacles_;
    const MoveInputs& inputs_;
    List<Vec2i>& trail_;
    MoveResult& result_;
    FreeSpace space_;
    Walker walker_;
};

} // namespace pixhit::detail
