#pragma once
// When does a body stand on one-way pixels? All of them count as one picture, whether they are terrain or bodies.
//
// A body's feet are the lowest pixel in each of its columns. A surface is a line of top pixels, followed left and
// right. The body stands if a foot is right on a surface that passes under all its other feet. So its head may be in
// one plank while it stands on another, and a body that is halfway through a plank does not catch on it.

#include <pixhit/core/small_list.hpp>
#include <pixhit/resolve/detail/steps.hpp>
#include <pixhit/world/mover/frame.hpp>
#include <pixhit/world/state/scene.hpp>

namespace pixhit::detail {

class OneWayPixels {
public:
    OneWayPixels(const Stamp& part, Frame frame) : frame_(frame) { parts_.push_back(part); }
    // Those of `obstacles` that are next to `shape`, or in it.
    OneWayPixels(const auto& obstacles, const Stamp& shape, Frame frame) : frame_(frame) {
        const Box region = shape.hull().grown(2 * steepest + 1);
        obstacles.any_obstacle(region, [&](const Obstacle& obstacle) {
            if (obstacle.one_way && !(obstacle.stamp.hull() & region).empty()) parts_.push_back(obstacle.stamp);
            return false;
        });
    }

    PIXHIT_NOINLINE bool get(Point pixel) const {
        for (const Stamp& part : parts_) {
            if (part.get(frame_.to_world(pixel))) return true;
        }
        return false;
    }
    PIXHIT_NOINLINE bool touch(const Stamp& shape) const {
        for (const Stamp& part : parts_) {
            if (touches(shape, part)) return true;
        }
        return false;
    }

    PIXHIT_NOINLINE bool hold_up(const Stamp& shape) const {
        return touch(shape.moved(frame_.world_down())) && (!touch(shape) || foothold(shape, 1));
    }

    // Of the pixels that the shape stands on, the leftmost (`side` is -1) or the rightmost (1).
    PIXHIT_COLD std::optional<Point> foothold(const Stamp& shape, int side) const {
        const Box box = frame_.from_world(shape.bounds());
        for (std::int64_t i = 0; i < box.width(); ++i) {
            const std::int64_t x = side < 0 ? box.left + i : box.right - 1 - i;
            const std::optional<std::int64_t> foot = foot_of(shape, box, x);
            if (!foot) continue;
            const Point below{x, *foot + 1};
            if (is_top(below) && passes_under(shape, box, below, -1) && passes_under(shape, box, below, 1))
                return below;
        }
        return std::nullopt;
    }

private:
    static constexpr int steepest = 4; // tops that differ by more from one column to the next are two surfaces

    PIXHIT_NOINLINE std::optional<std::int64_t> foot_of(const Stamp& shape, const Box& box, std::int64_t x) const {
        for (std::int64_t y = box.bottom - 1; y >= box.top; --y) {
            if (shape.get(frame_.to_world(Point{x, y}))) return y;
        }
        return std::nullopt;
    }

    PIXHIT_NOINLINE bool is_top(Point pixel) const { return get(pixel) && !get(pixel + up); }

    // Where the surface goes on in the next column. At a fork it takes the lower branch.
    std::optional<Point> next_top(Point top, int way) const {
        int depth = 1; // of the pixels under `top`, which are what a lower branch can join
        while (depth < steepest && get(top + Point{0, depth})) ++depth;
        for (Point next = top + Point{way, depth}; next.y >= top.y - steepest; --next.y) {
            if (is_top(next)) return next;
            if (next.y < top.y && !get(next)) break; // what lies higher is not joined to it
        }
        return std::nullopt;
    }

    bool passes_under(const Stamp& shape, const Box& box, Point start, int way) const {
        for (std::optional<Point> top = next_top(start, way); top && box.grown(steepest).contains(*top);
             top = next_top(*top, way)) {
            if (top->x < box.left || top->x >= box.right) break;
            if (top->y <= foot_of(shape, box, top->x).value_or(INT64_MIN)) return false;
        }
        return true;
    }

    Frame frame_;
    SmallList<Stamp, 16> parts_;
};

// The body with the lowest index that `shape` rests on, among `obstacles`; no_index if there is none.
inline std::uint32_t lowest_support(const Selection& obstacles, const Stamp& shape, Frame frame) {
    const Stamp lower = shape.moved(frame.world_down());
    std::uint32_t solid = no_index, one_way = no_index;
    obstacles.any_obstacle(lower.hull(), [&](const Obstacle& obstacle) {
        if (obstacle.body == no_index || !touches(lower, obstacle.stamp)) return false;
        if (!obstacle.one_way) {
            solid = lesser(solid, obstacle.body);
        } else if (OneWayPixels(obstacle.stamp, frame).hold_up(shape)) {
            one_way = lesser(one_way, obstacle.body);
        }
        return false;
    });
    return one_way < solid && OneWayPixels(obstacles, shape, frame).hold_up(shape) ? one_way : solid;
}

} // namespace pixhit::detail
