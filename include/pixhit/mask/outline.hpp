#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/runs.hpp>

#include <concepts>
#include <vector>

namespace pixhit {

/// A closed loop through pixel corners, counted from the mask's top-left corner. The first point is not repeated.
///
/// On screen the solid is on the right of each edge, so outer loops run clockwise. That is the winding that Box2D's
/// chains want when given the same coordinates.
struct Outline {
    std::vector<Vec2i> points; ///< At least four; only where the loop turns.
    bool hole = false;         ///< It bounds a clear region inside a piece.

    /// Compares both fields.
    friend bool operator==(const Outline&, const Outline&) = default;
};

namespace detail {

// Follows the loop through the top edge of the pixel at `start`, and marks the top edges that it passes.
PIXHIT_ON_DEMAND void trace(const Plane& plane, Vec2i start, Connectivity connectivity, Plane& traced,
                            Outline& outline) {
    // The padding around a plane makes one pixel outside it safe to read.
    const auto solid = [&](Vec2i corner, Vec2i toward) {
        return plane.bit(corner.x + (toward.x >> 1), corner.y + (toward.y >> 1));
    };
    outline.points.clear();
    int right_turns = 0;
    Vec2i corner = start, heading{1, 0};
    do {
        if (heading.x == 1) traced.column(corner.x >> 5)[corner.y] |= 1U << (corner.x & 31);
        corner += heading;
        const Vec2i right{-heading.y, heading.x};
        const bool ahead_left = solid(corner, heading - right), ahead_right = solid(corner, heading + right);
        if (ahead_right && !ahead_left) continue;
        const bool turns_left = ahead_left && (ahead_right || connectivity == Connectivity::eight);
        outline.points.push_back(corner);
        heading = turns_left ? -right : right;
        right_turns += turns_left ? -1 : 1;
    } while (corner != start || heading.x != 1);
    outline.hole = right_turns < 0;
}

} // namespace detail

/// Calls `visit(outline)` for each loop that outlines() would list. The reference lives for that call.
template <std::invocable<const Outline&> Visit>
void for_each_outline(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight) {
    const Bitmask kept = mask.with_pivot({}); // `visit` may edit the original
    const detail::Plane& plane = detail::plane_of(kept);
    if (plane.hull.empty()) return;
    detail::Bits marks("outlines", plane.width, plane.height);
    detail::Plane& traced = marks.edit();
    Outline outline;
    for (int y = 0; y < plane.height; ++y) {
        for (int column = 0; column < plane.columns(); ++column) {
            const detail::Word* row = plane.column(column) + y;
            while (const detail::Word tops = row[0] & ~row[-1] & ~traced.column(column)[y]) {
                detail::trace(plane, {32 * column + std::countr_zero(tops), y}, connectivity, traced, outline);
                visit(std::as_const(outline));
            }
        }
    }
}

/// The exact boundary of every piece and of every hole. A piece's outer loop comes before its holes.
PIXHIT_ON_DEMAND std::vector<Outline> outlines(const Bitmask& mask, Connectivity connectivity = Connectivity::eight) {
    std::vector<Outline> all;
    for_each_outline(
        mask, [&](const Outline& outline) { all.push_back(outline); }, connectivity);
    return all;
}

} // namespace pixhit
