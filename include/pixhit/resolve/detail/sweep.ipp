#pragma once

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/resolve/sweep.hpp>

namespace pixhit {

PIXHIT_API std::optional<Hit> sweep(Placed shape, Vec2i motion, Placed solid) {
    return detail::cast(shape, detail::widen(motion), detail::OneObstacle(solid));
}

} // namespace pixhit
