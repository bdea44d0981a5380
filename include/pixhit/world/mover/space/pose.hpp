#pragma once
// A changing body's shape partway through the change: a mask that may be turned a little about a pivot. Only the pixels
// that are asked about are worked out, so it needs no memory.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>

namespace pixhit::detail {

// For an angle in 1/65536 of a degree, of any size.
PIXHIT_NOINLINE inline Point direction_for(std::int64_t angle) {
    return direction_of((angle % full_turn + full_turn) % full_turn);
}

class Pose {
public:
    explicit Pose(const Stamp& mask = {}) : mask_(mask) {}
    Pose(const Stamp& mask, Point pivot, std::int64_t angle)
        : mask_(mask), pivot_(pivot), back_(direction_for(-angle)), is_turned_(angle != 0) {}

    PIXHIT_NOINLINE bool covers(const Stamp& other) const {
        if (!is_turned_) return touches(mask_, other);
        const Box box = other.hull();
        Box source = box_at(source_of(box.corner()));
        for (const Point corner : {Point{box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}})
            source = spanning(source, box_at(source_of(corner)));
        if (!any_pixel_in(mask_, source)) return false;
        for (Point p = box.corner(); p.y < box.bottom; ++p.y) {
            for (p.x = box.left; p.x < box.right; ++p.x) {
                if (other.get(p) && mask_.get(source_of(p))) return true;
            }
        }
        return false;
    }

private:
    // As in Bitmask::rotated(), a pixel takes the one under its centre.
    Point source_of(Point pixel) const {
        const std::int64_t x = 2 * (pixel.x - pivot_.x) + 1, y = 2 * (pixel.y - pivot_.y) + 1; // in half pixels
        return pivot_ +
               Point{(x * back_.x - y * back_.y) >> (unit_bits + 1), (x * back_.y + y * back_.x) >> (unit_bits + 1)};
    }

    Stamp mask_;
    Point pivot_, back_;
    bool is_turned_ = false;
};

} // namespace pixhit::detail
