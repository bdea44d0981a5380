#pragma once
// Getting a body out of what it overlaps, without crossing anything that it was clear of.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/mover/obstacle_set.hpp>

namespace pixhit::detail {

// The nearest goal that steps reach within `radius`. Ties go up, and then toward `lean`, which is -1 or 1.
// No step leads back toward the start, so the way cannot go round the end of a wall.
PIXHIT_COLD inline std::optional<Point>
nearest_reachable(int radius, int lean, FunctionRef<bool(Point, Point)> can_step, FunctionRef<bool(Point)> is_goal) {
    const auto rank = [&](Point p) { return ((p.x * p.x + p.y * p.y) * 256 + p.y) * 256 - p.x * lean; };
    std::optional<Point> best;
    for (const Point quadrant : {Point{1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        const Point across{quadrant.x, 0}, along{0, quadrant.y};
        bool reached[longest_step + 1] = {}; // by column: of this row up to x, and of the row before from x on
        for (int y = 0, width = 1; y <= radius && width > 0; ++y) {
            const int width_before = std::exchange(width, 0); // nothing further out was reached
            for (int x = 0; x * x + y * y <= radius * radius && x < greater(width_before, width + 1); ++x) {
                const Point here{x * quadrant.x, y * quadrant.y};
                reached[x] = (!best || rank(here) < rank(*best)) &&
                             (here == Point{} || (reached[x] && can_step(here - along, along)) ||
                              (x > 0 && reached[x - 1] && can_step(here - across, across)));
                if (reached[x]) width = x + 1;
                if (reached[x] && is_goal(here)) best = here;
            }
        }
    }
    return best;
}

// The free offset that nearest_reachable() would like best, whether or not steps reach it.
PIXHIT_COLD inline std::optional<Point> nearest_free(const ObstacleSet& obstacles, Point start, int reach, int lean) {
    const std::optional<Vec2i> shortest = shortest_way_out(obstacles.shape_at(start), obstacles, reach);
    if (!shortest) return std::nullopt;
    // That search breaks ties in the world's axes, so all that are as near are tried again in the body's.
    const std::int64_t square = inner(widen(*shortest), widen(*shortest));
    for (std::int64_t y = -length_of(widen(*shortest)); y * y <= square; ++y) {
        const auto x = static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(square - y * y)));
        for (const Point offset : {Point{x * lean, y}, Point{-x * lean, y}}) {
            if (inner(offset, offset) == square && !obstacles.blocked(start + offset)) return offset;
        }
    }
    return obstacles.frame().from_world(*shortest); // it is past the edge of the world
}

// nearest_reachable() among the free positions, of which `nearest` is the best. Its search costs the square of its
// radius, so the straight way is tried first, and then a small radius.
PIXHIT_COLD inline std::optional<Point> find_room(const ObstacleSet& obstacles, Point start, Point nearest, int reach,
                                                  int lean, FunctionRef<bool(Point, Point)> can_step) {
    const auto is_free = [&](Point offset) { return !obstacles.blocked(start + offset); };
    Steps steps(nearest);
    while (!steps.done() && can_step(nearest - steps.left(), steps.way())) steps.advance();
    if (steps.done() && is_free(nearest)) return nearest;
    const int close = lesser(reach, static_cast<int>(magnitude(nearest.x) + magnitude(nearest.y)) + 1);
    const std::optional<Point> found = nearest_reachable(close, lean, can_step, is_free);
    return found || close == reach ? found : nearest_reachable(reach, lean, can_step, is_free);
}

// All terrain is one obstacle, so it is judged by pixels. A retreat covers no ground outside the box where it began.
// Digging may, but no part of the shape may pass from air into ground.
enum class Escape { retreat, dig };

// `way` is in the world's axes.
PIXHIT_COLD inline bool enters_ground(const Stamp& shape, Point way, const Stamp& ground, Escape escape,
                                      const Box& start) {
    const Stamp next = shape.moved(way);
    const auto enters_within = [&](const Box& part) {
        const Box area = part & next.hull();
        if (!any_pixel_in(ground, area)) return false;
        if (escape == Escape::dig && summary_in(ground, area | area.moved(Point{} - way)) == has_set) return false;
        return first_pixel_of(area,
                              [&](Point corner) {
                                  const Tile allowed = escape == Escape::dig
                                                           ? shape.tile(corner) | ground.tile(corner - way)
                                                           : tile_of(start, corner);
                                  return next.tile(corner) & ground.tile(corner) & ~allowed;
                              })
            .has_value();
    };
    const Box all = next.hull();
    if (escape == Escape::dig) return enters_within(all);
    return enters_within({all.left, all.top, all.right, start.top}) ||
           enters_within({all.left, start.bottom, all.right, all.bottom}) ||
           enters_within({all.left, all.top, start.left, all.bottom}) ||
           enters_within({start.right, all.top, all.right, all.bottom});
}

using HeapSearchers = std::array<std::uint32_t, 6>;
inline constexpr HeapSearchers no_searchers{no_index};

// In a heap of bodies that block each other, only the first few look for a way out, and the rest wait their turn.
// Otherwise each would search among all the others, in vain, every frame.
// `ahead` holds the bodies that it last found, which are most likely ahead of the next to ask too.
PIXHIT_NOINLINE inline bool waits_in_heap(const ObstacleSet& obstacles, Point position, HeapSearchers& ahead) {
    const std::uint32_t self = obstacles.self();
    const Scene& scene = obstacles.scene();
    const Stamp shape = obstacles.shape_at(position);
    const Wanted wanted = obstacles.selection().wanted();
    const auto is_ahead = [&](std::uint32_t i) {
        if (i >= self) return false;
        const Body& other = scene.bodies[i];
        return wanted.matches(other) && !other.one_way && (other.blocked_by & scene.bodies[self].layer) != 0 &&
               obstacles.selection().accepts(i) && touches(shape, other.stamp());
    };
    std::size_t count = 0;
    while (count < ahead.size() && is_ahead(ahead[count])) ++count;
    if (count == ahead.size()) return true;
    HeapSearchers found;
    count = 0;
    const bool waits = scene.any_body(shape.hull(), wanted, [&](std::uint32_t i) {
        if (is_ahead(i)) found[count++] = i;
        return count == found.size();
    });
    if (waits) ahead = found;
    return waits;
}

// The offset that frees a buried body. It digs only if it cannot retreat, because ground that was filled up against a
// wall cannot be told from that wall.
PIXHIT_COLD inline std::optional<Point> recover(const ObstacleSet& obstacles, Point start, int reach, int lean) {
    if (HeapSearchers none = no_searchers; waits_in_heap(obstacles, start, none)) return std::nullopt;
    const Stamp at_start = obstacles.shape_at(start);
    obstacles.bodies_in(at_start.hull().grown(reach + 33)); // as far as the search for a way out reads
    obstacles.drop_twins();
    const std::optional<Point> nearest = nearest_free(obstacles, start, reach, lean);
    const Box start_box = at_start.bounds();
    std::optional<Point> out;
    for (const Escape escape : {Escape::retreat, Escape::dig}) {
        const auto can_step = [&](Point offset, Point way) {
            const Stamp shape = obstacles.shape_at(start + offset);
            const Point world_way = obstacles.frame().to_world(way);
            const auto refuses = [&](const Obstacle& obstacle) {
                if (obstacle.one_way || !touches(shape.moved(world_way), obstacle.stamp)) return false;
                return !touches(at_start, obstacle.stamp) ||
                       (obstacle.body == no_index &&
                        enters_ground(shape, world_way, obstacle.stamp, escape, start_box));
            };
            return world_positions.contains(start + offset + way) &&
                   !(way == down && obstacles.on_one_way(start + offset)) &&
                   !obstacles.any_obstacle(shape.hull().moved(world_way), refuses);
        };
        if (nearest && !out) out = find_room(obstacles, start, *nearest, reach, lean, can_step);
    }
    obstacles.forget_bodies();
    return out;
}

} // namespace pixhit::detail
