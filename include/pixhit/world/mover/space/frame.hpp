#pragma once
// Converts between the world's axes and a body's own. A Stamp is always the world's, and so is a Box unless its name or
// a comment says otherwise.

#include <pixhit/mask/detail/resample.hpp>
#include <pixhit/mask/tile.hpp>
#include <pixhit/world/mover/space/units.hpp>
#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

class Frame {
public:
    // Of `up`, clockwise.
    explicit Frame(unsigned quarter_turns = 0) : quarter_turns_(quarter_turns) {}

    friend bool operator==(Frame, Frame) = default;
    unsigned quarter_turns() const { return quarter_turns_; }

    Point to_world(Pixels p) const { return turned_out({p.x, p.y}); }
    Motion to_world(Subpixels motion) const {
        const Point raw = turned_out({motion.x, motion.y});
        return Motion::from_raw(raw.x, raw.y);
    }
    // For a motion of under a pixel.
    StoredMotion fraction_to_world(Subpixels fraction) const {
        return StoredMotion::from_raw(narrow(turned_out({fraction.x, fraction.y})));
    }
    Pixels from_world(Point p) const {
        const Vec2i own = narrow(turned_in(p));
        return {own.x, own.y};
    }
    Pixels from_world(Vec2i p) const { return from_world(widen(p)); }
    Subpixels from_world(Motion motion) const {
        const Point raw = turned_in({motion.raw_x(), motion.raw_y()});
        return {raw.x, raw.y};
    }

    Box to_world(const Box& box) const { return quarter_turns_ == 0 ? box : turned_by(box, quarter_turns_); }
    Box from_world(const Box& box) const { return quarter_turns_ == 0 ? box : turned_by(box, 4 - quarter_turns_); }
    // The square with this corner in the body's axes.
    Box square_at(Pixels corner, int side) const { return to_world(box_at({corner.x, corner.y}, side, side)); }

    // From a word for each row of the world, to a word for each x of the body's axes.
    PIXHIT_NOINLINE void rows_to_columns(Tile& tile) const {
        const Point below = to_world(down), right = to_world(Pixels{1, 0});
        if (below.x == 0) run_transpose_tile(tile.rows.data());
        if (right.x + right.y < 0) {
            for (std::size_t x = 0; x < 16; ++x) std::swap(tile.rows[x], tile.rows[31 - x]);
        }
        if (below.x + below.y < 0) {
            for (Word& column : tile.rows) column = reversed(column);
        }
    }

private:
    Point turned_out(Point p) const { return quarter_turns_ == 0 ? p : turned_by(p, quarter_turns_); }
    Point turned_in(Point p) const { return quarter_turns_ == 0 ? p : turned_by(p, 4 - quarter_turns_); }

    // These are out of line, or each of a hundred conversions would compile all the turns.
    PIXHIT_NOINLINE static Point turned_by(Point p, unsigned quarter_turns) {
        return quarter_turns == 2 ? Point{-p.x, -p.y} : quarter_turns == 1 ? Point{-p.y, p.x} : Point{p.y, -p.x};
    }
    PIXHIT_NOINLINE static Box turned_by(Box box, unsigned quarter_turns) {
        if (box.empty()) return {};
        return spanning(box_at(turned_by(box.corner(), quarter_turns)),
                        box_at(turned_by(Point{box.right - 1, box.bottom - 1}, quarter_turns)));
    }

    unsigned quarter_turns_;
};

// `p` is from the corner of a square whose side is a power of two. As unsigned, what is negative is large.
inline bool is_in_square(Pixels p, int side) { return static_cast<unsigned>(p.x | p.y) < static_cast<unsigned>(side); }

// Positions are kept as a word for each x, with a bit for each y, because a walker's questions are about heights.
inline bool bit_in(const Word* columns, Pixels p) { return (columns[p.x] >> p.y & 1U) != 0; }

} // namespace pixhit::detail
