#pragma once
// A terrain's hash is a sum of these terms, so that an edit can update it, and so that it does not depend on history.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/hash.hpp>
#include <pixhit/mask/tile.hpp>
#include <pixhit/world/material.hpp>

namespace pixhit::detail {

// For a pixel of any material but 0.
inline std::uint64_t hash_of(MaterialId id, Point pixel) {
    return scramble(packed(narrow(pixel)) | std::uint64_t{id} << 56);
}

// For the pixels of a tile that are not air.
inline std::uint64_t hash_of(const Tile& tile, Point corner) {
    if (!tile.any()) return 0;
    Hasher hasher;
    hasher.add(packed(narrow(corner)));
    for (std::size_t y = 0; y < 32; y += 2) hasher.add(packed(tile.rows[y], tile.rows[y + 1]));
    return hasher.value();
}

} // namespace pixhit::detail
