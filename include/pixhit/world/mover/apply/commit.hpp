#pragma once
// The second half of a move. It takes the body along its plan, pushes and carries the bodies that it blocks, and notes
// how far each has gone. What it moves may get in its way, and then it stops short of its plan.

#include <pixhit/world/mover/apply/floor_motion.hpp>
#include <pixhit/world/mover/apply/plan.hpp>
#include <pixhit/world/mover/apply/pusher.hpp>
#include <pixhit/world/mover/space/window.hpp>

namespace pixhit::detail {

// A move that goes nowhere still tells riders that the floor is at rest.
inline void commit_standstill(Scene& scene, std::uint32_t body) {
    ++scene.clock;
    note_own_motion(scene, scene.bodies[body], {});
}

// The broad phase: false only if no body would be pushed or carried. `window` is where the plan ends.
inline bool may_disturb_others(const ObstacleSet& obstacles, const Window& window, const Plan& plan) {
    if (!plan.escape.strides.empty()) return true;
    return obstacles.may_have_dependents() && window.may_disturb_others(plan.walk) &&
           obstacles.has_dependent_near(plan.walk.bounds(obstacles.frame()), {.heap = obstacles.ignored.heap});
}

// For when a fraction of a pixel is all that there is to go.
inline bool is_held_back(const Scene& scene, std::uint32_t rider, const IndexSet& riders, Motion fraction) {
    const ObstacleSet obstacles(scene, rider, nullptr, {.party = &riders});
    return obstacles.blocked(obstacles.frame().from_world(Point{sign(fraction.raw_x()), sign(fraction.raw_y())}));
}

// How much of a plan was carried out.
struct Progress {
    Vec2i walked; // being dug out is not part of it, since that is not motion that a rider should feel
    bool is_still_buried = false;
};

PIXHIT_NOINLINE inline Progress step_among_others(Scene& scene, Pusher pusher, const Journal& journal,
                                                  const Plan& plan) {
    const Body& body = scene.bodies[journal.before().body];
    const Motion fraction = plan.fraction_gained(body);
    const bool was_buried = !plan.escape.strides.empty();
    Progress progress;
    if (was_buried) progress.is_still_buried = !pusher.lead_out(plan.escape);

    const IndexSet* riders = nullptr;
    if (!progress.is_still_buried && (!plan.walk.strides.empty() || fraction != Motion{})) {
        const Vec2i start = body.position;
        riders = &pusher.find_riders();
        const bool has_arrived = !was_buried && pusher.take_at_once(plan.walk);
        if (!has_arrived) pusher.lead(plan.walk);
        progress.walked = body.position - start;
    }

    ++scene.clock;
    // Riders that kept up share the mover's fraction of a pixel too.
    for (const Undo& before : journal.others()) {
        const bool keeps_up = riders && riders->contains(before.body) &&
                              scene.bodies[before.body].position - before.position == progress.walked &&
                              (!plan.walk.strides.empty() || !is_held_back(scene, before.body, *riders, fraction));
        note_motion_since(scene, before, keeps_up ? fraction : Motion{});
    }
    return progress;
}

// The mover is the body of `obstacles`. It neither pushes nor carries `ignored`. If it stops short, the plan is
// amended.
inline void commit(Scene& scene, PushScratch& scratch, Journal& journal, const ObstacleSet& obstacles,
                   const Window& window, Plan& plan, std::span<const BodyId> ignored, SmallList<Crush, 4>& crushed) {
    Body& body = scene.bodies[obstacles.self()];
    const Motion fraction = plan.fraction_gained(body);
    Vec2i walked = narrow(obstacles.frame().to_world(plan.walk.offset));
    if (may_disturb_others(obstacles, window, plan)) {
        const Mover mover{obstacles.self(), obstacles.ignored, {.bodies = ignored, .heap = obstacles.ignored.heap}};
        const Progress progress =
            step_among_others(scene, {scene, scratch, obstacles.cache(), journal, mover, crushed}, journal, plan);
        plan.refused += std::exchange(walked, progress.walked) - progress.walked;
        plan.is_stuck |= progress.is_still_buried;
    } else {
        move_body(scene, obstacles, plan.walk);
        ++scene.clock;
    }
    note_own_motion(scene, body, Motion(walked) + fraction);
    body.remainder = plan.remainder;
}

} // namespace pixhit::detail
