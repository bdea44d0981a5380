#pragma once
// Fills in what a body rests against at the end of a move.

#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

// Of two opposite sides: the one that is a wall; or, if both are, the way that the body was going.
constexpr int wall_among(bool negative, bool positive, std::int64_t going) {
    return negative && positive ? sign(going) : static_cast<int>(positive) - static_cast<int>(negative);
}

PIXHIT_INLINE void report_surroundings(Walker& walker, MoveMode mode, const Motion& motion, bool normals,
                                       MoveResult& result) {
    const Vicinity& around = walker.around();
    const Stance& stance = walker.stance();
    const bool below = stance.supported, above = stance.next.block(up), has_up = mode != MoveMode::top_down;
    result.on_floor = has_up && stance.on_floor;
    result.on_steep = has_up && below && !stance.on_floor;
    result.on_ceiling = has_up && above;
    bool left = stance.next.block({-1, 0}), right = stance.next.block({1, 0});
    if (mode == MoveMode::platformer && stance.on_floor) {
        left = walker.lift_toward(-1) == Spot::stopped;
        right = walker.lift_toward(1) == Spot::stopped;
    }
    result.on_wall = left || right || (!has_up && (above || below));
    result.wall_side = wall_among(left, right, motion.raw_x());

    if (below) {
        walker.touch(down);
        if (const BodyId body = walker.body_below(); body && has_up) {
            const Vec2i last = around.scene().bodies[body.index].last_motion;
            result.floor_body = body;
            result.floor_motion = Motion::from_raw(last.x, last.y);
        }
    }
    if (above) walker.touch(up);
    if (left && stance.next.block({-1, 0})) walker.touch({-1, 0});
    if (right && stance.next.block({1, 0})) walker.touch({1, 0});

    if (!normals || !(below || above || left || right)) return;
    if (below && has_up) walker.find_normal({0, 1}, result.floor_normal);
    if (result.on_ceiling) walker.find_normal({0, -1}, result.ceiling_normal);
    const Vec2i wall{result.wall_side, has_up ? 0 : wall_among(above, below, motion.raw_y())};
    if (wall != Vec2i{}) walker.find_normal(wall, result.wall_normal);
}

} // namespace pixhit::detail
