#pragma once

#include <pixhit/core/config.hpp>

#include <concepts>
#include <cstdint>

/// Pixel-exact 2D collision. x grows right, y grows down, and pixels count from 0.
namespace pixhit {

struct Vec2f;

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
    /// Scales both coordinates. Products wrap round at the ends of the `int` range. The factor must be of an integer
    /// type, so that `position * 0.5` is refused and not rounded to nothing.
    friend constexpr Vec2i operator*(Vec2i v, std::integral auto factor) {
        const std::int64_t whole = static_cast<int>(factor);
        return {static_cast<int>(v.x * whole), static_cast<int>(v.y * whole)};
    }
    /// The same.
    friend constexpr Vec2i operator*(std::integral auto factor, Vec2i v) { return v * factor; }
    /// Divides both coordinates, rounding toward zero. As with `int`, the divisor must not be 0.
    friend constexpr Vec2i operator/(Vec2i v, std::integral auto divisor) {
        const std::int64_t whole = static_cast<int>(divisor);
        return {static_cast<int>(v.x / whole), static_cast<int>(v.y / whole)};
    }
    /// Scales both coordinates.
    constexpr Vec2i& operator*=(std::integral auto factor) { return *this = *this * factor; }
    /// Divides both coordinates.
    constexpr Vec2i& operator/=(std::integral auto divisor) { return *this = *this / divisor; }
    /// The same vector, in floats.
    constexpr Vec2f to_vec2f() const;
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
    /// The same.
    friend constexpr Vec2f operator*(float factor, Vec2f a) { return a * factor; }
    /// Divides both coordinates.
    friend constexpr Vec2f operator/(Vec2f a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    /// The opposite direction.
    constexpr Vec2f operator-() const { return {-x, -y}; }
    /// Adds `other`.
    constexpr Vec2f& operator+=(Vec2f other) { return *this = *this + other; }
    /// Subtracts `other`.
    constexpr Vec2f& operator-=(Vec2f other) { return *this = *this - other; }
    /// Scales both coordinates.
    constexpr Vec2f& operator*=(float factor) { return *this = *this * factor; }
    /// Divides both coordinates.
    constexpr Vec2f& operator/=(float divisor) { return *this = *this / divisor; }
};

constexpr Vec2f Vec2i::to_vec2f() const { return {static_cast<float>(x), static_cast<float>(y)}; }

/// The dot product.
constexpr float dot(Vec2f a, Vec2f b) { return a.x * b.x + a.y * b.y; }
/// The dot product, exact unless all four coordinates are `INT_MIN`.
constexpr std::int64_t dot(Vec2i a, Vec2i b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
/// The Euclidean length.
inline float length(Vec2f v) { return static_cast<float>(PIXHIT_MATH(sqrt)(dot(v, v))); }
/// The Euclidean length, as a float. In a lockstep game compare `dot(v, v)` instead.
inline float length(Vec2i v) { return length(v.to_vec2f()); }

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
