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
    static constexpr int look_round = 9; // how far from a shape the pixels can matter

    OneWayPixels(const Stamp& part, Frame frame) : frame_(frame) { parts_.push_back(part); }
    // Those of `obstacles` that are next to `shape`, or in it.
    OneWayPixels(const auto& obstacles, const Stamp& shape, Frame frame) : frame_(frame) {
        const Box region = shape.hull().grown(look_round);
        obstacles.any_obstacle(region, [&](const Obstacle& obstacle) {
            if (obstacle.one_way && !(obstacle.stamp.hull() & region).empty()) parts_.push_back(obstacle.stamp);
            return false;
        });
    }

    bool get(Point pixel) const { return (column_at(pixel) >> above & 1U) != 0; }
    PIXHIT_NOINLINE bool touch(const Stamp& shape) const {
        for (const Stamp& part : parts_) {
            if (touches(shape, part)) return true;
        }
        return false;
    }

    PIXHIT_NOINLINE bool hold_up(const Stamp& shape) const {
        const Stamp lower = shape.moved(frame_.world_down());
        if (!touch(lower)) return false;
        if (!touch(shape)) return true;
        // The surface of a plain box need not be followed, which saves a quarter of a move among such platforms.
        for (const Stamp& part : parts_) {
            if (!touches(lower, part)) continue;
            if (!is_lone_box(part)) return foothold(shape, 1).has_value();
            Box beneath = frame_.from_world(part.hull());
            beneath.bottom = frame_.from_world(shape.hull()).bottom;
            if (!any_pixel_in(shape, frame_.to_world(beneath))) return true;
        }
        return false;
    }

    // Of the pixels that the shape stands on, the leftmost (`side` is -1) or the rightmost (1).
    PIXHIT_NOINLINE std::optional<Point> foothold(const Stamp& shape, int side) const {
        const Box box = frame_.from_world(shape.bounds());
        for (std::int64_t done = 0; done < box.width(); done += 32) {
            const std::int64_t left = side < 0 ? box.left + done : box.right - done - 32;
            for (Word columns = columns_over_tops(shape, {left, box.top, left + 32, box.bottom}); columns != 0;) {
                const int column = side < 0 ? std::countr_zero(columns) : 31 - std::countl_zero(columns);
                columns ^= 1U << column;
                const Point below{left + column, *foot_of(shape, box, left + column) + 1};
                const int inward = 2 * below.x < box.left + box.right ? 1 : -1; // where it is more likely to fail
                if (passes_under(shape, box, below, inward) && passes_under(shape, box, below, -inward)) return below;
            }
        }
        return std::nullopt;
    }

private:
    static constexpr int steepest = 4; // tops that differ by more from one column to the next are two surfaces
    static constexpr int above = steepest + 1;
    static_assert(look_round == steepest + above);

    bool is_lone_box(const Stamp& part) const {
        const Box box = part.hull();
        bool is_lone = part.plane->pixels == box.width() * box.height();
        for (const Stamp& other : parts_)
            is_lone = is_lone && (&other == &part || !any_pixel_in(other, box.grown(above)));
        return is_lone;
    }

    // A bit for each of the 32 columns of `strip` in which the shape's foot is right on a top pixel.
    PIXHIT_NOINLINE Word columns_over_tops(const Stamp& shape, const Box& strip) const {
        Word found = 0, has_lower_pixel = 0;
        for (std::int64_t y = strip.bottom - 31; y + 31 > strip.top; y -= 31) {
            const Point corner = frame_.to_world(box_at({strip.left, y}, 32, 32)).corner();
            Tile own = shape.tile(corner), pixels = tile(corner);
            if (frame_.quarter_turns() != 0) {
                rows_to_frame(own);
                rows_to_frame(pixels);
            }
            for (std::size_t row = 31; row-- > 0;) {
                found |= own.rows[row] & ~has_lower_pixel & pixels.rows[row + 1] & ~pixels.rows[row];
                has_lower_pixel |= own.rows[row];
            }
        }
        return found;
    }
    // From the rows of the world to those of the frame, by way of its columns.
    PIXHIT_COLD void rows_to_frame(Tile& pixels) const {
        rows_to_columns(pixels, frame_);
        rows_to_columns(pixels, Frame());
    }
    PIXHIT_NOINLINE Tile tile(Point corner) const {
        Tile all;
        const Vec2i here;
        for (const Stamp& part : parts_) {
            if (meet(part.hull(), box_at(corner, 32, 32)))
                kernels().add_windows(*part.plane, corner - part.corner, &here, 1, all.rows.data());
        }
        return all;
    }

    PIXHIT_NOINLINE std::optional<std::int64_t> foot_of(const Stamp& shape, const Box& box, std::int64_t x) const {
        const Point below = frame_.world_down();
        Vec2i pixel = narrow(frame_.to_world(Point{x, box.bottom - 1}) - shape.corner);
        for (std::int64_t y = box.bottom - 1; y >= box.top; --y, pixel -= narrow(below)) {
            if (shape.plane->bit(pixel.x, pixel.y)) return y;
        }
        return std::nullopt;
    }

    // The pixels above and below one, which is bit `above`.
    Word column_at(Point pixel) const {
        if (!read_.contains(pixel)) read_round(pixel);
        const Point p = pixel - read_.corner();
        return columns_.rows[static_cast<std::size_t>(p.x)] >> p.y;
    }
    PIXHIT_NOINLINE void read_round(Point pixel) const {
        const Box area = box_at(pixel - Point{16, 16}, 32, 32);
        columns_ = tile(frame_.to_world(area).corner());
        rows_to_columns(columns_, frame_);
        read_ = {area.left, area.top + above, area.right, area.bottom - steepest};
    }

    // Where the surface goes on in the next column. At a fork it takes the lower branch.
    std::optional<Point> next_top(Point top, int way) const {
        const int depth = lesser(std::countr_one(column_at(top) >> above), steepest); // what a lower branch can join
        const Word next = column_at(top + Point{way, 0});
        if (const Word lower = (next & ~(next << 1)) >> above & low_bits(depth + 1); lower != 0)
            return top + Point{way, 31 - std::countl_zero(lower)};
        const int rise = std::countl_one(next << (32 - above)); // what lies past a gap is not joined to it
        return rise > 0 && rise <= steepest ? std::optional(top + Point{way, -rise}) : std::nullopt;
    }

    bool passes_under(const Stamp& shape, const Box& box, Point start, int way) const {
        for (std::optional<Point> top = next_top(start, way); top && box.grown(steepest).contains(*top);
             top = next_top(*top, way)) {
            if (top->x < box.left || top->x >= box.right) break;
            if (top->y < box.bottom && top->y <= foot_of(shape, box, top->x).value_or(INT64_MIN)) return false;
        }
        return true;
    }

    Frame frame_;
    SmallList<Stamp, 16> parts_;
    mutable Tile columns_; // the last 32x32 pixels that were read
    mutable Box read_;     // those of them that column_at() can serve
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
