#pragma once

#include <cstdint>

namespace pixhit {

/// A set of up to 32 collision layers, one bit each.
using Layers = std::uint32_t;

/// The layers that defaults use. Bits 8 to 31 are yours: `layers::user << n`.
namespace layers {

inline constexpr Layers none = 0;          ///< No layer.
inline constexpr Layers terrain = 1U << 0; ///< Ground.
inline constexpr Layers solid = 1U << 1;   ///< Bodies of kind `solid`.
inline constexpr Layers actor = 1U << 2;   ///< Bodies of kind `actor`.
inline constexpr Layers sensor = 1U << 3;  ///< Bodies of kind `sensor`.
inline constexpr Layers water = 1U << 4;   ///< For a material that blocks nobody.
inline constexpr Layers ladder = 1U << 5;  ///< For a material that blocks nobody.
inline constexpr Layers user = 1U << 8;    ///< The first free bit.
inline constexpr Layers all = ~none;       ///< Every layer.
/// What stops a ray or a sweep unless its filter says otherwise.
inline constexpr Layers tangible = all & ~(sensor | water | ladder);

} // namespace layers
} // namespace pixhit
