#pragma once

#include <pixhit/core/motion.hpp>

namespace pixhit {

/// `velocity` bounced off a surface with this unit `normal`. `restitution` is the share of the speed into the surface
/// that comes back. A velocity that already points away is returned as it is.
constexpr Vec2f reflect(Vec2f velocity, Vec2f normal, float restitution = 1) {
    const float into = velocity.x * normal.x + velocity.y * normal.y;
    return into < 0 ? velocity - normal * (into * (1 + restitution)) : velocity;
}

/// `velocity` without its part into the surface.
constexpr Vec2f slide(Vec2f velocity, Vec2f normal) { return reflect(velocity, normal, 0); }

/// reflect() in integers, for lockstep games. Pass Hit::exact_normal, and a restitution from 0 to 400 percent.
Motion reflect_exact(Motion velocity, Vec2i exact_normal, int restitution_percent = 100);

/// slide() in integers, for lockstep games. Pass Hit::exact_normal.
inline Motion slide_exact(Motion velocity, Vec2i exact_normal) { return reflect_exact(velocity, exact_normal, 0); }

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/bounce.ipp>
#endif
