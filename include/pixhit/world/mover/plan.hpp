#pragma once
// The first half of a move: works out the body's own way while all else stands still. It changes nothing in the scene.

#include <pixhit/world/mover/recovery.hpp>
#include <pixhit/world/mover/top_down_walker.hpp>
#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

struct Plan {
    Point recovery;               // the way out, if the body was buried
    std::span<const Vec2i> trail; // straight legs, from where the recovery ends
    Point end;
    Vec2i remainder; // in raw units
};

inline void report_stuck(const MoveInputs& inputs, MoveResult& result) {
    result.position = inputs.from;
    result.stuck = true;
    result.remaining = inputs.motion;
}

// `total` is the motion and the remainder, in raw units. The cursor ends where the plan does, and the result gets
// what was met and refused on the way.
inline Plan plan_move(Cursor& cursor, const MoveInputs& inputs, Point total, MoveResult& result) {
    Point recovery;
    if (cursor.space.blocked({})) {
        const std::optional<Point> out = recover(cursor.space.obstacles(), widen(inputs.from),
                                                 inputs.settings.recovery_distance, inputs.motion.raw_x() > 0 ? 1 : -1);
        if (!out) {
            report_stuck(inputs, result);
            return {{}, {}, widen(inputs.from), inputs.remainder};
        }
        recovery = *out;
        cursor.jump_to(widen(inputs.from) + recovery);
    }

    const MoveMode mode = inputs.settings.mode;
    const Unspent unspent = mode == MoveMode::platformer ? Walker(cursor, inputs).walk(total)
                            : mode == MoveMode::top_down ? TopDownWalker(cursor, inputs).walk(total)
                                                         : walk_until_stopped(cursor, total);
    result.remaining = Motion::from_raw(unspent.refused.x, unspent.refused.y);
    return {recovery, cursor.trail(), cursor.space.position(), narrow(unspent.remainder)};
}

} // namespace pixhit::detail
