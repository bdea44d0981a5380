#pragma once
/// \file
/// Where a mask's weight lies. The sums are integers, so the floats that come out are the same everywhere.

#include <pixhit/mask/bitmask.hpp>

#include <optional>

namespace pixhit {

/// The centre of mass, from the mask's top-left corner: (1, 1) for a 2x2 box. Empty if no pixel is set.
std::optional<Vec2f> centroid(const Bitmask& mask);

/// The direction of the long axis, in degrees clockwise from the x axis: above -90, and up to 90.
/// It is 0 for a shape with no long axis.
float orientation(const Bitmask& mask);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/moments.ipp>
#endif
