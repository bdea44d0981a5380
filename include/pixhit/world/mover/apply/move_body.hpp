#pragma once
// The one function that moves a body. Walking, pushing, carrying, shoving, turning and reshaping all end here, and a
// way is made of steps to neighbouring positions, which is why nothing tunnels.

#include <pixhit/world/mover/space/obstacle_set.hpp>
#include <pixhit/world/mover/space/steps.hpp>

namespace pixhit::detail {

// True if no step enters an obstacle that the body was clear of when the set was made.
inline bool is_free_way(const ObstacleSet& obstacles, const Way& way) {
    const ObstacleSet uncached = obstacles.without_cache();
    Pixels at = obstacles.offset_of_body();
    const Pixels end = at + way.offset;
    return way.all_steps([&](Pixels step) { return !uncached.newly_blocked(at += step); }) && at == end;
}

// The body is that of `obstacles`.
inline void move_body(Scene& scene, const ObstacleSet& obstacles, const Way& way) {
    PIXHIT_ASSERT(is_free_way(obstacles, way));
    scene.place(obstacles.self(), obstacles.body().position + narrow(obstacles.frame().to_world(way.offset)));
}

// For a way that is one straight leg.
inline void move_body(Scene& scene, const ObstacleSet& obstacles, Pixels leg) {
    const Stride stride{leg};
    move_body(scene, obstacles, Way{{&stride, 1}, leg});
}

} // namespace pixhit::detail
