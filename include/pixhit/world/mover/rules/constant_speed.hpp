#pragma once
// Turns a length along the ground into a distance in x. A column's length is taken from the slope over the eight round
// it: the pixels' own stairs would make a slope of 1 in 2 seem 8% longer than it is.

#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

// Where a body at `from` would stand in the next column; empty at a wall or a drop.
PIXHIT_NOINLINE inline std::optional<Pixels> next_ground(const Window& window, Pixels from, int way, int steepest) {
    for (int change = 0; change <= steepest; ++change) {
        for (const Pixels there : {from + Pixels{way, -change}, from + Pixels{way, change}}) {
            if (!window.blocked(there) && window.supported(there)) return there;
        }
    }
    return std::nullopt;
}

// The x, in subpixels from the body's pixel, to which the motion and the remainder bring it.
PIXHIT_COLD inline std::int64_t reach_along_ground(const Window& window, const MoveInputs& inputs) {
    const int way = sign(inputs.motion.x), steepest = highest_lift(inputs.settings);
    const auto follow = [&](Pixels from, int heading, int columns) {
        for (std::optional<Pixels> next; columns > 0 && (next = next_ground(window, from, heading, steepest));
             --columns)
            from = *next;
        return from;
    };
    std::int64_t length = magnitude(inputs.motion.x), reach = inputs.remainder.x * way;
    for (std::optional<Pixels> at = Pixels{}; at && length > 0; at = next_ground(window, *at, way, steepest)) {
        const Pixels chord = follow(*at, way, 4) - follow(*at, -way, 4);
        const std::int64_t column = chord.x == 0 ? Motion::one : length_of(in_subpixels(chord)) / magnitude(chord.x);
        const std::int64_t to_next = (magnitude(at->x) + 1) * Motion::one - reach,
                           cost = to_next * column / Motion::one;
        reach += length < cost ? length * Motion::one / column : to_next;
        length -= lesser(length, cost);
    }
    return way == 0 ? inputs.remainder.x : (reach + length) * way;
}

} // namespace pixhit::detail
