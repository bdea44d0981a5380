#pragma once
// The first half of a move: works out the body's own way while all else stands still. It changes nothing in the scene.

#include <pixhit/world/mover/constant_speed.hpp>
#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/top_down_walker.hpp>
#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

struct Plan {
    bool is_stuck = false;
    Point recovery;           // the way out, if the body was buried
    const List<Vec2i>& trail; // straight legs, from where the recovery ends
    Point end;
    Unspent unspent;
    const FreeSpace& space; // round its end

    bool has_moved() const { return !trail.empty(); }
    bool changes_nothing(const MoveInputs& inputs) const {
        return !has_moved() && recovery == Point{} && unspent.remainder == inputs.remainder;
    }
};

// Frees the body if it is buried, and then lets walk() spend the motion. The cursor ends where the plan does.
template <class Walk>
Plan make_plan(Cursor& cursor, const MoveInputs& inputs, Walk walk) {
    Point recovery;
    if (cursor.space.blocked({})) {
        const std::optional<Point> out = recover(cursor.space.obstacles(), inputs.from,
                                                 inputs.settings.recovery_distance, inputs.motion.x > 0 ? 1 : -1);
        if (!out) return {true, {}, cursor.trail(), inputs.from, {inputs.motion, inputs.remainder}, cursor.space};
        recovery = *out;
        cursor.jump_to(inputs.from + recovery);
    }
    const Unspent unspent = walk();
    return {false, recovery, cursor.trail(), cursor.space.position(), unspent, cursor.space};
}

// `total` is the motion and the remainder, in raw units.
inline Plan plan_move(Cursor& cursor, const MoveInputs& inputs, Point total) {
    return make_plan(cursor, inputs, [&] {
        if (inputs.settings.mode == MoveMode::top_down) return TopDownWalker(cursor, inputs).walk(total);
        if (inputs.settings.mode == MoveMode::stop) return walk_until_stopped(cursor, total);
        if (inputs.settings.constant_speed && cursor.footing.stance().on_floor && inputs.motion.y >= 0)
            total.x = reach_along_ground(cursor.space, inputs);
        return Walker(cursor, inputs).walk(total);
    });
}

} // namespace pixhit::detail
