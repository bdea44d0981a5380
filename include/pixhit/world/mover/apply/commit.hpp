#pragma once
// The second half of a move. It takes the body along its plan, pushes and carries the bodies that it blocks, and notes
// how far each has gone.

#include <pixhit/world/mover/apply/floor_motion.hpp>
#include <pixhit/world/mover/apply/pusher.hpp>
#include <pixhit/world/mover/space/window.hpp>

namespace pixhit::detail {

// The body's own way, worked out while all else stood still.
struct Plan {
    Way escape; // if it was buried
    Way walk;   // from where that ends
    Motion refused;
    StoredMotion remainder;
    bool is_stuck = false;

    // These take the body as it is before the commit.
    bool changes_nothing(const Body& body) const {
        return escape.strides.empty() && walk.strides.empty() && remainder.raw == body.remainder.raw;
    }
    // A remainder that a wall has cleared was never motion backward.
    Motion fraction_gained(const Body& body) const {
        const auto gained = [](int now, int before, std::int64_t lost) {
            return now == 0 && lost != 0 ? 0 : now - before;
        };
        return Motion::from_raw(gained(remainder.raw.x, body.remainder.raw.x, refused.raw_x()),
                                gained(remainder.raw.y, body.remainder.raw.y, refused.raw_y()));
    }
};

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

// Takes the mover along its plan a pixel at a time, until what it has pushed or carried gets in its way. Returns how
// far it has walked: being dug out is not motion that a rider should feel.
PIXHIT_NOINLINE inline Vec2i step_among_others(Scene& scene, Pusher pusher, const Journal& journal, const Plan& plan) {
    const Body& body = scene.bodies[journal.before().body];
    const Motion fraction = plan.fraction_gained(body);
    const bool goes = pusher.lead(plan.escape) && (!plan.walk.strides.empty() || fraction != Motion{});
    const Vec2i start = body.position;
    const IndexSet* const riders = goes ? &pusher.find_riders() : nullptr;
    if (goes && !(plan.escape.strides.empty() && pusher.fly(plan.walk))) pusher.lead(plan.walk);
    const Vec2i walked = body.position - start;
    ++scene.clock;
    // Riders that kept up share the mover's fraction of a pixel too.
    for (const Undo& before : journal.others()) {
        const bool keeps_up = riders && riders->contains(before.body) &&
                              scene.bodies[before.body].position - before.position == walked &&
                              (!plan.walk.strides.empty() || !is_held_back(scene, before.body, *riders, fraction));
        note_motion_since(scene, before, keeps_up ? fraction : Motion{});
    }
    return walked;
}

// The mover is the body of `obstacles`. It neither pushes nor carries `ignored`.
inline void commit(Scene& scene, PushScratch& scratch, Journal& journal, const ObstacleSet& obstacles,
                   const Window& window, const Plan& plan, std::span<const BodyId> ignored,
                   SmallList<Crush, 4>& crushed) {
    Body& body = scene.bodies[obstacles.self()];
    Vec2i walked = narrow(obstacles.frame().to_world(plan.walk.offset));
    if (may_disturb_others(obstacles, window, plan)) {
        const Mover mover{obstacles.self(), obstacles.ignored, {.bodies = ignored, .heap = obstacles.ignored.heap}};
        walked = step_among_others(scene, {scene, scratch, obstacles.cache(), journal, mover, crushed}, journal, plan);
    } else {
        move_body(scene, obstacles, plan.walk);
        ++scene.clock;
    }
    note_own_motion(scene, body, Motion(walked) + plan.fraction_gained(body));
    body.remainder = plan.remainder;
}

} // namespace pixhit::detail
