#pragma once

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/error.hpp>
#include <pixhit/core/geometry.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace pixhit {
namespace detail {

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

// std::bit_cast is missing from the libc++ of Debian 12's Emscripten. GCC, Clang and MSVC all have the builtin.
template <class To, class From>
constexpr To bit_cast(const From& from) {
    return __builtin_bit_cast(To, from);
}

// Judged by its bits, because -ffast-math folds every comparison that would find a NaN.
constexpr bool is_below_power_of_two(double value, int power) {
    return static_cast<int>(bit_cast<std::uint64_t>(value) >> 52 & 0x7FFU) < 1023 + power;
}

// To fixed point with 16 fraction bits, truncated toward zero. Every step is exact, so all machines agree.
constexpr std::int64_t to_fixed(const char* call, const char* name, double value, int power_limit) {
    if (!is_below_power_of_two(value, 1024)) fail(call, name, " is NaN or infinite; check for a division by zero");
    if (!is_below_power_of_two(value, power_limit)) {
        fail<std::out_of_range>(call, name, " is past the limit; keep it below ", std::int64_t{1} << power_limit);
    }
    return static_cast<std::int64_t>(value * 65536);
}

constexpr std::int64_t clamped_fixed(std::int64_t value, double least, double most) {
    constexpr std::uint64_t infinity = std::uint64_t{0x7FF} << 52, minus = std::uint64_t{1} << 63;
    const std::int64_t low =
        bit_cast<std::uint64_t>(least) == (minus | infinity) ? INT64_MIN : to_fixed("Motion", "least", least, 32);
    const std::int64_t high =
        bit_cast<std::uint64_t>(most) == infinity ? INT64_MAX : to_fixed("Motion", "most", most, 32);
    if (low > high) fail("Motion", "the least value of a clamp is above the most; swap them");
    return clamped(value, low, high);
}

constexpr int saturated(std::int64_t value) { return static_cast<int>(clamped<std::int64_t>(value, INT_MIN, INT_MAX)); }

// value * numerator / denominator, for a value under 2^48. It is divided first, so that nothing can overflow.
constexpr std::int64_t scale(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
    if (denominator == 0) fail("Motion", "the divisor is 0");
    const std::int64_t quotient = value / denominator;
    if (numerator != 0 && magnitude(quotient) > (std::int64_t{1} << 48) / magnitude(numerator))
        fail<std::out_of_range>("Motion", "the product is past the limit; keep it below 2^32 pixels");
    return quotient * numerator + value % denominator * numerator / denominator;
}

} // namespace detail

/// A move or velocity in pixels, in fixed point with 16 fraction bits. Values are truncated toward zero.
/// NaN, infinity and sizes of 2^32 or more are misuse.
class Motion {
public:
    /// Raw units in one pixel.
    static constexpr std::int64_t one = 65536;

    /// No motion.
    constexpr Motion() = default;
    /// From pixels, of any arithmetic types.
    constexpr Motion(detail::Arithmetic auto x, detail::Arithmetic auto y)
        : x_(detail::to_fixed("Motion", "x", static_cast<double>(x), 32)),
          y_(detail::to_fixed("Motion", "y", static_cast<double>(y), 32)) {}
    /// From whole pixels.
    constexpr Motion(Vec2i pixels) : x_(pixels.x * one), y_(pixels.y * one) {}
    /// From pixels.
    constexpr Motion(Vec2f pixels) : Motion(pixels.x, pixels.y) {}
    /// From raw units.
    static constexpr Motion from_raw(std::int64_t x, std::int64_t y) {
        constexpr std::int64_t limit = one << 32;
        if (x <= -limit || x >= limit || y <= -limit || y >= limit) {
            detail::fail<std::out_of_range>("Motion::from_raw", "(", x, ", ", y, ") is past the limit; keep it below ",
                                            limit);
        }
        Motion motion;
        motion.x_ = x;
        motion.y_ = y;
        return motion;
    }

    /// In raw units.
    constexpr std::int64_t raw_x() const noexcept { return x_; }
    /// In raw units.
    constexpr std::int64_t raw_y() const noexcept { return y_; }
    /// In pixels. A double holds it exactly, so comparing, negating and adding it are safe in lockstep games.
    constexpr double x() const noexcept { return static_cast<double>(x_) / one; }
    /// The same for y.
    constexpr double y() const noexcept { return static_cast<double>(y_) / one; }
    /// Sets x, in pixels.
    constexpr void set_x(double pixels) { x_ = detail::to_fixed("Motion", "x", pixels, 32); }
    /// Sets y, in pixels.
    constexpr void set_y(double pixels) { y_ = detail::to_fixed("Motion", "y", pixels, 32); }
    /// Keeps x from `least` to `most` pixels; an infinity leaves that side open. A `least` above `most` is misuse.
    constexpr void clamp_x(double least, double most) { x_ = detail::clamped_fixed(x_, least, most); }
    /// The same for y.
    constexpr void clamp_y(double least, double most) { y_ = detail::clamped_fixed(y_, least, most); }
    /// In pixels.
    constexpr Vec2f to_vec2f() const noexcept { return {static_cast<float>(x_) / one, static_cast<float>(y_) / one}; }
    /// In whole pixels, truncated toward zero. Past the `int` range it gives the nearest `int`.
    constexpr Vec2i whole() const noexcept { return {detail::saturated(x_ / one), detail::saturated(y_ / one)}; }
    /// Times `numerator` / `denominator`, exactly and then truncated toward zero, so that friction such as
    /// `scaled(9, 10)` ends at rest. A denominator of 0, or a result past the limit, is misuse.
    constexpr Motion scaled(int numerator, int denominator) const {
        return from_raw(detail::scale(x_, numerator, denominator), detail::scale(y_, numerator, denominator));
    }

    /// Compares both axes.
    friend constexpr bool operator==(Motion, Motion) = default;
    /// Adds each axis.
    friend constexpr Motion operator+(Motion a, Motion b) { return from_raw(a.x_ + b.x_, a.y_ + b.y_); }
    /// Subtracts each axis.
    friend constexpr Motion operator-(Motion a, Motion b) { return from_raw(a.x_ - b.x_, a.y_ - b.y_); }
    /// The opposite motion.
    constexpr Motion operator-() const { return from_raw(-x_, -y_); }
    /// Adds `other`.
    constexpr Motion& operator+=(Motion other) { return *this = *this + other; }
    /// Subtracts `other`.
    constexpr Motion& operator-=(Motion other) { return *this = *this - other; }

    /// Scales both axes, exactly and then truncated toward zero. The factor is first truncated to 1/65536, and must be
    /// below 2^31; see also scaled().
    friend constexpr Motion operator*(Motion motion, double factor) {
        const std::int64_t fixed = detail::to_fixed("Motion", "the factor", factor, 31);
        return from_raw(detail::scale(motion.x_, fixed, one), detail::scale(motion.y_, fixed, one));
    }
    /// The same.
    friend constexpr Motion operator*(double factor, Motion motion) { return motion * factor; }
    /// Divides both axes by a whole number, truncating toward zero. A divisor of 0 is misuse.
    friend constexpr Motion operator/(Motion motion, std::integral auto divisor) {
        return motion.scaled(1, static_cast<int>(divisor));
    }
    /// Scales both axes.
    constexpr Motion& operator*=(double factor) { return *this = *this * factor; }
    /// Divides both axes.
    constexpr Motion& operator/=(std::integral auto divisor) { return *this = *this / divisor; }

private:
    std::int64_t x_ = 0, y_ = 0;
};

} // namespace pixhit
