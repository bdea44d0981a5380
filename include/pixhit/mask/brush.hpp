#pragma once

namespace pixhit {

/// The shape by which a mask grows or shrinks.
enum class Brush {
    round,  ///< Offsets with x^2 + y^2 <= radius^2.
    square, ///< Offsets with |x| and |y| <= radius.
};

} // namespace pixhit
