#pragma once

#include <pixhit/mask/bitmask.hpp>

namespace pixhit {

/// Whether visible_from() includes solid pixels.
enum class Walls {
    hidden, ///< Only air.
    seen,   ///< Also each solid pixel that a ray aimed at it reaches.
};

/// The pixels within `radius` (Euclidean, inclusive) to which raycast() from the eye is clear: for fog of war, blast
/// damage and light. The patch is the square round that circle. An eye inside the solid sees no air. A radius that is
/// negative or past limits::sight is misuse, and so is a square that leaves the `int` range.
Patch visible_from(Vec2i eye, int radius, Placed solid, Walls walls = Walls::hidden);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/visibility.ipp>
#endif
