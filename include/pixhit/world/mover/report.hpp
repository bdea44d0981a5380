#pragma once
// Fills in what a body rests against at the end of a move.

#include <pixhit/world/mover/contacts.hpp>
#include <pixhit/world/mover/survey.hpp>

namespace pixhit::detail {

// Of two opposite sides: the one that is a wall; or, if both are, the way that the body was going.
constexpr int wall_among(bool negative, bool positive, std::int64_t going) {
    return negative && positive ? sign(going) : static_cast<int>(positive) - static_cast<int>(negative);
}

inline void report_surroundings(const Scene& scene, Survey& survey, Contacts& contacts, MoveMode mode,
                                const Motion& motion, bool normals, MoveResult& result) {
    const Stance& stance = survey.stance();
    const bool below = stance.supported, above = stance.next.block(up), has_up = mode != MoveMode::top_down;
    result.on_floor = has_up && stance.on_floor;
    result.on_steep = has_up && below && !stance.on_floor;
    result.on_ceiling = has_up && above;
    // Early, so that its square root and division run beside what follows.
    if (normals && below && has_up) survey.find_normal({0, 1}, result.floor_normal);
    bool left = stance.next.block({-1, 0}), right = stance.next.block({1, 0});
    if (mode == MoveMode::platformer && stance.on_floor) {
        left = survey.lift_toward(-1) == Spot::stopped;
        right = survey.lift_toward(1) == Spot::stopped;
    }
    result.on_wall = left || right || (!has_up && (above || below));
    result.wall_side = wall_among(left, right, motion.raw_x());

    if (below) {
        contacts.touch(down);
        if (const BodyId body = contacts.body_below(); body && has_up) {
            const Vec2i last = scene.bodies[body.index].last_motion;
            result.floor_body = body;
            result.floor_motion = Motion::from_raw(last.x, last.y);
        }
    }
    if (above) contacts.touch(up);
    if (left && stance.next.block({-1, 0})) contacts.touch({-1, 0});
    if (right && stance.next.block({1, 0})) contacts.touch({1, 0});

    if (!normals) return;

    if (result.on_ceiling) survey.find_normal({0, -1}, result.ceiling_normal);
    const Vec2i wall{result.wall_side, has_up ? 0 : wall_among(above, below, motion.raw_y())};
    if (wall != Vec2i{}) survey.find_normal(wall, result.wall_normal);
}

} // namespace pixhit::detail
