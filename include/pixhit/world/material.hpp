#pragma once

#include <pixhit/mask/image_view.hpp>
#include <pixhit/world/layers.hpp>

#include <cstdint>

namespace pixhit {

/// What a terrain pixel is made of.
struct Material {
    Layers layer = layers::terrain; ///< It stops the bodies whose `blocked_by` names one of these.
    bool destructible = true;       ///< Terrain::carve() removes it.
    bool one_way = false;           ///< It stops only bodies that come down onto it.

    /// Compares every field.
    friend constexpr bool operator==(Material, Material) = default;
};

/// A material's number in its terrain. 0 is the one that the terrain was made with.
using MaterialId = std::uint8_t;

/// Common materials.
namespace materials {

inline constexpr Material dirt{};                                ///< Blocks, and can be carved.
inline constexpr Material rock{layers::terrain, false};          ///< Blocks, and cannot be carved.
inline constexpr Material platform{layers::terrain, true, true}; ///< Can be jumped through from below.
inline constexpr Material water{layers::water, false};           ///< Blocks nobody, and cannot be carved.
inline constexpr Material ladder{layers::ladder, true};          ///< Blocks nobody.

} // namespace materials

/// One entry in the key to a colour-coded level.
struct ColorMaterial {
    Color color{};       ///< Alpha is ignored.
    Material material{}; ///< What pixels of that colour are made of.
};

} // namespace pixhit
