#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/resolve/hit.hpp>

#include <optional>

namespace pixhit {

/// The first contact of `shape` as it moves by `motion`, at any speed; empty if there is none.
///
/// The path visits every pixel whose inside the segment between the two pixel centres crosses. Where the segment goes
/// exactly through a pixel corner, it is stopped if the next pixel, or both pixels beside the corner, are blocked. So
/// nothing passes a one-pixel wall, even a diagonal one. The path ends where positions leave the `int` range.
std::optional<Hit> sweep(Placed shape, Vec2i motion, Placed solid);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/sweep.ipp>
#endif
