#pragma once
// One move, from start to finish: plan, commit, report.

#include <pixhit/world/mover/plan.hpp>
#include <pixhit/world/mover/pusher.hpp>

namespace pixhit::detail {

enum class Outcome { keep, take_back };

inline MoveInputs inputs_of(const Body& body, Vec2i from, Vec2i remainder, const Motion& motion,
                            const MoveOptions& options) {
    MoveInputs inputs{from, remainder, motion, body.settings(), options.drop_through, options.normals};
    inputs.settings.mode = options.mode.value_or(inputs.settings.mode);
    return inputs;
}

// A body that drops through sinks a pixel into what it stands on, so that one call is enough.
inline bool must_sink(const Scene& scene, MoveScratch& scratch, std::uint32_t index, const MoveInputs& inputs,
                      const MoveOptions& options) {
    if (!inputs.drop_through || inputs.motion.raw_y() < 0) return false;
    const ObstacleSet all(scene, index, scene.bodies[index].shape, scratch.others, options.ignore);
    return !all.blocked(widen(inputs.from) + down) && all.on_one_way(widen(inputs.from));
}

inline void report_floor_motion(const Scene& scene, MoveResult& result) {
    if (!result.floor_body) return;
    const Vec2i last = scene.bodies[result.floor_body.index].last_motion;
    result.floor_motion = Motion::from_raw(last.x, last.y);
}

inline void probe_move(const Scene& scene, MoveScratch& scratch, std::uint32_t index, Vec2i from, const Motion& motion,
                       const MoveOptions& options, MoveResult& result) {
    const Body& body = scene.bodies[index];
    const MoveInputs inputs = inputs_of(body, from, {}, motion, options);
    const ObstacleSet obstacles(scene, index, body.shape, scratch.nearby, options.ignore, !options.drop_through);
    Planner planner(obstacles, scratch.memo_of(scene, index).window, inputs, scratch.trail, result);
    planner.plan(must_sink(scene, scratch, index, inputs, options));
    planner.report();
    report_floor_motion(scene, result);
}

inline void move(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Motion& motion,
                 const MoveOptions& options, Outcome outcome, MoveResult& result) {
    Body& body = scene.bodies[index];
    const MoveInputs inputs = inputs_of(body, body.position, body.remainder, motion, options);
    BodyMemo& memo = scratch.memo_of(scene, index);
    const ObstacleSet obstacles(scene, index, body.shape, scratch.nearby, options.ignore, !options.drop_through);
    Planner planner(obstacles, memo.window, inputs, scratch.trail, result);
    const Plan plan = planner.plan(must_sink(scene, scratch, index, inputs, options));
    if (result.stuck) return;

    Pusher pusher(scene, scratch, index, result);
    for (Steps steps(plan.recovery); !steps.done(); steps.advance()) pusher.step(steps.way());
    const Vec2i start = body.position;
    [&] {
        for (const Vec2i leg : plan.trail) {
            for (Steps steps(widen(leg)); !steps.done(); steps.advance()) {
                // What it has pushed or carried may now be in its way.
                obstacles.forget_bodies();
                if (obstacles.blocked(widen(body.position) + steps.way())) return;
                pusher.step(steps.way());
            }
        }
    }();
    const Point moved = widen(body.position) - widen(start);
    body.last_motion = {
        saturated(moved.x * Motion::one + plan.remainder.x - (result.remaining.raw_x() == 0 ? body.remainder.x : 0)),
        saturated(moved.y * Motion::one + plan.remainder.y - (result.remaining.raw_y() == 0 ? body.remainder.y : 0))};
    body.remainder = plan.remainder;

    planner.look_again(widen(body.position));
    planner.report();
    report_floor_motion(scene, result);
    if (outcome == Outcome::keep) pusher.keep();
}

} // namespace pixhit::detail
