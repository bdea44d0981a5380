#pragma once
// One move, from start to finish: plan, commit, report.

#include <pixhit/world/mover/commit.hpp>
#include <pixhit/world/mover/report.hpp>

namespace pixhit::detail {

enum class Outcome { keep, take_back };

inline MoveInputs inputs_of(const Body& body, Vec2i from, Vec2i remainder, const Motion& motion,
                            const MoveOptions& options) {
    MoveInputs inputs{from, remainder, motion, body.settings(), options.drop_through, options.normals};
    inputs.settings.mode = options.mode.value_or(inputs.settings.mode);
    return inputs;
}

PIXHIT_NOINLINE inline bool rests_on_one_way_alone(const ObstacleSet& obstacles, MoveScratch& scratch, Point position) {
    const Scene& scene = obstacles.scene();
    const ObstacleSet all(scene, obstacles.self(), scene.bodies[obstacles.self()].shape, scratch.others,
                          obstacles.selection().ignored());
    return !all.blocked(position + down) && all.on_one_way(position);
}

// The motion and the remainder. A body that drops through sinks a pixel at the least, so that one call is enough.
inline Point total_motion(const ObstacleSet& obstacles, MoveScratch& scratch, const MoveInputs& inputs) {
    const Point total = widen(inputs.remainder) + raw_units(inputs.motion);
    const bool sinks = inputs.drop_through && inputs.motion.raw_y() >= 0 && whole_pixels(total).y == 0 &&
                       rests_on_one_way_alone(obstacles, scratch, widen(inputs.from));
    return {total.x, sinks ? Motion::one + greater<std::int64_t>(total.y, 0) : total.y};
}

inline void probe_move(const Scene& scene, MoveScratch& scratch, std::uint32_t index, Vec2i from, const Motion& motion,
                       const MoveOptions& options, MoveResult& result) {
    const Body& body = scene.bodies[index];
    const MoveInputs inputs = inputs_of(body, from, {}, motion, options);
    const ObstacleSet obstacles(scene, index, body.shape, scratch.nearby, options.ignore, !options.drop_through);
    Cursor cursor(obstacles, scratch.memo_of(scene, index).window, inputs, scratch.trail, result);
    plan_move(cursor, inputs, total_motion(obstacles, scratch, inputs), result);
    report_surroundings(cursor, inputs, result);
    report_floor_motion(scene, body.walked_at, result);
}

// True if the memo shows that the plan would go nowhere; the result is then filled in.
inline bool repeats_last_move(const BodyMemo& memo, const ObstacleSet& obstacles, const MoveInputs& inputs,
                              MoveResult& result) {
    if (memo.is_idle && obstacles.selection().ignored().empty() && memo.idle.inputs == inputs) {
        memo.recall_idle(result);
        return true;
    }
    if (!memo.was_stuck || !waits_in_heap(obstacles, widen(inputs.from))) return false;
    report_stuck(inputs, result);
    return true;
}

// All that an ordinary move calls is inlined here, which nearly halves its time. The rare paths are marked NOINLINE.
PIXHIT_FLATTEN inline void move(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Motion& motion,
                                const MoveOptions& options, Outcome outcome, MoveResult& result) {
    const Body& body = scene.bodies[index];
    const std::uint32_t previous_move = body.walked_at;
    const MoveInputs inputs = inputs_of(body, body.position, body.remainder, motion, options);
    const ObstacleSet obstacles(scene, index, body.shape, scratch.nearby, options.ignore, !options.drop_through);
    BodyMemo& memo = scratch.memo_of(scene, index);
    Journal journal(scene, scratch.pushing, index);
    Commit commit(scene, scratch, journal, obstacles, result);

    if (repeats_last_move(memo, obstacles, inputs, result)) {
        commit.stay();
    } else {
        Cursor cursor(obstacles, memo.window, inputs, scratch.trail, result);
        const Plan plan = plan_move(cursor, inputs, total_motion(obstacles, scratch, inputs), result);
        commit.run(plan);
        if (!journal.others().empty()) cursor.jump_to(widen(body.position));
        report_surroundings(cursor, inputs, result);
        memo.was_stuck = result.stuck;
        const bool is_idle = plan.trail.empty() && plan.recovery == Point{} && plan.remainder == inputs.remainder;
        if (is_idle && options.ignore.empty() && !options.drop_through) memo.remember_idle(obstacles, inputs, result);
    }
    report_floor_motion(scene, previous_move, result);
    if (outcome == Outcome::take_back) return;
    journal.keep();
    if (scene.clock == UINT32_MAX) scene.rewind_clock();
}

} // namespace pixhit::detail
