#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/resolve/hit.hpp>

#include <optional>

namespace pixhit {

/// A sweep() of one pixel from `from` to `to`, both included. A ray across the whole `int` range answers at once.
std::optional<Hit> raycast(Vec2i from, Vec2i to, Placed solid);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/raycast.ipp>
#endif
