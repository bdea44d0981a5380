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
inline Motion reflect_exact(Motion velocity, Vec2i exact_normal, int restitution_percent = 100) {
    detail::require_range("reflect_exact", "restitution_percent", restitution_percent, 0, 400);
    for (const int part : {exact_normal.x, exact_normal.y})
        detail::require_range("reflect_exact", "exact_normal", part, -1024, 1024);
    const std::int64_t x = exact_normal.x, y = exact_normal.y;
    const std::int64_t into = velocity.raw_x() * x + velocity.raw_y() * y, scale = 100 * (x * x + y * y);
    if (into >= 0) return velocity;
    // Divided first and the rest added, so that the product cannot overflow.
    const auto change = [&](std::int64_t part) {
        const std::int64_t factor = part * (100 + restitution_percent);
        return into / scale * factor + into % scale * factor / scale;
    };
    return Motion::from_raw(velocity.raw_x() - change(x), velocity.raw_y() - change(y));
}

/// slide() in integers, for lockstep games. Pass Hit::exact_normal.
inline Motion slide_exact(Motion velocity, Vec2i exact_normal) { return reflect_exact(velocity, exact_normal, 0); }

} // namespace pixhit
