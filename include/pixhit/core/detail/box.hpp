#pragma once
// Points and rectangles in 64 bits, so that arithmetic on any `int` positions cannot overflow.

#include <pixhit/core/geometry.hpp>

#include <climits>
#include <cstdint>

namespace pixhit::detail {

// These take values, not references as std::min does, and so compile to conditional moves.
template <class T>
constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}
template <class T>
constexpr T greater(T a, T b) {
    return a < b ? b : a;
}
template <class T>
constexpr T clamped(T value, T lowest, T highest) {
    return lesser(greater(value, lowest), highest);
}
template <class T>
constexpr T magnitude(T value) {
    return value < 0 ? -value : value;
}
template <class T>
constexpr int sign(T value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

struct Point {
    std::int64_t x = 0, y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr std::int64_t inner(Point a, Point b) { return a.x * b.x + a.y * b.y; }
// True if neither axis is further than `limit` from 0. As unsigned, what is negative is large.
constexpr bool is_within(Point p, std::uint64_t limit) {
    return static_cast<std::uint64_t>(p.x) + limit <= 2 * limit && static_cast<std::uint64_t>(p.y) + limit <= 2 * limit;
}
constexpr Point widen(Vec2i v) { return {v.x, v.y}; }
constexpr Vec2i narrow(Point p) { return {static_cast<int>(p.x), static_cast<int>(p.y)}; }
constexpr bool reads_before(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

// Half-open on the right and at the bottom.
struct Box {
    std::int64_t left = 0, top = 0, right = 0, bottom = 0;

    constexpr std::int64_t width() const { return right - left; }
    constexpr std::int64_t height() const { return bottom - top; }
    constexpr Point corner() const { return {left, top}; }
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr Box moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    constexpr Box grown(std::int64_t by) const { return {left - by, top - by, right + by, bottom + by}; }
    constexpr bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
    constexpr bool contains(const Box& inner) const {
        return inner.left >= left && inner.top >= top && inner.right <= right && inner.bottom <= bottom;
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
    friend constexpr Box operator&(const Box& a, const Box& b) {
        return {greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right), lesser(a.bottom, b.bottom)};
    }
    friend constexpr Box operator|(const Box& a, const Box& b) {
        if (a.empty()) return b;
        return b.empty() ? a : spanning(a, b);
    }
    // The same for boxes that are known to hold pixels. It has no branches.
    friend constexpr Box spanning(const Box& a, const Box& b) {
        return {lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right), greater(a.bottom, b.bottom)};
    }
    // True if two such boxes share a pixel.
    friend constexpr bool meet(const Box& a, const Box& b) {
        return ((a.left - b.right) & (b.left - a.right) & (a.top - b.bottom) & (b.top - a.bottom)) < 0;
    }
};

// How many pixels lie between them, on the axis where that is more; negative if they meet.
constexpr std::int64_t gap_between(const Box& a, const Box& b) {
    return greater(greater(a.left - b.right, b.left - a.right), greater(a.top - b.bottom, b.top - a.bottom));
}

constexpr Box box_at(Point corner, std::int64_t width = 1, std::int64_t height = 1) {
    return {corner.x, corner.y, corner.x + width, corner.y + height};
}
constexpr Box widen(Rect r) { return box_at({r.x, r.y}, r.w, r.h); }
constexpr Rect narrow(const Box& b) {
    if (b.empty()) return {};
    return {static_cast<int>(b.left), static_cast<int>(b.top), static_cast<int>(b.width()),
            static_cast<int>(b.height())};
}

// Pixels outside this box do not exist.
inline constexpr Box int_range{INT_MIN, INT_MIN, std::int64_t{INT_MAX} + 1, std::int64_t{INT_MAX} + 1};

} // namespace pixhit::detail
