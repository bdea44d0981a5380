#pragma once
// Getting a body out of what it overlaps, without crossing anything that it was clear of.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/resolve/detail/way_out.hpp>
#include <pixhit/world/mover/heap.hpp>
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

// The offsets at which a buried shape touches what it began in, and those at which it touches anything else. They are
// worked out a tile at a time, as a search comes to them.
class BurialMap {
public:
    BurialMap(const ObstacleSet& obstacles, Point start) : obstacles_(obstacles), shape_(obstacles.shape_at(start)) {}

    bool is_still_inside(Point offset) { return bit(&Part::inside, offset); }
    bool meets_another(Point offset) { return bit(&Part::others, offset); }

private:
    static constexpr int side = 5, first_offset = -16 * side; // in tiles, and in pixels
    static_assert(longest_step < -first_offset);

    struct Part {
        Word inside[32], others[32];
    };

    bool bit(Word (Part::*rows)[32], Point offset) {
        const Point p = obstacles_.frame().to_world(offset) - Point{first_offset, first_offset};
        const std::int64_t number = (p.y >> 5) * side + (p.x >> 5);
        if ((known_ >> number & 1U) == 0) work_out(number);
        return ((parts_[number].*rows)[p.y & 31] >> (p.x & 31) & 1U) != 0;
    }
    PIXHIT_COLD void work_out(std::int64_t number) {
        Part& part = parts_[number] = {};
        const Point corner{first_offset + number % side * 32, first_offset + number / side * 32};
        obstacles_.any_obstacle(swept_hull(shape_, box_at(corner, 32, 32)), [&](const Obstacle& obstacle) {
            if (!obstacle.one_way)
                add_blocked_offsets(shape_, corner, 32, obstacle.stamp,
                                    touches(shape_, obstacle.stamp) ? part.inside : part.others);
            return false;
        });
        known_ |= 1U << number;
    }

    const ObstacleSet& obstacles_;
    Stamp shape_;
    Part parts_[side * side];
    Word known_ = 0;
};

// The offset that frees a buried body. It digs only if it cannot retreat, because ground that was filled up against a
// wall cannot be told from that wall.
PIXHIT_COLD inline std::optional<Point> recover(const ObstacleSet& obstacles, Point start, int reach, int lean) {
    const Stamp at_start = obstacles.shape_at(start);
    if (searchers_ahead(obstacles, at_start)) return std::nullopt;
    obstacles.bodies_in(at_start.hull().grown(reach + 33)); // as far as the search for a way out reads
    obstacles.drop_twins();
    const Box start_box = at_start.bounds();
    const auto began_in = [&](const Obstacle& sheet) { return !sheet.one_way && touches(at_start, sheet.stamp); };
    const bool is_in_ground = obstacles.selection().any_sheet(began_in);
    const bool may_be_held = obstacles.may_hold_one_way();
    Escape escape = Escape::retreat;
    BurialMap map(obstacles, start);
    const auto goes_deeper = [&](Point position, Point way) {
        return obstacles.selection().any_sheet([&](const Obstacle& sheet) {
            return began_in(sheet) && enters_ground(obstacles.shape_at(position), obstacles.frame().to_world(way),
                                                    sheet.stamp, escape, start_box);
        });
    };
    const auto can_step = [&](Point offset, Point way) {
        if (!world_positions.contains(start + offset + way) || map.meets_another(offset + way)) return false;
        if (may_be_held && way == down && obstacles.on_one_way(start + offset)) return false;
        return !is_in_ground || !map.is_still_inside(offset + way) || !goes_deeper(start + offset, way);
    };
    std::optional<Point> out;
    if (!is_in_ground) {
        // Steps are then so quick to try that there is no need to know first if there is anywhere to go.
        out = nearest_reachable(reach, lean, can_step, [&](Point offset) { return !map.is_still_inside(offset); });
    } else if (const std::optional<Point> nearest = nearest_free(obstacles, start, reach, lean)) {
        out = find_room(obstacles, start, *nearest, reach, lean, can_step);
        escape = Escape::dig;
        if (!out) out = find_room(obstacles, start, *nearest, reach, lean, can_step);
    }
    obstacles.forget_bodies();
    return out;
}

} // namespace pixhit::detail
