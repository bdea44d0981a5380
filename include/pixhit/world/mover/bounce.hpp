#pragma once
// One frame of bounce(). It is planned and committed as a move is.

#include <pixhit/world/mover/report.hpp>
#include <pixhit/world/mover/rules/bouncer.hpp>

namespace pixhit::detail {

inline BounceResult bounce(Scene& scene, MoveScratch& scratch, std::uint32_t index, Motion velocity, Motion gravity,
                           const BounceSettings& settings) {
    const Body& body = scene.bodies[index];
    const Frame frame = frame_of(body);
    const Question question{body.position, inputs_of(body, gravity, body.remainder.motion()), true, settings};
    const MoveInputs& inputs = question.inputs;
    BodyMemo& memo = scratch.start_move(scene, index);
    BounceResult result;
    result.position = body.position;
    result.at_rest = velocity == Motion{} && memo.idle_answer(question);
    if (result.at_rest) return result;

    SmallList<Contact, 4> contacts;
    Planner planner(scene, scratch, memo, index, body.position, {}, inputs, contacts);
    Bouncer bouncer(planner.cursor, frame.from_world(velocity), inputs.motion, settings);
    Plan plan = planner.plan([&] { return bouncer.run(inputs.remainder); });
    if (velocity == Motion{} && bouncer.is_at_rest() && plan.changes_nothing(body)) {
        memo.remember_idle(planner.obstacles, question, {});
    } else {
        Journal journal(scene, scratch.apply.journal, index);
        commit(scene, scratch.apply.pushing, journal, planner.obstacles, planner.window, plan, {}, result.crushed);
        journal.keep();
    }

    result.position = body.position;
    result.velocity = plan.is_stuck ? Motion{} : frame.to_world(bouncer.velocity());
    result.at_rest = bouncer.is_at_rest();
    result.stuck = plan.is_stuck;
    if (const std::optional<Impact>& impact = bouncer.hardest()) {
        result.hit = impact->target;
        result.normal = normal_in_world(frame, impact->normal);
        result.impact = frame.to_world(impact->velocity);
    }
    return result;
}

} // namespace pixhit::detail
