#pragma once
// How a body that faces the other way is mirrored.

#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

struct Mirror {
    enum Axis : std::uint8_t { none, x, y };

    std::uint8_t axis = none;
    int shift = 0; // twice the distance from the body's position to the mirror's line, which may halve a pixel

    // Across the body's `up`.
    static Mirror facing_back(const Body& body, MirrorLine line) {
        const bool is_upright = body.up().x == 0;
        const auto laid = [&](Vec2i v) { return is_upright ? v : Vec2i{v.y, v.x}; };
        const Vec2i pivot = laid(body.shape.pivot()), size = laid({body.shape.width(), body.shape.height()});
        const int middle = size.x - 2 * pivot.x;
        const bool is_at_corner = pivot.x <= 0 && (pivot.y <= 0 || pivot.y >= size.y);
        const bool uses_middle =
            line == MirrorLine::automatic ? is_at_corner || magnitude(middle) <= 1 : line == MirrorLine::middle;
        return {is_upright ? x : y, uses_middle ? middle : 0};
    }
    Mirror for_parts() const { return {axis, 0}; }

    explicit operator bool() const { return axis != none; }
    Point flip() const { return {axis == x ? -1 : 1, axis == y ? -1 : 1}; }
    // Where it puts a pixel corner, counted from the body's position. Twice over, it gives the same corner.
    Vec2i of(Vec2i corner) const {
        return {axis == x ? shift - corner.x : corner.x, axis == y ? shift - corner.y : corner.y};
    }
    // The pivot for the shape's pixels once they are flipped within their rectangle.
    Vec2i pivot_for(const Bitmask& shape) const {
        const Vec2i far_corner = of(Vec2i{shape.width(), shape.height()} - shape.pivot());
        return {axis == x ? -far_corner.x : shape.pivot().x, axis == y ? -far_corner.y : shape.pivot().y};
    }

    friend bool operator==(Mirror, Mirror) = default;
};

} // namespace pixhit::detail
