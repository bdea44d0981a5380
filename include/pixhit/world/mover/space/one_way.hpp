#pragma once
// When does a body stand on one-way pixels? All of them count as one picture, whether they are terrain or bodies.
//
// A body's feet are the lowest pixel in each of its columns. A surface is a line of top pixels, followed left and
// right. The body stands if a foot is right on a surface that passes under all its other feet. So its head may be in
// one plank while it stands on another, and a body that is halfway through a plank does not catch on it.
//
// Pixels and boxes here are in the body's axes, from the world's origin.

#include <pixhit/core/small_list.hpp>
#include <pixhit/world/index/scene.hpp>
#include <pixhit/world/mover/space/frame.hpp>

namespace pixhit::detail {

// The rule, for a body that would be in one-way pixels if it were a pixel lower. One that is in none yet stands.
bool is_held_up(bool is_inside, auto has_foothold) { return !is_inside || has_foothold(); }

class OneWayPixels {
public:
    static constexpr int look_round = 9; // how far from a shape the pixels can matter

    explicit OneWayPixels(Frame frame) : frame_(frame) {}
    OneWayPixels(const Stamp& part, Frame frame) : frame_(frame) { add(part); }

    void add(const Stamp& part) { parts_.push_back(part); }

    bool get(Pixels pixel) const { return (column_at(pixel) >> above & 1U) != 0; }
    bool touch(const Stamp& shape) const {
        for (const Stamp& part : parts_) {
            if (touches(shape, part)) return true;
        }
        return false;
    }
    PIXHIT_NOINLINE bool hold_up(const Stamp& shape) const {
        return touch(shape.moved(frame_.to_world(down))) &&
               is_held_up(touch(shape), [&] { return foothold(shape, 0).has_value(); });
    }

    // Of the pixels that the shape stands on, the leftmost (`side` is -1), the rightmost (1) or any (0).
    PIXHIT_NOINLINE std::optional<Pixels> foothold(const Stamp& shape, int side) const {
        const Box box = frame_.from_world(shape.bounds());
        std::optional<Pixels> best;
        any_top_beneath(shape, box, [&](Pixels top) {
            const int inward = top.x - box.left < box.right - top.x ? 1 : -1; // where it is likelier to fail
            if ((!best || (top.x - best->x) * side > 0) && passes_under(shape, box, top, inward) &&
                passes_under(shape, box, top, -inward))
                best = top;
            return best && side == 0;
        });
        return best;
    }

    // The rows of the world, from this corner.
    Tile tile(Point corner) const {
        Tile all;
        const Vec2i here;
        for (const Stamp& part : parts_)
            kernels().add_windows(*part.plane, corner - part.corner, &here, 1, all.rows.data());
        return all;
    }
    bool any_in(const Box& region) const {
        for (const Stamp& part : parts_) {
            if (any_pixel_in(part, region)) return true;
        }
        return false;
    }

private:
    static constexpr int steepest = 4; // tops that differ by more from one column to the next are two surfaces
    static constexpr int above = steepest + 1;
    static_assert(look_round == steepest + above);

    // Calls test(top), until it returns true, for each top pixel that is right under a foot.
    bool any_top_beneath(const Stamp& shape, const Box& box, auto test) const {
        for (auto x = static_cast<int>(box.left); x < box.right; x += 32) {
            Word lower = 0; // the columns in which the shape has a pixel below this row
            for (auto y = static_cast<int>(box.bottom) - 31; y + 31 > box.top; y -= 31) {
                Tile own = shape.tile(frame_.square_at({x, y}, 32).corner());
                turn_rows(own);
                read_from({x, y});
                const Tile pixels = rows_;                                // test() may read others
                Word rows = kernels().used_rows(pixels.rows.data()) >> 1; // those with a pixel beneath
                for (std::size_t row = 32; rows != 0; rows &= low_bits(static_cast<int>(row))) {
                    const auto next = static_cast<std::size_t>(31 - std::countl_zero(rows));
                    while (--row > next) lower |= own.rows[row];
                    const Word tops = pixels.rows[row + 1] & ~pixels.rows[row];
                    for (Word feet = tops & own.rows[row] & ~lower; feet != 0; feet &= feet - 1) {
                        if (test(Pixels{x + std::countr_zero(feet), y + static_cast<int>(row) + 1})) return true;
                    }
                    lower |= own.rows[row];
                }
                for (const Word row : own.rows) lower |= row;
            }
        }
        return false;
    }

    // From the rows of the world to those of the body's axes, by way of its columns.
    void turn_rows(Tile& pixels) const {
        if (frame_.quarter_turns() == 0) return;
        frame_.rows_to_columns(pixels);
        Frame().rows_to_columns(pixels);
    }
    PIXHIT_NOINLINE void read_from(Pixels corner) const {
        rows_ = tile(frame_.square_at(corner, 32).corner());
        turn_rows(rows_);
        read_ = corner;
    }

    // Makes sure that `rows_` has the pixels above and below this one, and gives its place there.
    Pixels read_round(Pixels pixel) const {
        if (!read_ || !is_in_square(pixel + up * above - *read_, 32) ||
            !is_in_square(pixel + down * steepest - *read_, 32))
            read_from(pixel - Pixels{16, 16});
        return pixel - *read_;
    }
    Word row(int y) const { return rows_.rows[static_cast<std::size_t>(y)]; }

    // The pixels above and below one, which is bit `above`.
    Word column_at(Pixels pixel) const {
        const Pixels p = read_round(pixel);
        Word column = 0;
        for (int y = p.y + steepest; y >= p.y - above; --y) column = 2 * column + (row(y) >> p.x & 1U);
        return column;
    }

    // How many columns next_top() would surely go on level, since each has a top in this row and none below it.
    int level_run(Pixels top, int way) const {
        const Pixels p = read_round(top + Pixels{way, 0});
        Word level = row(p.y) & ~row(p.y - 1);
        for (int y = p.y + 1; y <= p.y + steepest; ++y) level &= ~row(y) | row(y - 1);
        return way > 0 ? std::countr_one(level >> p.x) : std::countl_one(level << (31 - p.x));
    }

    // Where the surface goes on in the next column. At a fork it takes the lower branch.
    std::optional<Pixels> next_top(Pixels top, int way) const {
        const int depth = lesser(std::countr_one(column_at(top) >> above), steepest); // what a lower branch can join
        const Word next = column_at(top + Pixels{way, 0});
        if (const Word lower = (next & ~(next << 1)) >> above & low_bits(depth + 1); lower != 0)
            return top + Pixels{way, 31 - std::countl_zero(lower)};
        const int rise = std::countl_one(next << (32 - above)); // what lies past a gap is not joined to it
        return rise > 0 && rise <= steepest ? std::optional(top + Pixels{way, -rise}) : std::nullopt;
    }

    bool passes_under(const Stamp& shape, const Box& box, Pixels top, int way) const {
        while (top.x + way >= box.left && top.x + way < box.right) {
            const int run = level_run(top, way), first = top.x + way;
            const std::optional<Pixels> next = run > 0 ? top + Pixels{way * run, 0} : next_top(top, way);
            if (!next || next->y < box.top - steepest || next->y >= box.bottom + steepest) break;
            top = *next;
            const Box beneath{lesser(first, top.x), top.y, greater(first, top.x) + 1, box.bottom};
            if (any_pixel_in(shape, frame_.to_world(beneath))) return false;
        }
        return true;
    }

    Frame frame_;
    SmallList<Stamp, 16> parts_;
    mutable Tile rows_;                  // the last 32x32 pixels that were read
    mutable std::optional<Pixels> read_; // their corner
};

} // namespace pixhit::detail
