#pragma once

#include <pixhit/mask/bitmask.hpp>

namespace pixhit {

/// Every position in `area` where `shape` fits. Pixel (i, j) is set if the shape, with its pivot at
/// (area.x + i, area.y + j), touches nothing. The area may be a whole level; one past a mask's limits is misuse.
Bitmask clearance(const Bitmask& shape, Placed solid, Rect area);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/clearance.ipp>
#endif
