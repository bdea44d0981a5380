#pragma once

#include <pixhit/resolve/clearance.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>

namespace pixhit {

PIXHIT_API Bitmask clearance(const Bitmask& shape, Placed solid, Rect area) {
    using namespace detail;
    const OneObstacle obstacle(solid);
    const Stamp at_corner = stamp_of(shape.at({area.x, area.y}));
    const Stamp& ground = obstacle.stamp();
    const RimPixels rim(*at_corner.plane);
    const bool can_touch = shape.any();
    return mask_of(Bits::build("clearance", area.w, area.h, [&](Plane& plane) {
        for (int x = 0; x < plane.width; x += 32) {
            const Word inside = low_bits(plane.width - x);
            for (int y = 0; y < plane.height; y += 32) {
                const unsigned summary =
                    can_touch ? summary_in(ground, swept_hull(at_corner, box_at({x, y}, 32, 32))) : has_clear;
                if (summary == has_set) continue;
                Tile tile;
                if (summary != has_clear) {
                    const Point start = at_corner.corner + Point{x, y} - ground.corner;
                    if (kernels().add_windows(*ground.plane, start, rim.pixels, rim.count / 3, tile.rows.data()))
                        continue;
                    kernels().spread(*at_corner.plane, *ground.plane, start.x, start.y, 32, tile.rows.data());
                }
                const Word* rows_inside = leading_ones.data() + 32 - lesser(32, plane.height - y);
                for (std::size_t row = 0; row < 32; ++row) tile.rows[row] = ~tile.rows[row] & inside & rows_inside[row];
                store_tile(plane, {x, y}, tile);
            }
        }
    }));
}

} // namespace pixhit
