#pragma once
// How an EasyMove follows a floor across a window: only where no rule of Slopes would look at it twice.

#include <pixhit/world/mover/blocked_window.hpp>

namespace pixhit::detail {

inline constexpr int gentle_step = 3; // the most that gentle ground rises or falls in one column

// True if follow_gentle_ground() reads nothing beyond the margin of a central position.
inline bool fits_in_margin(Vec2i probe) {
    return probe.x < BlockedWindow::margin && probe.y + gentle_step - 1 <= BlockedWindow::margin;
}

// Gives the row in which the body ends. That is 0 unless the ground is gentle from one column behind the end to one
// past it: a body stands there with `gentle_step` free positions above and blocked ones below, and neither probe for
// steep ground finds any.
PIXHIT_NOINLINE inline int follow_gentle_ground(const Word* column, int y, int across, Vec2i probe) {
    const auto ground_near = [](const Word* bits, int row) {
        return row - gentle_step + std::countr_zero(*bits >> (row - gentle_step + 1) | 1U << 2 * gentle_step);
    };
    const auto is_gentle_at = [&](const Word* bits, int row) {
        constexpr Word near_by = (2U << 2 * gentle_step) - 1, ground = near_by & ~0U << (gentle_step + 1);
        const Word left = *(bits - probe.x), right = *(bits + probe.x);
        const Word no_slide = (left & right) >> probe.y, no_face = ~(left | right) << (probe.y - 1);
        return ((no_slide & no_face & ~0U << gentle_step) >> row & 1U) != 0 &&
               (*bits >> (row - gentle_step) & near_by) == ground;
    };
    const std::ptrdiff_t way = across < 0 ? -1 : 1;
    const Word* const last = column + across + way;
    if (across == 0 && !is_gentle_at(column - 1, ground_near(column - 1, y))) return 0;
    for (int before = y; is_gentle_at(column, y); y = ground_near(column += way, y)) {
        if (column == last) return before;
        before = y;
    }
    return 0;
}

} // namespace pixhit::detail
