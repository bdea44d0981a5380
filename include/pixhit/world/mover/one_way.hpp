#pragma once
// A one-way surface blocks only downward entry by a body that was clear of it.

#include <pixhit/world/mover/steps.hpp>
#include <pixhit/world/state/scene.hpp>

namespace pixhit::detail {

// The lowest row with a pixel that both have. They must touch.
inline std::int64_t lowest_shared_row(const Stamp& a, const Stamp& b) {
    std::int64_t lowest = INT64_MIN;
    for_each_tile(a.hull() & b.hull(), [&](Point corner) {
        const Word rows = kernels().used_rows((a.tile(corner) & b.tile(corner)).rows.data());
        if (rows != 0) lowest = greater(lowest, corner.y + 31 - std::countl_zero(rows));
    });
    return lowest;
}

inline bool lands_on(const Stamp& shape, const Obstacle& surface) {
    if (!touches(shape.moved(down), surface.stamp)) return false;
    if (!touches(shape, surface.stamp)) return true;
    if (surface.body != no_index) return false;
    // One sheet holds all the level's platforms. A row of air parts the one at the feet from one that the head is in.
    const Box hull = shape.bounds();
    for (std::int64_t y = lowest_shared_row(shape, surface.stamp) + 1,
                      feet = lowest_shared_row(shape.moved(down), surface.stamp);
         y < feet; ++y) {
        if (!any_pixel_in(surface.stamp, {hull.left, y, hull.right, y + 1})) return true;
    }
    return false;
}

} // namespace pixhit::detail
