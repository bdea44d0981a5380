#pragma once

#include <pixhit/resolve/obstacles.hpp>

namespace pixhit {

/// Every position in `area` where `shape` fits. Pixel (i, j) is set if the shape, with its pivot at
/// (area.x + i, area.y + j), touches nothing. The area may be a whole level; one past a mask's limits is misuse.
inline Bitmask clearance(const Bitmask& shape, Placed solid, Rect area) {
    using namespace detail;
    const OneObstacle obstacle(solid);
    const Stamp at_corner = stamp_of(shape.at({area.x, area.y}));
    return mask_of(Bits::build("clearance", area.w, area.h, [&](Plane& plane) {
        const bool can_touch = shape.any();
        for (int x = 0; x < plane.width; x += 32) {
            const Word inside = low_bits(plane.width - x);
            for (int y = 0; y < plane.height; y += 32) {
                Tile free{can_touch ? blocked_offsets<32>(at_corner, {x, y}, obstacle) : OffsetRows<32>{}};
                for (Word& row : free.rows) row = ~row & inside;
                std::memcpy(plane.column(x >> 5) + y, free.rows.data(),
                            sizeof(Word) * static_cast<std::size_t>(lesser(32, plane.height - y)));
            }
        }
    }));
}

} // namespace pixhit
