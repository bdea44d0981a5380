#pragma once

#include <cstdint>

/// Pixel-exact 2D collision. x grows right, y grows down, and pixels count from 0.
namespace pixhit {

/// A pixel, or a move in whole pixels. Sums wrap round at the ends of the `int` range.
struct Vec2i {
    int x = 0; ///< Grows right.
    int y = 0; ///< Grows down.

    /// Compares both coordinates.
    friend constexpr bool operator==(Vec2i, Vec2i) = default;
    /// Adds each coordinate.
    friend constexpr Vec2i operator+(Vec2i a, Vec2i b) {
        return {static_cast<int>(std::int64_t{a.x} + b.x), static_cast<int>(std::int64_t{a.y} + b.y)};
    }
    /// Subtracts each coordinate.
    friend constexpr Vec2i operator-(Vec2i a, Vec2i b) {
        return {static_cast<int>(std::int64_t{a.x} - b.x), static_cast<int>(std::int64_t{a.y} - b.y)};
    }
    /// The opposite move.
    constexpr Vec2i operator-() const { return Vec2i{} - *this; }
    /// Moves by `other`.
    constexpr Vec2i& operator+=(Vec2i other) { return *this = *this + other; }
    /// Moves back by `other`.
    constexpr Vec2i& operator-=(Vec2i other) { return *this = *this - other; }
};

/// A direction or a velocity. Floats appear only at the edge of the API; no decision rests on them.
struct Vec2f {
    float x = 0; ///< Grows right.
    float y = 0; ///< Grows down.

    /// Compares both coordinates exactly.
    friend constexpr bool operator==(Vec2f, Vec2f) = default;
    /// Adds each coordinate.
    friend constexpr Vec2f operator+(Vec2f a, Vec2f b) { return {a.x + b.x, a.y + b.y}; }
    /// Subtracts each coordinate.
    friend constexpr Vec2f operator-(Vec2f a, Vec2f b) { return {a.x - b.x, a.y - b.y}; }
    /// Scales both coordinates.
    friend constexpr Vec2f operator*(Vec2f a, float factor) { return {a.x * factor, a.y * factor}; }
};

/// The pixels from (x, y) up to, but not including, (x + w, y + h).
struct Rect {
    int x = 0; ///< Left column.
    int y = 0; ///< Top row.
    int w = 0; ///< Width in pixels.
    int h = 0; ///< Height in pixels.

    /// Compares all four fields.
    friend constexpr bool operator==(Rect, Rect) = default;
    /// True if it holds no pixel.
    constexpr bool empty() const { return w <= 0 || h <= 0; }
    /// True if it holds `pixel`.
    constexpr bool contains(Vec2i pixel) const {
        return pixel.x >= x && pixel.y >= y && std::int64_t{pixel.x} - x < w && std::int64_t{pixel.y} - y < h;
    }
};

} // namespace pixhit
