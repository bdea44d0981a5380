#pragma once

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/resolve/sweep.hpp>

namespace pixhit {

PIXHIT_API std::optional<Hit> sweep(Placed shape, Vec2i motion, Placed solid) {
    const detail::OneObstacle obstacle(solid);
    return detail::cast(shape, detail::widen(motion), obstacle,
                        [&](const detail::Stamp& stamp, const detail::PixelLine& path) {
                            return detail::last_free_place(stamp, path, obstacle.stamp());
                        });
}

} // namespace pixhit
