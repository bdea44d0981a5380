#pragma once
// Getting a body out of what it overlaps, without crossing anything that it was clear of.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/mover/space.hpp>

namespace pixhit::detail {

// The nearest goal that steps reach within `radius`. Ties go up, and then toward `lean`, which is -1 or 1.
// No step leads back toward the start, so the way cannot go round the end of a wall.
inline std::optional<Point> nearest_reachable(int radius, int lean, FunctionRef<bool(Point, Point)> can_step,
                                              FunctionRef<bool(Point)> is_goal) {
    const auto rank = [&](Point p) { return ((p.x * p.x + p.y * p.y) * 256 + p.y) * 256 - p.x * lean; };
    std::optional<Point> best;
    for (const Point quadrant : {Point{1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        const Point across{quadrant.x, 0}, along{0, quadrant.y};
        bool reached[longest_step + 1] = {}; // by column: of this row up to x, and of the row before from x on
        for (int y = 0; y <= radius; ++y) {
            for (int x = 0; x * x + y * y <= radius * radius; ++x) {
                const Point here{x * quadrant.x, y * quadrant.y};
                reached[x] = (!best || rank(here) < rank(*best)) &&
                             (here == Point{} || (reached[x] && can_step(here - along, along)) ||
                              (x > 0 && reached[x - 1] && can_step(here - across, across)));
                if (reached[x] && is_goal(here)) best = here;
            }
        }
    }
    return best;
}

// Looks close by first, since the search costs the square of its radius.
template <class CanStep, class IsGoal>
std::optional<Point> find_room(const Space& goal_space, Point start, int reach, int lean, CanStep can_step,
                               IsGoal is_goal) {
    const std::optional<Vec2i> shortest = shortest_way_out(goal_space.shape_at(start), goal_space, reach);
    if (!shortest) return std::nullopt;
    const int close = lesser(reach, magnitude(shortest->x) + magnitude(shortest->y) + 1);
    const std::optional<Point> found = nearest_reachable(close, lean, can_step, is_goal);
    return found || close == reach ? found : nearest_reachable(reach, lean, can_step, is_goal);
}

// All terrain is one obstacle, so it is judged by pixels. A retreat covers no ground outside the box where it began.
// Digging may, but no part of the shape may pass from air into ground.
enum class Escape { retreat, dig };

inline bool enters_ground(const Stamp& shape, Point way, const Stamp& ground, Escape escape, const Box& start) {
    const Stamp next = shape.moved(way);
    const Box area = next.hull();
    if (escape == Escape::dig && summary_in(ground, area | shape.hull()) == has_set) return false;
    for (Point corner = area.corner(); corner.y < area.bottom; corner.y += 32) {
        for (corner.x = area.left; corner.x < area.right; corner.x += 32) {
            const Tile allowed =
                escape == Escape::dig ? shape.tile(corner) | ground.tile(corner - way) : tile_of(start, corner);
            if ((next.tile(corner) & ground.tile(corner) & ~allowed).any()) return true;
        }
    }
    return false;
}

// The offset that frees a buried body. It digs only if it cannot retreat, because ground that was filled up against a
// wall cannot be told from that wall.
inline std::optional<Point> recover(const Space& space, Point start, int reach, int lean) {
    const Stamp at_start = space.shape_at(start);
    const Box start_box = at_start.bounds();
    for (const Escape escape : {Escape::retreat, Escape::dig}) {
        const auto can_step = [&](Point offset, Point way) {
            const Stamp shape = at_start.moved(offset);
            return world_positions.contains(start + offset + way) &&
                   !space.any_obstacle(shape.hull().moved(way), [&](const Obstacle& obstacle) {
                       if (obstacle.one_way) return way == down && lands_on(shape, obstacle);
                       if (!touches(shape.moved(way), obstacle.stamp)) return false;
                       if (obstacle.body != no_index) return !touches(at_start, obstacle.stamp);
                       return enters_ground(shape, way, obstacle.stamp, escape, start_box) ||
                              !touches(at_start, obstacle.stamp);
                   });
        };
        if (const auto out = find_room(space, start, reach, lean, can_step,
                                       [&](Point offset) { return !space.blocked(start + offset); }))
            return out;
    }
    return std::nullopt;
}

// Where a body can take a new shape. It goes only where its old shape could, so it crosses no wall.
inline std::optional<Point> nudge(const Body& body, const Space& old_space, const Space& space) {
    const Point start = widen(body.position);
    const bool has_up = body.settings().mode == MoveMode::platformer;
    const bool stood = has_up && old_space.supported(start);
    const int reach = has_up ? clamped(greater(body.shape.height(), space.shape_at({}).plane->height) / 2,
                                       int{body.step_height}, longest_step)
                             : 0;
    // On a one-way surface the new feet may be inside it and yet not blocked, so there it looks for a place to stand.
    const bool needs_stand = stood && old_space.on_one_way(start) && space.inside_one_way(start);
    const auto settled = [&](Point p) { return stood ? p + Point{0, drop_within(space, p, reach)} : p; };

    for (const bool must_stand : {needs_stand, false}) {
        for (Point p = start; start.y - p.y <= reach && (p == start || !old_space.blocked(p)); --p.y) {
            if (!space.blocked(p) && (!must_stand || space.supported(p))) return settled(p);
        }
    }
    const std::optional<Point> aside = find_room(
        space, start, body.recovery_distance, -1,
        [&](Point offset, Point way) { return old_space.can_step(start + offset, way); },
        [&](Point offset) { return !space.blocked(start + offset); });
    return aside ? std::optional(settled(start + *aside)) : std::nullopt;
}

} // namespace pixhit::detail
