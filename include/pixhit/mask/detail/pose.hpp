#pragma once
// A mask partway through a turn. Only the pixels that are asked about are worked out, so it needs no memory.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/mask/detail/stamp.hpp>

namespace pixhit::detail {

// For an angle in 1/65536 of a degree, of any size.
PIXHIT_NOINLINE inline Point direction_for(std::int64_t angle) {
    return direction_of((angle % full_turn + full_turn) % full_turn);
}

class Pose {
public:
    explicit Pose(const Stamp& mask = {}) : mask_(mask) {}
    // Turned about `pivot`, and then mirrored about it on each axis where `flip` is -1.
    Pose(const Stamp& mask, Point pivot, std::int64_t angle, Point flip = {1, 1})
        : mask_(mask), pivot_(pivot), turn_(direction_for(angle)), flip_(flip),
          is_turned_(angle != 0 || flip != Point{1, 1}) {}

    bool get(Point pixel) const { return mask_.get(source_of(pixel)); }

    PIXHIT_NOINLINE Box hull() const {
        const auto image_of = [&](Point p) {
            const Point d = p - pivot_;
            return pivot_ + Point{((d.x * turn_.x - d.y * turn_.y) >> unit_bits) * flip_.x,
                                  ((d.x * turn_.y + d.y * turn_.x) >> unit_bits) * flip_.y};
        };
        return mask_.hull().empty() ? Box{} : box_round(mask_.hull(), image_of).grown(1);
    }

    // False if it has no pixel in `area`, and would have none if its pixels were moved by up to `slack`.
    PIXHIT_NOINLINE bool may_reach(const Box& area, std::int64_t slack = 0) const {
        const auto source = [&](Point p) { return source_of(p); };
        return !area.empty() && any_pixel_in(mask_, box_round(area, source).grown(slack));
    }

    PIXHIT_NOINLINE bool covers(const Stamp& other) const {
        if (!is_turned_) return touches(mask_, other);
        return any_pixel(other.hull(), [&](Point p) { return other.get(p); });
    }
    PIXHIT_NOINLINE bool covers(const Pose& other) const {
        if (!other.is_turned_) return covers(other.mask_);
        return any_pixel(other.hull(), [&](Point p) { return other.get(p); });
    }

private:
    // As in Bitmask::rotated(), a pixel takes the one under its centre.
    Point source_of(Point pixel) const {
        const std::int64_t x = (2 * (pixel.x - pivot_.x) + 1) * flip_.x, y = (2 * (pixel.y - pivot_.y) + 1) * flip_.y;
        return pivot_ +
               Point{(x * turn_.x + y * turn_.y) >> (unit_bits + 1), (y * turn_.x - x * turn_.y) >> (unit_bits + 1)};
    }

    static Box box_round(const Box& box, auto map) {
        Box all = box_at(map(box.corner()));
        for (const Point corner : {Point{box.right, box.top}, {box.left, box.bottom}, {box.right, box.bottom}})
            all = spanning(all, box_at(map(corner)));
        return all;
    }

    bool any_pixel(const Box& area, auto is_wanted) const {
        const Box box = area & hull();
        if (!may_reach(box)) return false;
        for (Point p = box.corner(); p.y < box.bottom; ++p.y) {
            for (p.x = box.left; p.x < box.right; ++p.x) {
                if (is_wanted(p) && get(p)) return true;
            }
        }
        return false;
    }

    Stamp mask_;
    Point pivot_, turn_{std::int64_t{1} << unit_bits, 0}, flip_{1, 1};
    bool is_turned_ = false;
};

} // namespace pixhit::detail
