#pragma once
// Fills in what a body rests against at the end of a move.

#include <pixhit/world/mover/corners.hpp>
#include <pixhit/world/mover/riding.hpp>

namespace pixhit::detail {

// Of two opposite sides: the one that is a wall; or, if both are, the way that the body was going.
constexpr int wall_among(bool negative, bool positive, std::int64_t going) {
    return negative && positive ? sign(going) : static_cast<int>(positive) - static_cast<int>(negative);
}

inline void report_normal(Vec2i exact, Normal& normal) {
    if (exact != Vec2i{}) normal = {unit_vector(exact), exact};
}

inline void report_surroundings(Cursor& cursor, const MoveInputs& inputs, MoveResult& result) {
    const FreeSpace& space = cursor.space;
    Footing& footing = cursor.footing;
    Contacts& contacts = cursor.contacts;
    const Frame& frame = space.obstacles().frame();
    result.position = narrow(frame.to_world(space.position()));
    if (space.blocked({})) return; // it is stuck, or was crushed by what it pushed

    const Stance& stance = footing.stance();
    const MoveMode mode = inputs.settings.mode;
    const bool below = stance.supported, above = stance.next.block(up), has_up = mode != MoveMode::top_down;
    const bool can_step_up = mode == MoveMode::platformer && stance.on_floor;
    const bool left = can_step_up ? footing.lift_toward(-1) == Footing::wall : stance.next.block({-1, 0});
    const bool right = can_step_up ? footing.lift_toward(1) == Footing::wall : stance.next.block({1, 0});
    result.on_floor = has_up && stance.on_floor;
    result.on_steep = has_up && below && !stance.on_floor;
    // A corner that the next move will go round must not end the jump.
    result.on_ceiling = has_up && above &&
                        !(mode == MoveMode::platformer && inputs.settings.corner_correction > 0 && !below &&
                          inputs.motion.y < 0 && CornerCorrector(cursor, inputs).round_ceiling());
    result.on_wall = left || right || (!has_up && (above || below));
    result.wall_side = wall_among(left, right, inputs.motion.x);

    // A normal is one long chain of steps. With the contacts between its halves, the CPU need not wait for it.
    const Vec2i wall{result.wall_side, has_up ? 0 : wall_among(above, below, inputs.motion.y)};
    const auto normal_if = [&](bool is_touched, Vec2i step) {
        return is_touched && inputs.normals ? cursor.normal(step) : Vec2i{};
    };
    const Vec2i of_floor = normal_if(below && has_up, {0, 1}), of_ceiling = normal_if(result.on_ceiling, {0, -1}),
                of_wall = normal_if(wall != Vec2i{}, wall);

    if (below) contacts.touch(down);
    if (below && has_up) result.floor_body = contacts.body_below();
    if (above) contacts.touch(up);
    if (left && stance.next.block({-1, 0})) contacts.touch({-1, 0});
    if (right && stance.next.block({1, 0})) contacts.touch({1, 0});

    report_normal(frame.to_world(of_floor), result.floor_normal);
    report_normal(frame.to_world(of_ceiling), result.ceiling_normal);
    report_normal(frame.to_world(of_wall), result.wall_normal);
}

// The floor's motion counts only if it came after the rider's previous move.
inline void report_floor_motion(const Scene& scene, const Body& rider, std::uint32_t previous_move,
                                MoveResult& result) {
    if (!result.floor_body) return;
    const Body& floor = scene.bodies[result.floor_body.index];
    if (floor.moved_at < previous_move) return;
    result.floor_motion = motion_of(widen(floor.last_motion) +
                                    (floor.last_turn != 0 ? turn_under(rider, result.position, floor) : Point{}));
}

} // namespace pixhit::detail
