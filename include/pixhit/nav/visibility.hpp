#pragma once

#include <pixhit/mask/bitmask.hpp>

namespace pixhit {

/// Whether visible_from() includes solid pixels.
enum class Walls {
    hidden, ///< Only air.
    seen,   ///< Also each solid pixel within the radius that shares a side with a pixel of seen air.
};

/// The directions that an eye looks in. It holds the eye, and each pixel whose centre is inside it or on its edge.
struct Cone {
    float facing_degrees = 0;  ///< Its middle, clockwise on screen from the right. NaN or infinity is misuse.
    float width_degrees = 360; ///< From edge to edge, 0 to 360.
};

/// The pixels within `radius` (Euclidean, inclusive) to which raycast() from the eye is clear: for fog of war, blast
/// damage and light. The patch is the square round that circle. A radius that is negative or past limits::sight is
/// misuse, and so is a square that leaves the `int` range.
///
/// An eye up to 4 pixels inside the solid, such as a Hit's `pixel`, looks from the nearest pixel of air, or from each
/// if several are as near. So it sees both sides of a wall 1 pixel thick. A deeper eye sees nothing.
Patch visible_from(Vec2i eye, int radius, Placed solid, Walls walls = Walls::hidden);
/// The same, but it sees only the air inside `cone`: for guards and torches.
Patch visible_from(Vec2i eye, int radius, Placed solid, Cone cone, Walls walls = Walls::hidden);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/visibility.ipp>
#endif
