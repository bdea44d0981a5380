#pragma once

#include <pixhit/core/config.hpp>
#include <pixhit/core/detail/operand.hpp>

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
    /// The same, in floats.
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
};

constexpr Vec2f Vec2i::to_vec2f() const { return {static_cast<float>(x), static_cast<float>(y)}; }

/// \name Vector arithmetic
/// Read `Operand<T>` as `T`. These give way to any function of yours that fits, so your own do not become ambiguous.
/// @{

/// The opposite direction.
constexpr Vec2f operator-(detail::Operand<Vec2f> v) { return {-v.value.x, -v.value.y}; }
/// Scales both coordinates.
constexpr Vec2f operator*(detail::Operand<float> factor, detail::Operand<Vec2f> v) { return v.value * factor.value; }
/// Divides both coordinates.
constexpr Vec2f operator/(detail::Operand<Vec2f> v, detail::Operand<float> divisor) {
    return {v.value.x / divisor.value, v.value.y / divisor.value};
}
/// Adds `b`.
constexpr Vec2f& operator+=(detail::Operand<Vec2f&> a, detail::Operand<Vec2f> b) { return a.value = a.value + b.value; }
/// Subtracts `b`.
constexpr Vec2f& operator-=(detail::Operand<Vec2f&> a, detail::Operand<Vec2f> b) { return a.value = a.value - b.value; }
/// Scales `v`.
constexpr Vec2f& operator*=(detail::Operand<Vec2f&> v, detail::Operand<float> factor) {
    return v.value = v.value * factor.value;
}
/// Divides `v`.
constexpr Vec2f& operator/=(detail::Operand<Vec2f&> v, detail::Operand<float> divisor) {
    return v.value = v.value / divisor;
}

/// Scales both coordinates by a whole number. Products wrap round at the ends of the `int` range.
constexpr Vec2i operator*(detail::Operand<Vec2i> v, detail::Operand<int> factor) {
    return {static_cast<int>(std::int64_t{v.value.x} * factor.value),
            static_cast<int>(std::int64_t{v.value.y} * factor.value)};
}
/// The same.
constexpr Vec2i operator*(detail::Operand<int> factor, detail::Operand<Vec2i> v) { return v * factor; }
/// Divides both coordinates, rounding toward zero. As with `int`, the divisor must not be 0.
constexpr Vec2i operator/(detail::Operand<Vec2i> v, detail::Operand<int> divisor) {
    return {static_cast<int>(std::int64_t{v.value.x} / divisor.value),
            static_cast<int>(std::int64_t{v.value.y} / divisor.value)};
}
/// Scales `v`.
constexpr Vec2i& operator*=(detail::Operand<Vec2i&> v, detail::Operand<int> factor) {
    return v.value = v.value * factor;
}
/// Divides `v`.
constexpr Vec2i& operator/=(detail::Operand<Vec2i&> v, detail::Operand<int> divisor) {
    return v.value = v.value / divisor;
}

/// The dot product.
constexpr float dot(detail::Operand<Vec2f> a, detail::Operand<Vec2f> b) {
    return a.value.x * b.value.x + a.value.y * b.value.y;
}
/// The dot product, exact unless all four coordinates are `INT_MIN`.
constexpr std::int64_t dot(detail::Operand<Vec2i> a, detail::Operand<Vec2i> b) {
    return std::int64_t{a.value.x} * b.value.x + std::int64_t{a.value.y} * b.value.y;
}
/// The Euclidean length.
inline float length(detail::Operand<Vec2f> v) { return static_cast<float>(PIXHIT_MATH(sqrt)(dot(v, v))); }
/// The Euclidean length, as a float. In a lockstep game compare `dot(v, v)` instead.
inline float length(detail::Operand<Vec2i> v) { return length(detail::Operand<Vec2f>(v.value.to_vec2f())); }
/// @}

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
