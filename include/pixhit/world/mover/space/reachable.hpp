#pragma once
// Searches for the nearest place that a body can get to. No step leads back toward the start, so a way cannot go round
// the end of a wall.

#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/mover/space/obstacle_set.hpp>
#include <pixhit/world/mover/space/steps.hpp>

namespace pixhit::detail {

using StepTest = FunctionRef<bool(Pixels from, Pixels way)>;

// The nearest goal that steps reach within `radius`. Ties go up, and then toward `lean`, which is -1 or 1.
PIXHIT_COLD inline std::optional<Pixels> nearest_reachable(int radius, int lean, StepTest can_step,
                                                           FunctionRef<bool(Pixels)> is_goal) {
    PIXHIT_ASSERT(radius <= longest_step);
    const auto rank = [&](Pixels p) { return (inner(p, p) * 256 + p.y) * 256 - std::int64_t{p.x} * lean; };
    std::optional<Pixels> best;
    for (const Pixels quadrant : {Pixels{1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        const Pixels across{quadrant.x, 0}, along{0, quadrant.y};
        bool reached[longest_step + 1] = {}; // by column: of this row up to x, and of the row before from x on
        for (int y = 0, width = 1; y <= radius && width > 0; ++y) {
            const int width_before = std::exchange(width, 0); // nothing further out was reached
            for (int x = 0; x * x + y * y <= radius * radius && x < greater(width_before, width + 1); ++x) {
                const Pixels here{x * quadrant.x, y * quadrant.y};
                reached[x] = (!best || rank(here) < rank(*best)) &&
                             (here == Pixels{} || (reached[x] && can_step(here - along, along)) ||
                              (x > 0 && reached[x - 1] && can_step(here - across, across)));
                if (reached[x]) width = x + 1;
                if (reached[x] && is_goal(here)) best = here;
            }
        }
    }
    return best;
}

// The way to a goal that nearest_reachable() has found, in `steps`. It keeps to the straight line wherever it can.
PIXHIT_COLD inline Way way_to(Pixels goal, StepTest can_step, List<Stride>& steps) {
    const Pixels across{sign(goal.x), 0}, along{0, sign(goal.y)};
    Word dead_ends[longest_step + 1][longest_step / 32 + 1] = {};
    const auto dead_end_word = [&](Pixels p) -> Word& { return dead_ends[magnitude(p.y)][magnitude(p.x) / 32]; };
    const auto dead_end_bit = [](Pixels p) { return 1U << magnitude(p.x) % 32; };
    steps.clear();
    for (Pixels at; at != goal;) {
        const auto leads_on = [&](Pixels way) {
            return inner(goal - at, way) > 0 && (dead_end_word(at + way) & dead_end_bit(at + way)) == 0 &&
                   can_step(at, way);
        };
        const bool x_is_due =
            (2 * magnitude(at.x) + 1) * magnitude(goal.y) <= (2 * magnitude(at.y) + 1) * magnitude(goal.x);
        const Pixels first = x_is_due ? across : along, second = x_is_due ? along : across;
        if (const Pixels way = leads_on(first) ? first : leads_on(second) ? second : Pixels{}; way != Pixels{}) {
            steps.push_back({way});
            at += way;
        } else {
            dead_end_word(at) |= dead_end_bit(at);
            at -= steps.back().first;
            steps.pop_back();
        }
    }
    return {steps.view(), goal};
}

// The free offset that nearest_reachable() would like best, whether or not steps reach it.
PIXHIT_COLD inline std::optional<Pixels> nearest_free(const ObstacleSet& obstacles, int reach, int lean) {
    const std::optional<Vec2i> shortest = shortest_way_out(obstacles.shape_at({}), obstacles, reach);
    if (!shortest) return std::nullopt;
    // That search breaks ties in the world's axes, so all that are as near are tried again in the body's.
    const int square = shortest->x * shortest->x + shortest->y * shortest->y;
    const auto root = [](int value) { return static_cast<int>(square_root(static_cast<unsigned>(value))); };
    for (int y = -root(square); y * y <= square; ++y) {
        const int x = root(square - y * y);
        for (const Pixels offset : {Pixels{x * lean, y}, Pixels{-x * lean, y}}) {
            if (inner(offset, offset) == square && !obstacles.blocked(offset)) return offset;
        }
    }
    return obstacles.frame().from_world(*shortest); // it is past the edge of the world
}

// The way to nearest_reachable() among the free positions, of which `nearest` is the best. That search costs the square
// of its radius, so the straight way is tried first, and then a small radius.
PIXHIT_COLD inline std::optional<Way> find_room(const ObstacleSet& obstacles, Pixels nearest, int reach, int lean,
                                                StepTest can_step, List<Stride>& strides) {
    const auto is_free = [&](Pixels offset) { return !obstacles.blocked(offset); };
    Steps steps(nearest);
    while (!steps.done() && can_step(nearest - steps.left(), steps.way())) steps.advance();
    if (steps.done() && is_free(nearest)) return straight_way(nearest, strides);
    const int close = lesser(reach, magnitude(nearest.x) + magnitude(nearest.y) + 1);
    std::optional<Pixels> found = nearest_reachable(close, lean, can_step, is_free);
    if (!found && close < reach) found = nearest_reachable(reach, lean, can_step, is_free);
    return found ? std::optional(way_to(*found, can_step, strides)) : std::nullopt;
}

} // namespace pixhit::detail
