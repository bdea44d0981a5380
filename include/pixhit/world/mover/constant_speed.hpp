#pragma once
// Turns a length along the ground into a distance in x. A column's length is taken from the slope over the eight round
// it: the pixels' own stairs would make a slope of 1 in 2 seem 8% longer than it is.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/world/mover/footing.hpp>

namespace pixhit::detail {

// Where a body at `from` would stand in the next column; empty at a wall or a drop.
PIXHIT_COLD inline std::optional<Point> next_ground(const FreeSpace& space, Point from, int way, int steepest) {
    for (int change = 0; change <= steepest; ++change) {
        for (const Point there : {from + Point{way, -change}, from + Point{way, change}}) {
            if (!space.blocked(there) && space.supported(there)) return there;
        }
    }
    return std::nullopt;
}

// In raw units, from the body's pixel: where the motion and the remainder bring it.
PIXHIT_COLD inline std::int64_t reach_along_ground(const FreeSpace& space, const MoveInputs& inputs) {
    const int way = sign(inputs.motion.x), steepest = highest_lift(inputs.settings);
    const auto follow = [&](Point from, int heading, int columns) {
        for (std::optional<Point> next; columns > 0 && (next = next_ground(space, from, heading, steepest)); --columns)
            from = *next;
        return from;
    };
    std::int64_t length = magnitude(inputs.motion.x), reach = inputs.remainder.x * way;
    for (std::optional<Point> at = Point{}; at && length > 0; at = next_ground(space, *at, way, steepest)) {
        const Point chord = follow(*at, way, 4) - follow(*at, -way, 4);
        const std::int64_t column = chord.x == 0 ? Motion::one : length_of(raw_units(chord)) / magnitude(chord.x);
        const std::int64_t to_next = (magnitude(at->x) + 1) * Motion::one - reach,
                           cost = to_next * column / Motion::one;
        reach += length < cost ? length * Motion::one / column : to_next;
        length -= lesser(length, cost);
    }
    return way == 0 ? inputs.remainder.x : (reach + length) * way;
}

} // namespace pixhit::detail
