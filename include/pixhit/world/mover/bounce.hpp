#pragma once
// One frame of bounce(). It is planned and committed as a move is.

#include <pixhit/world/mover/report.hpp>
#include <pixhit/world/mover/rules/bouncer.hpp>

namespace pixhit::detail {

inline std::optional<Displacement> displacement_of(const Body& body) {
    if (body.moved_at <= body.walked_at) return std::nullopt;
    return Displacement{frame_of(body).from_world(body.last_motion.motion()), body.last_turn != 0};
}

inline BounceResult bounce(Scene& scene, MoveScratch& scratch, std::uint32_t index, Motion velocity, Motion gravity,
                           const BounceSettings& settings) {
    const Body& body = scene.bodies[index];
    const Frame frame = frame_of(body);
    const Question question{body.position, inputs_of(body, gravity, body.remainder.motion()), true, true};
    const MoveInputs& inputs = question.inputs;
    const std::optional<Displacement> moved = displacement_of(body);
    const bool is_undisturbed = velocity == Motion{} && (!moved || moved->offset == Subpixels{});
    BodyMemo& memo = scratch.start_move(scene, index);
    BounceResult result;
    result.position = body.position;
    result.at_rest =
        is_undisturbed && memo.idle_answer(question) && memo.idle_bounce().holds_for(scene, index, settings);
    if (result.at_rest) {
        commit_standstill(scene, index);
        return result;
    }

    SmallList<Contact, 4> contacts;
    Planner planner(scene, scratch, memo, index, body.position, {settings.ignore}, inputs, contacts);
    IdleBounce idle(settings);
    const auto motion_of = [&](BodyId id) {
        idle.note_touched(id.index);
        const std::uint32_t driver = driver_of(scene, id.index, index);
        if (driver == no_index) return SurfaceMotion{};
        const Vec2i position = narrow(planner.obstacles.position_at(planner.window.travelled()));
        return SurfaceMotion{ballistics::limited(frame.from_world(surface_velocity(scene, driver, body, position))),
                             scene.bodies[driver].last_turn != 0};
    };
    const Surfaces surfaces(planner.cursor, planner.obstacles.may_hold_bodies(), motion_of);
    Bouncer bouncer(planner.cursor, surfaces, frame.from_world(velocity), inputs.motion, settings);
    Plan plan = planner.plan([&] { return bouncer.run(inputs.remainder, moved); });
    if (is_undisturbed && bouncer.is_at_rest() && plan.changes_nothing(body) &&
        idle.holds_for(scene, index, settings)) {
        memo.remember_idle(planner.obstacles, question, {});
        memo.idle_bounce() = idle;
        commit_standstill(scene, index);
    } else {
        Journal journal(scene, scratch.apply.journal, index);
        commit(scene, scratch.apply.pushing, journal, planner.obstacles, planner.window, plan, settings.ignore,
               result.crushed);
        journal.keep();
    }

    result.position = body.position;
    result.velocity = plan.is_stuck ? Motion{} : frame.to_world(bouncer.velocity());
    result.at_rest = bouncer.is_at_rest() && !plan.is_stuck;
    result.stuck = plan.is_stuck;
    if (const std::optional<Impact>& impact = bouncer.hardest()) {
        result.hit = impact->target;
        result.normal = normal_in_world(frame, impact->normal);
        result.impact = frame.to_world(impact->velocity);
    }
    return result;
}

} // namespace pixhit::detail
