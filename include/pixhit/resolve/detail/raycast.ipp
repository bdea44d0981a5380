#pragma once

#include <pixhit/resolve/detail/ray.hpp>
#include <pixhit/resolve/raycast.hpp>

namespace pixhit {

PIXHIT_API std::optional<Hit> raycast(Vec2i from, Vec2i to, Placed solid) {
    return detail::cast_ray(from, detail::PixelLine(detail::widen(to) - detail::widen(from)),
                            detail::OneObstacle(solid).stamp());
}

} // namespace pixhit
