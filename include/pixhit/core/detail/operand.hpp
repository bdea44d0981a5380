#pragma once

#include <type_traits>

namespace pixhit::detail {

// A parameter that is reached only by a conversion, which ranks below every ordinary match. So where a program has
// defined an operator of ours for itself, its own is chosen.
template <class T>
struct Operand {
    constexpr Operand(T given) : value(given) {}

    T value;
};

template <class Vector>
concept HasCoordinates = requires {
    Vector::x;
};

// Two numbers in braces make a vector, as they would without the wrapper.
template <HasCoordinates Vector>
struct Operand<Vector> {
    constexpr Operand(const Vector& given) : value(given) {}
    constexpr Operand(decltype(Vector::x) x, decltype(Vector::y) y) : value{x, y} {}

    Vector value;
};

// Whole numbers only, so that `position * 0.5` is refused and not rounded to nothing.
template <>
struct Operand<int> {
    template <class Whole>
    requires std::is_integral_v<Whole>
    constexpr Operand(Whole given) : value(static_cast<int>(given)) {}

    int value;
};

} // namespace pixhit::detail
