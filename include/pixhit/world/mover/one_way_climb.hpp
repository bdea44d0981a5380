#pragma once
// Nothing stops a body from walking into a one-way slope, so it is lifted instead. That keeps feet that are on or above
// a one-way surface from getting beneath it.

#include <pixhit/world/mover/obstacle_set.hpp>

namespace pixhit::detail {

// For one step to the side, from a position that is free to one that is free.
class OneWayClimb {
public:
    // `stands_at` is ObstacleSet::on_one_way(), or something quicker. `highest` is how much a surface may rise in one
    // column.
    OneWayClimb(const ObstacleSet& obstacles, FunctionRef<bool(Point)> stands_at, Point from, int way, int highest)
        : obstacles_(obstacles), stands_at_(stands_at), from_(from), to_(from + Point{way, 0}), way_(way),
          highest_(highest) {}

    // For a step that ends in one-way pixels: how far up the body must go first; empty if it would have to and cannot.
    std::optional<int> lift(bool on_solid_floor) const {
        const std::optional<int> height = on_solid_floor ? from_solid_floor() : from_above();
        for (int y = 1; height && y <= *height; ++y) {
            if (!obstacles_.blocked(from_ - Point{0, y}) && (y < *height || !obstacles_.blocked(to_ - Point{0, y})))
                continue;
            return on_solid_floor ? std::optional(0) : std::nullopt; // no headroom
        }
        return height;
    }

private:
    bool stands(Point position, int height) const { return stands_at_(position - Point{0, height}); }

    // It leaves solid ground for a surface that rises from that ground, and not for a shelf that it is passing.
    PIXHIT_COLD int from_solid_floor() const {
        int height = 0;
        while (height <= highest_ && !stands(to_, height)) ++height;
        if (height == 0 || height > highest_) return 0;
        if (!stands(from_, 0)) {
            for (int y = 1; y <= height + highest_; ++y) {
                if (stands(from_, y)) return 0; // it was already in that surface
            }
        }
        return reaches_the_ground() ? height : 0;
    }

    // True if a one-way pixel under the body is level with its soles, or lies on something solid.
    PIXHIT_COLD bool reaches_the_ground() const {
        const Stamp shape = obstacles_.shape_at(to_);
        const Box box = obstacles_.frame().from_world(shape.bounds()),
                  lower_half{box.left, box.top + box.height() / 2, box.right, box.bottom + 1};
        const OneWayPixels pixels(obstacles_, shape, obstacles_.frame());
        for (Point p = lower_half.corner(); p.y < lower_half.bottom; ++p.y) {
            for (p.x = lower_half.left; p.x < lower_half.right; ++p.x) {
                if (!pixels.get(p)) continue;
                const Box beneath = obstacles_.frame().to_world(box_at(p + Point{-1, 1}, 3, 1));
                if (p.y >= box.bottom - 1 ||
                    obstacles_.any_of(beneath, [&](const Stamp& solid) { return any_pixel_in(solid, beneath); }))
                    return true;
            }
        }
        return false;
    }

    // The surface below the feet goes on at the nearest height where the body could stand after the step.
    std::optional<int> from_above() const {
        int gap = 0;
        for (; !stands(from_, -gap); ++gap) {
            if (gap + 1 >= highest_ || obstacles_.blocked(from_ + Point{0, gap + 1})) return 0;
        }
        for (int change = 0; change <= highest_; ++change) {
            if (stands(to_, change - gap)) return greater(change - gap, 0);
            if (change > 0 && stands(to_, -change - gap)) return 0;
        }
        return gap == 0 ? over_junction() : 0;
    }

    // The surface has ended, or else it runs under something thicker, such as a shelf, which the body then mounts.
    PIXHIT_COLD std::optional<int> over_junction() const {
        constexpr int thickest = 16;
        const Stamp shape = obstacles_.shape_at(from_);
        const OneWayPixels pixels(obstacles_, shape, obstacles_.frame());
        const std::optional<Point> foremost = pixels.foothold(shape, way_);
        if (!foremost || !pixels.get(*foremost + Point{way_, -1})) return 0;
        for (int height = highest_ + 1; height <= highest_ + thickest; ++height) {
            if (stands(to_, height)) return height;
        }
        return std::nullopt;
    }

    const ObstacleSet& obstacles_;
    FunctionRef<bool(Point)> stands_at_;
    Point from_, to_;
    int way_, highest_;
};

} // namespace pixhit::detail
