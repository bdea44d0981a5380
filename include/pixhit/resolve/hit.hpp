#pragma once

#include <pixhit/core/geometry.hpp>

#include <cstdint>

namespace pixhit {

/// The first contact of a sweep or a ray.
struct Hit {
    Vec2i position;               ///< The last free position on the path; the start if `started_inside`.
    Vec2i pixel;                  ///< The first solid pixel, in reading order, that the refused step met.
    Vec2f normal;                 ///< Of length 1, out of the solid; (0, 0) only if `started_inside`.
    bool started_inside = false;  ///< The shape overlapped the solid before it moved.
    float fraction = 0;           ///< The share of the motion done: `steps_done` / `steps_total`.
    Vec2i exact_normal;           ///< The direction of `normal` in integers, for lockstep games. Its length varies.
    std::int64_t steps_done = 0;  ///< |x| + |y| of the move to `position`.
    std::int64_t steps_total = 0; ///< |x| + |y| of the whole motion.

    /// Compares every field.
    friend bool operator==(const Hit&, const Hit&) = default;
};

} // namespace pixhit
