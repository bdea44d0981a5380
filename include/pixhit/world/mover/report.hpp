#pragma once
// Fills in a MoveResult: what the body rests against where it ends.

#include <pixhit/world/mover/planner.hpp>
#include <pixhit/world/mover/rules/platformer.hpp>

namespace pixhit::detail {

// Of two opposite sides: the one that is a wall; or, if both are, the way that the body was going.
constexpr int wall_among(bool negative, bool positive, std::int64_t going) {
    return negative && positive ? sign(going) : static_cast<int>(positive) - static_cast<int>(negative);
}

inline Normal normal_in_world(Frame frame, Pixels normal) {
    const Vec2i exact = narrow(frame.to_world(normal));
    return {unit_vector(exact), exact};
}

PIXHIT_NOINLINE inline Normal normal_toward(const Cursor& cursor, Frame frame, Pixels step) {
    return normal_in_world(frame, cursor.normal(step));
}

inline void report_surroundings(Cursor& cursor, Frame frame, const MoveInputs& inputs, bool with_normals,
                                MoveResult& result) {
    const Window& window = cursor.window();
    const Platformer platformer(cursor, inputs);
    const MoveMode mode = inputs.settings.mode;
    const bool has_up = mode != MoveMode::top_down, is_platformer = mode == MoveMode::platformer;
    const auto is_wall = [&](int x) {
        return is_platformer ? platformer.is_at_wall(x) : window.blocked_close_by({x, 0});
    };
    const bool above = window.blocked_close_by(up), left = is_wall(-1), right = is_wall(1);
    // A one-way surface that it has just risen through is not yet its floor, or a held key would jump again.
    const bool is_rising_past = inputs.motion.y < 0 && !above && !window.blocked_close_by(down);
    const bool below = cursor.stance().supported && !is_rising_past;
    result.on_floor = has_up && below && cursor.stance().on_floor;
    result.on_steep = has_up && below && !result.on_floor;
    result.on_ceiling = has_up && above && !(is_platformer && platformer.will_round_ceiling());
    result.on_wall = left || right || (!has_up && (above || below));
    result.wall_side = wall_among(left, right, inputs.motion.x);

    // A normal is one long chain of steps. With the contacts between its halves, the CPU need not wait for it.
    const Pixels wall{result.wall_side, has_up ? 0 : wall_among(above, below, inputs.motion.y)};
    const bool has_floor_normal = with_normals && has_up && below;
    const Pixels floor_normal = has_floor_normal ? cursor.normal(down) : Pixels{};

    if (below) cursor.touch(down);
    if (below && has_up) result.floor_body = cursor.body_below();
    if (above) cursor.touch(up);
    if (left && window.blocked_close_by({-1, 0})) cursor.touch({-1, 0});
    if (right && window.blocked_close_by({1, 0})) cursor.touch({1, 0});

    if (has_floor_normal) result.floor_normal = normal_in_world(frame, floor_normal);
    if (with_normals && result.on_ceiling) result.ceiling_normal = normal_toward(cursor, frame, up);
    if (with_normals && wall != Pixels{}) result.wall_normal = normal_toward(cursor, frame, wall);
}

inline void report(Planner& planner, const Plan& plan, const MoveInputs& inputs, bool with_normals,
                   MoveResult& result) {
    const Frame frame = planner.obstacles.frame();
    result.position = narrow(planner.obstacles.position_at(planner.window.travelled()));
    result.stuck = plan.is_stuck;
    result.remaining = plan.refused;
    // If it is blocked, it is stuck, or was crushed by what it pushed.
    if (!planner.window.blocked_close_by({})) report_surroundings(planner.cursor, frame, inputs, with_normals, result);
}

// The floor's motion counts only if it came after the rider's previous move.
inline void report_floor_motion(const Scene& scene, const Body& rider, std::uint32_t previous_move,
                                MoveResult& result) {
    if (!result.floor_body) return;
    const Body& floor = scene.bodies[result.floor_body.index];
    if (floor.moved_at < previous_move) return;
    result.floor_motion = floor.last_motion.motion();
    if (floor.last_turn != 0) result.floor_motion += turn_under(scene, rider, result.position, result.floor_body.index);
}

} // namespace pixhit::detail
