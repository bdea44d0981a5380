#pragma once

#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/resolve/separate.hpp>

namespace pixhit {

PIXHIT_API std::optional<Vec2i> separate(Placed shape, Placed solid, int max_distance) {
    detail::require_distance("separate", max_distance);
    return detail::shortest_way_out(detail::stamp_of(shape), detail::OneObstacle(solid), max_distance);
}

} // namespace pixhit
