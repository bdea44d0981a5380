#pragma once
// The units of the mover. Both types here are in a body's own axes, in which its `up` is (0, -1), so that each rule is
// written for one direction. In the world's axes, whole pixels are a Point or a Vec2i, and fractions are a Motion. Only
// a Frame converts between the two.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/core/motion.hpp>

namespace pixhit::detail {

// Whole pixels: an offset from the body unless a name says otherwise, or a direction.
struct Pixels {
    int x = 0, y = 0;

    friend constexpr bool operator==(Pixels, Pixels) = default;
    friend constexpr Pixels operator+(Pixels a, Pixels b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Pixels operator-(Pixels a, Pixels b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Pixels operator*(Pixels a, int factor) { return {a.x * factor, a.y * factor}; }
    constexpr Pixels operator-() const { return {-x, -y}; }
    constexpr Pixels& operator+=(Pixels other) { return *this = *this + other; }
    constexpr Pixels& operator-=(Pixels other) { return *this = *this - other; }
};

// In 1/65536 of a pixel.
struct Subpixels {
    std::int64_t x = 0, y = 0;

    friend constexpr bool operator==(Subpixels, Subpixels) = default;
    friend constexpr Subpixels operator+(Subpixels a, Subpixels b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Subpixels operator-(Subpixels a, Subpixels b) { return {a.x - b.x, a.y - b.y}; }
    constexpr Subpixels& operator+=(Subpixels other) { return *this = *this + other; }
};

inline constexpr Pixels up{0, -1}, down{0, 1};

// This many subpixels along a direction.
constexpr Subpixels toward(Pixels direction, std::int64_t length) {
    return {direction.x * length, direction.y * length};
}
constexpr Subpixels in_subpixels(Pixels pixels) { return toward(pixels, Motion::one); }

// These two split a motion, toward zero.
constexpr Pixels whole_pixels(Subpixels motion) {
    return {static_cast<int>(motion.x / Motion::one), static_cast<int>(motion.y / Motion::one)};
}
constexpr Subpixels fraction_of(Subpixels motion) { return motion - in_subpixels(whole_pixels(motion)); }

constexpr std::int64_t inner(Pixels a, Pixels b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
constexpr std::int64_t inner(Subpixels motion, Pixels direction) {
    return motion.x * direction.x + motion.y * direction.y;
}
inline std::int64_t length_of(Subpixels motion) { return length_of(Point{motion.x, motion.y}); }

} // namespace pixhit::detail
