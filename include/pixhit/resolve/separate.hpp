#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <optional>

namespace pixhit {

/// The shortest move that frees `shape` from `solid`: (0, 0) if it is free, and empty if there is none within
/// `max_distance` pixels (0 to 1,024; Euclidean, inclusive).
///
/// The move may cross a thin wall. Ties go to the smallest y, which is up, and then to the smallest x. The cost follows
/// the depth of the overlap, not `max_distance`.
std::optional<Vec2i> separate(Placed shape, Placed solid, int max_distance = 16);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/separate.ipp>
#endif
