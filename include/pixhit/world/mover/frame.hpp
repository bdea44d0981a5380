#pragma once
// A body's own axes, in which its `up` is (0, -1). The rules of moving are written once, in these. So in this folder a
// Point is in the body's frame unless its name or a comment says otherwise, while a Stamp and its boxes are the
// world's.

#include <pixhit/core/motion.hpp>
#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

class Frame {
public:
    explicit Frame(const Body& body) : down_(Point{} - widen(body.up())) {}

    Point world_down() const { return down_; }
    Point to_world(Point p) const { return {p.x * down_.y + p.y * down_.x, p.y * down_.y - p.x * down_.x}; }
    Point from_world(Point p) const { return {p.x * down_.y - p.y * down_.x, p.x * down_.x + p.y * down_.y}; }

    Vec2i to_world(Vec2i v) const { return narrow(to_world(widen(v))); }
    Point from_world(Vec2i v) const { return from_world(widen(v)); }

    PIXHIT_NOINLINE Box to_world(const Box& box) const {
        return box.empty() ? Box{} : box_at(to_world(box.corner())) | box_at(to_world(last_of(box)));
    }
    PIXHIT_NOINLINE Box from_world(const Box& box) const {
        return box.empty() ? Box{} : box_at(from_world(box.corner())) | box_at(from_world(last_of(box)));
    }

private:
    static Point last_of(const Box& box) { return {box.right - 1, box.bottom - 1}; }

    Point down_;
};

inline Point whole_pixels(Point raw) { return {raw.x / Motion::one, raw.y / Motion::one}; }
inline Point fraction_of(Point raw) { return {raw.x % Motion::one, raw.y % Motion::one}; }
inline Point raw_units(Point pixels) { return {pixels.x * Motion::one, pixels.y * Motion::one}; }
inline Point raw_units(const Motion& motion) { return {motion.raw_x(), motion.raw_y()}; }
inline Motion motion_of(Point raw) { return Motion::from_raw(raw.x, raw.y); }

} // namespace pixhit::detail
