#pragma once

#include <pixhit/resolve/detail/ray.hpp>
#include <pixhit/resolve/raycast.hpp>

namespace pixhit {

PIXHIT_API std::optional<Hit> raycast(Vec2i from, Vec2i to, Placed solid) {
    using namespace detail;
    const OneObstacle obstacle(solid);
    const Stamp& stamp = obstacle.stamp();
    const Point start = widen(from);
    const PixelLine path(widen(to) - start);
    if (stamp.get(start)) return hit_at_start(from, start, path);
    if (from == to) return std::nullopt;
    const auto place =
        (path.along_x() ? last_free_pixel<true> : last_free_pixel<false>)(*stamp.plane, start - stamp.corner, path);
    if (!place) return std::nullopt;
    const Tile blocked = stamp.tile(start + path.offset(*place) - Point{Surroundings::reach, Surroundings::reach});
    return hit_at(from, path, *place, Surroundings(blocked.rows.data(), 0), [&](Point offset) {
        return stamp.get(start + offset) ? std::optional(start + offset) : std::nullopt;
    });
}

} // namespace pixhit
