#pragma once
// A body's own axes, in which its `up` is (0, -1). The rules of moving are written once, in these. So in this folder a
// Point is in the body's frame unless its name or a comment says otherwise, while a Stamp and its boxes are the
// world's.

#include <pixhit/core/motion.hpp>
#include <pixhit/mask/detail/resample.hpp>
#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

inline constexpr Point up{0, -1}, down{0, 1};

class Frame {
public:
    Frame() = default; // the world's
    explicit Frame(const Body& body) : quarter_turns_(body.quarter_turns) {}

    unsigned quarter_turns() const { return quarter_turns_; }
    Point world_down() const { return to_world(Point{0, 1}); }
    Point to_world(Point p) const { return quarter_turns_ == 0 ? p : turned_by(p, quarter_turns_); }
    Point from_world(Point p) const { return quarter_turns_ == 0 ? p : turned_by(p, 4 - quarter_turns_); }

    Vec2i to_world(Vec2i v) const { return narrow(to_world(widen(v))); }
    Point from_world(Vec2i v) const { return from_world(widen(v)); }

    Box to_world(const Box& box) const { return quarter_turns_ == 0 ? box : turned_by(box, quarter_turns_); }
    Box from_world(const Box& box) const { return quarter_turns_ == 0 ? box : turned_by(box, 4 - quarter_turns_); }

private:
    PIXHIT_COLD static Box turned_by(Box box, unsigned quarter_turns) {
        if (box.empty()) return {};
        return box_at(turned_by(box.corner(), quarter_turns)) |
               box_at(turned_by(Point{box.right - 1, box.bottom - 1}, quarter_turns));
    }

    PIXHIT_COLD PIXHIT_PURE static Point turned_by(Point p, unsigned quarter_turns) {
        return quarter_turns == 2 ? Point{-p.x, -p.y} : quarter_turns == 1 ? Point{-p.y, p.x} : Point{p.y, -p.x};
    }

    unsigned quarter_turns_ = 0;
};

// From a word for each row of the world, to a word for each x of the frame.
PIXHIT_NOINLINE inline void rows_to_columns(Tile& tile, const Frame& frame) {
    const Point below = frame.world_down(), right = frame.to_world(Point{1, 0});
    if (below.x == 0) kernels().transpose_tile(tile.rows.data());
    for (std::size_t x = 0; right.x + right.y < 0 && x < 16; ++x) std::swap(tile.rows[x], tile.rows[31 - x]);
    for (std::size_t x = 0; below.x + below.y < 0 && x < 32; ++x) tile.rows[x] = reversed(tile.rows[x]);
}

inline Word bit_in(const Word* columns, Point p) { return columns[p.x] >> p.y & 1U; }

inline Point whole_pixels(Point raw) { return {raw.x / Motion::one, raw.y / Motion::one}; }
inline Point fraction_of(Point raw) { return {raw.x % Motion::one, raw.y % Motion::one}; }
inline Point raw_units(Point pixels) { return {pixels.x * Motion::one, pixels.y * Motion::one}; }
inline Point raw_units(const Motion& motion) { return {motion.raw_x(), motion.raw_y()}; }
inline Motion motion_of(Point raw) { return Motion::from_raw(raw.x, raw.y); }

} // namespace pixhit::detail
