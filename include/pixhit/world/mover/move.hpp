#pragma once
// One move, from start to finish: plan, commit, report. Start at move(); move_easily() only skips its work.

#include <pixhit/world/mover/commit.hpp>
#include <pixhit/world/mover/easy_move.hpp>
#include <pixhit/world/mover/report.hpp>

namespace pixhit::detail {

enum class Outcome { keep, take_back };

struct MoveRequest {
    std::uint32_t body;
    const Motion& motion;
    const MoveOptions& options;
    const std::span<const BodyId>& no_obstacles = options.ignore; // to the plan; the commit may still push them
    bool is_one_step = false;                                     // so slopes do not shorten it
};

// `from` and `remainder` are in the world's axes.
inline MoveInputs inputs_of(const Body& body, Vec2i from, Vec2i remainder, const MoveRequest& request) {
    const Frame frame(body);
    MoveInputs inputs{frame.from_world(from), frame.from_world(remainder),  frame.from_world(raw_units(request.motion)),
                      body.settings(),        request.options.drop_through, request.options.normals};
    inputs.settings.mode = request.options.mode.value_or(inputs.settings.mode);
    inputs.settings.constant_speed = inputs.settings.constant_speed && !request.is_one_step;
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
    const Point total = inputs.remainder + inputs.motion;
    const bool sinks = inputs.drop_through && inputs.motion.y >= 0 && whole_pixels(total).y == 0 &&
                       rests_on_one_way_alone(obstacles, scratch, inputs.from);
    return {total.x, sinks ? Motion::one + greater<std::int64_t>(total.y, 0) : total.y};
}

inline void report_plan(const Plan& plan, const Frame& frame, MoveResult& result) {
    result.stuck = plan.is_stuck;
    result.remaining = motion_of(frame.to_world(plan.unspent.refused));
}

inline void probe_move(const Scene& scene, MoveScratch& scratch, const MoveRequest& request, Vec2i from,
                       MoveResult& result) {
    const Body& body = scene.bodies[request.body];
    const MoveInputs inputs = inputs_of(body, from, {}, request);
    const ObstacleSet obstacles(scene, request.body, body.shape, scratch.nearby, request.no_obstacles,
                                !inputs.drop_through);
    Cursor cursor(obstacles, scratch.memo_of(scene, request.body), inputs, scratch, result);
    report_plan(plan_move(cursor, inputs, total_motion(obstacles, scratch, inputs)), obstacles.frame(), result);
    report_surroundings(cursor, inputs, result);
    report_floor_motion(scene, body, body.walked_at, result);
}

// True if the memo shows that the plan would go nowhere; the result is then filled in.
inline bool repeats_last_move(const BodyMemo& memo, HeapQueue& heap, const ObstacleSet& obstacles,
                              const MoveRequest& request, const MoveInputs& inputs, MoveResult& result) {
    if (memo.is_idle && request.no_obstacles.empty() && memo.idle.inputs == inputs) {
        memo.recall_idle(result);
        return true;
    }
    if (!memo.was_stuck || !heap.must_wait(obstacles)) return false;
    result.position = obstacles.scene().bodies[request.body].position;
    result.stuck = true;
    result.remaining = request.motion;
    return true;
}

// `journal` must be new, and for this body.
PIXHIT_NOINLINE inline void move(Scene& scene, MoveScratch& scratch, BodyMemo& memo, Journal& journal,
                                 const MoveRequest& request, MoveResult& result) {
    const Body& body = scene.bodies[request.body];
    const MoveInputs inputs = inputs_of(body, body.position, body.remainder, request);
    const ObstacleSet obstacles(scene, request.body, body.shape, scratch.nearby, request.no_obstacles,
                                !inputs.drop_through);
    Commit commit(scene, scratch, journal, obstacles, request.options.ignore, result.crushed);

    if (repeats_last_move(memo, scratch.heap, obstacles, request, inputs, result)) {
        commit.stay();
    } else {
        Cursor cursor(obstacles, memo, inputs, scratch, result);
        const Plan plan = plan_move(cursor, inputs, total_motion(obstacles, scratch, inputs));
        commit.run(plan);
        for (const Undo& other : journal.others()) cursor.space.note_move(other.body);
        if (!journal.others().empty()) cursor.jump_to(obstacles.frame().from_world(body.position));
        report_plan(plan, obstacles.frame(), result);
        report_surroundings(cursor, inputs, result);
        memo.is_idle = false;
        memo.was_stuck = plan.is_stuck;
        // One that has walked into a wall is more likely to turn round than to ask again.
        if (plan.changes_nothing(inputs) && (plan.is_stuck || plan.unspent.refused.x == 0) &&
            request.no_obstacles.empty() && !inputs.drop_through)
            memo.remember_idle(obstacles, inputs, result);
    }
    report_floor_motion(scene, body, journal.before().walked_at, result);
}

// For one that has been found to be easy.
inline MoveResult move_easily(Scene& scene, std::uint32_t body, const EasyMove& easy) {
    const Vec2i normal = easy.floor_normal(); // early, as in report_surroundings()
    MoveResult result;
    easy.report(result);
    commit_alone(scene, body, easy.end(), easy.unspent());
    scene.wind_clock();
    report_normal(normal, result.floor_normal);
    return result;
}

} // namespace pixhit::detail
