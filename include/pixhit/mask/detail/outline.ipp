#pragma once

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/outline.hpp>

namespace pixhit {
namespace detail {

inline std::size_t word_number(const Plane& plane, int column, int y) {
    return static_cast<std::size_t>(std::ptrdiff_t{column} * plane.height + y);
}

// Follows the loop through the top edge of the pixel at `start`, and marks the top edges that it passes.
inline void trace(const Plane& plane, Vec2i start, Connectivity connectivity, List<Word>& traced, Outline& outline) {
    const auto solid = [&](Vec2i corner, Vec2i toward) {
        return plane.bit(corner.x + (toward.x >> 1), corner.y + (toward.y >> 1));
    };
    outline.points.clear();
    int right_turns = 0;
    Vec2i corner = start, heading{1, 0};
    do {
        if (heading.x == 1) traced[word_number(plane, corner.x >> 5, corner.y)] |= 1U << (corner.x & 31);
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

PIXHIT_API void visit_outlines(const Bitmask& mask, Connectivity connectivity,
                               FunctionRef<void(const Outline&)> visit) {
    const Bitmask kept = mask.with_pivot({}); // `visit` may edit the original
    const Plane& plane = plane_of(kept);
    if (plane.hull.empty()) return;
    List<Word> traced(word_number(plane, plane.columns(), 0));
    Outline outline;
    for (int y = 0; y < plane.height; ++y) {
        for (int column = 0; column < plane.columns(); ++column) {
            const Word* row = plane.column(column) + y;
            while (const Word tops = row[0] & ~row[-1] & ~traced[word_number(plane, column, y)]) {
                trace(plane, {32 * column + std::countr_zero(tops), y}, connectivity, traced, outline);
                visit(std::as_const(outline));
            }
        }
    }
}

} // namespace detail

PIXHIT_API std::vector<Outline> outlines(const Bitmask& mask, Connectivity connectivity) {
    std::vector<Outline> all;
    for_each_outline(
        mask, [&](const Outline& outline) { all.push_back(outline); }, connectivity);
    return all;
}

} // namespace pixhit
