#pragma once

#include <pixhit/resolve/bounce.hpp>

namespace pixhit {

PIXHIT_API Motion reflect_exact(Motion velocity, Vec2i exact_normal, int restitution_percent) {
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

} // namespace pixhit
