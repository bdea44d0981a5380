#pragma once
// How the outline moves when one shape takes the place of another. There are no shapes between, so this is read from
// the two. Points are in the world's axes.

#include <pixhit/resolve/detail/obstacles.hpp>

namespace pixhit::detail {

// How far, on the longer axis, the pixel of `shape` that is furthest from `other` lies from it; `most` if further.
// A distance within `allowed` on an axis does not count.
PIXHIT_NOINLINE inline int reach_beyond(const Stamp& shape, const Stamp& other, int most, Point allowed = {}) {
    int reach = 0;
    const auto is_near = [&](Point pixel) {
        const Point by{greater<std::int64_t>(allowed.x, reach), greater<std::int64_t>(allowed.y, reach)};
        return any_pixel_in(other, spanning(box_at(pixel - by), box_at(pixel + by)));
    };
    for_each_tile(shape.hull(), [&](Point corner) {
        if (reach == most) return;
        for_each_pixel(shape.tile(corner) & ~other.tile(corner), [&](int x, int y) {
            while (reach < most && !is_near(corner + Point{x, y})) ++reach;
        });
    });
    return reach;
}

// In each row, column and diagonal, a surface that stays grows on into the new pixels next to it. One that vanishes
// jumps to the next new pixels, if those are no further than the outline moves anywhere.
class OutlineChange {
public:
    OutlineChange(const Stamp& before, const Stamp& after)
        : before_(before), after_(after), area_(before.bounds() | after.bounds()) {}

    const Box& area() const { return area_; }

    // How far `other`, which was clear of the old shape, must go to stay ahead of all that comes toward it along `way`.
    PIXHIT_COLD std::int64_t push_along(Point way, const Stamp& other) {
        const Box box = other.bounds();
        std::int64_t push = 0;
        for (Point p = box.corner(); p.y < box.bottom; ++p.y) {
            for (p.x = box.left; p.x < box.right; ++p.x) {
                if (other.get(p) && !other.get(p - way)) push = greater(push, push_of_pixel(p, way));
            }
        }
        return push;
    }

private:
    // Flattened, it is a sixth quicker.
    PIXHIT_FLATTEN std::int64_t push_of_pixel(Point pixel, Point way) {
        if (!area_.contains(pixel)) return 0;
        Point source = pixel - way;
        while (area_.contains(source) && !before_.get(source)) source = source - way;
        if (!before_.get(source)) return 0;
        Point front = source + way;
        if (!after_.get(source)) {
            while (area_.contains(front) && !before_.get(front) && !after_.get(front)) front = front + way;
            if (!is_new(front) || steps_along(front - source, way) > furthest_move()) return 0;
        }
        while (is_new(front)) front = front + way;
        return steps_along(front - pixel, way);
    }

    static std::int64_t steps_along(Point offset, Point way) { return inner(offset, way) / inner(way, way); }
    bool is_new(Point pixel) const { return after_.get(pixel) && !before_.get(pixel); }

    PIXHIT_NOINLINE int furthest_move() {
        const auto most = static_cast<int>(lesser<std::int64_t>(greater(area_.width(), area_.height()), limits::move));
        if (!furthest_move_)
            furthest_move_ = greater(reach_beyond(after_, before_, most), reach_beyond(before_, after_, most));
        return *furthest_move_;
    }

    Stamp before_, after_;
    Box area_;
    std::optional<int> furthest_move_;
};

} // namespace pixhit::detail
