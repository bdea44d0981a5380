#pragma once
// One frame of bounce(). It is planned and committed as a move is.

#include <pixhit/world/mover/bouncer.hpp>
#include <pixhit/world/mover/commit.hpp>

namespace pixhit::detail {

PIXHIT_NOINLINE inline void fly_and_roll(Scene& scene, MoveScratch& scratch, BodyMemo& memo, std::uint32_t index,
                                         const MoveInputs& inputs, const Motion& velocity, BounceResult& result) {
    const Body& body = scene.bodies[index];
    const ObstacleSet obstacles(scene, index, body.shape, scratch.nearby);
    const Frame& frame = obstacles.frame();
    MoveResult unused;
    Cursor cursor(obstacles, memo, inputs, scratch, unused);
    Bouncer bouncer(cursor, frame.from_world(raw_units(velocity)), inputs.motion, *inputs.bounce);
    const Plan plan = make_plan(cursor, inputs, [&] { return bouncer.run(inputs.remainder); });
    const bool lies_still = velocity == Motion{} && bouncer.is_at_rest() && plan.changes_nothing(inputs);

    Journal journal(scene, scratch.pushing, index);
    if (!lies_still) Commit(scene, scratch, journal, obstacles, {}, result.crushed).run(plan);
    result.position = body.position;
    result.velocity = plan.is_stuck ? Motion{} : motion_of(frame.to_world(bouncer.velocity()));
    result.at_rest = bouncer.is_at_rest();
    result.stuck = plan.is_stuck;
    if (const std::optional<Impact>& impact = bouncer.hardest()) {
        result.hit = impact->target;
        result.normal = {unit_vector(frame.to_world(impact->normal)), frame.to_world(impact->normal)};
        result.impact = motion_of(frame.to_world(impact->velocity));
    }
    if (lies_still) memo.remember_idle(obstacles, inputs, unused);
    journal.keep();
}

inline void bounce(Scene& scene, MoveScratch& scratch, std::uint32_t index, const Motion& velocity,
                   const Motion& gravity, const BounceSettings& settings, BounceResult& result) {
    const Body& body = scene.bodies[index];
    const Frame frame(body);
    const MoveInputs inputs{frame.from_world(body.position),
                            frame.from_world(body.remainder),
                            frame.from_world(raw_units(gravity)),
                            body.settings(),
                            false,
                            true,
                            settings};
    BodyMemo& memo = scratch.memo_of(scene, index);
    if (velocity != Motion{} || !memo.is_idle || memo.idle.inputs != inputs)
        return fly_and_roll(scene, scratch, memo, index, inputs, velocity, result);
    result.position = body.position;
    result.at_rest = true;
}

} // namespace pixhit::detail
