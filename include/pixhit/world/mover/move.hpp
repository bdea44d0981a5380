#pragma once
// One move, from start to finish: plan, commit, report. Start at move_and_shove().

#include <pixhit/world/mover/apply/shove.hpp>
#include <pixhit/world/mover/report.hpp>
#include <pixhit/world/mover/rules/stop.hpp>
#include <pixhit/world/mover/rules/top_down.hpp>

namespace pixhit::detail {

inline MoveInputs inputs_of(const Body& body, const MoveRequest& request, Motion remainder) {
    MoveInputs inputs = inputs_of(body, request.motion, remainder);
    inputs.settings.mode = request.options.mode.value_or(inputs.settings.mode);
    inputs.settings.constant_speed = inputs.settings.constant_speed && !request.is_one_step;
    return inputs;
}

inline Ignored ignored_by(const MoveRequest& request) {
    return {request.ignored_while_planning, request.options.drop_through};
}

PIXHIT_NOINLINE inline bool rests_on_one_way_alone(ObstacleSet obstacles) {
    obstacles.ignored.one_way = false;
    return !obstacles.blocked(down) && obstacles.on_one_way({});
}

// The motion and the remainder. A body that drops through sinks a pixel at the least, so that one call is enough.
inline Subpixels total_motion(const ObstacleSet& obstacles, const MoveInputs& inputs) {
    const Subpixels total = inputs.remainder + inputs.motion;
    const bool sinks = obstacles.ignored.one_way && inputs.motion.y >= 0 && whole_pixels(total).y == 0 &&
                       rests_on_one_way_alone(obstacles);
    return {total.x, sinks ? Motion::one + greater<std::int64_t>(total.y, 0) : total.y};
}

inline Plan plan_move(Planner& planner, const MoveInputs& inputs) {
    const Subpixels total = total_motion(planner.obstacles, inputs);
    return planner.plan([&] {
        if (inputs.settings.mode == MoveMode::top_down) return TopDown(planner.cursor, inputs).walk(total);
        if (inputs.settings.mode == MoveMode::stop) return walk_until_stopped(planner.cursor, total);
        return Platformer(planner.cursor, inputs).walk(total);
    });
}

// `journal` must be new, and for this body.
PIXHIT_FLATTEN PIXHIT_NOINLINE inline void move(Scene& scene, MoveScratch& scratch, Journal& journal,
                                                const MoveRequest& request, MoveResult& result) {
    const Body& body = scene.bodies[request.body];
    const MoveOptions& options = request.options;
    const MoveInputs inputs = inputs_of(body, request, body.remainder.motion());
    BodyMemo& memo = scratch.start_move(scene, request.body);
    const bool may_be_cached = request.ignored_while_planning.empty() && !options.drop_through;

    if (const MoveResult* const answer =
            may_be_cached && memo.is_idle() ? memo.idle_answer({body.position, inputs, options.normals}) : nullptr) {
        result = *answer;
        commit_standstill(scene, request.body);
    } else {
        Planner planner(scene, scratch, memo, request.body, body.position, ignored_by(request), inputs,
                        result.contacts);
        Plan plan = plan_move(planner, inputs);
        // Don't cache a move that a wall stopped: its input is about to change.
        const bool is_idle = may_be_cached && plan.changes_nothing(body) &&
                             (plan.is_stuck || frame_of(body).from_world(plan.refused).x == 0);
        commit(scene, scratch.apply.pushing, journal, planner.obstacles, planner.window, plan, options.ignore,
               result.crushed);
        if (!journal.others().empty() || !plan.escape.strides.empty()) planner.look_again();
        report(planner, plan, inputs, options.normals, result);
        if (is_idle) memo.remember_idle(planner.obstacles, {body.position, inputs, options.normals}, result);
    }
    report_floor_motion(scene, body, journal.before().walked_at, result);
}

enum class Outcome { keep, take_back };

inline MoveResult move_and_shove(Scene& scene, MoveScratch& scratch, const MoveRequest& request, Outcome outcome) {
    MoveResult result;
    Journal journal(scene, scratch.apply.journal, request.body);
    move(scene, scratch, journal, request, result);
    if (scene.pushable_count > 0 && result.remaining != Motion{}) {
        const auto move_one_step = [&](Journal& inner, const MoveRequest& step, MoveResult& step_result) {
            move(scene, scratch, inner, step, step_result);
        };
        Shover(scene, scratch.apply, journal, request.options, move_one_step, result).run();
    }
    result.remainder = scene.bodies[request.body].remainder.motion();
    if (outcome == Outcome::keep) journal.keep();
    return result;
}

// The plan and the report alone, for a body that stands at `from` with this remainder.
inline MoveResult probe_move(const Scene& scene, MoveScratch& scratch, const MoveRequest& request, Vec2i from,
                             Motion remainder) {
    const Body& body = scene.bodies[request.body];
    const MoveInputs inputs = inputs_of(body, request, remainder);
    MoveResult result;
    Planner planner(scene, scratch, scratch.start_move(scene, request.body), request.body, from, ignored_by(request),
                    inputs, result.contacts);
    const Plan plan = plan_move(planner, inputs);
    report(planner, plan, inputs, request.options.normals, result);
    result.remainder = plan.remainder.motion();
    report_floor_motion(scene, body, body.walked_at, result);
    return result;
}

} // namespace pixhit::detail
