#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <cstdint>
#include <vector>

namespace pixhit {

/// What an edit changed.
struct TerrainEdit {
    std::int64_t pixels = 0; ///< How many pixels changed.
    Rect dirty{};            ///< Their tight box, in world coordinates; all zero if there are none.

    /// Compares both fields.
    friend bool operator==(const TerrainEdit&, const TerrainEdit&) = default;
};

/// What Terrain::cut() does about the pieces that come loose.
struct CutOptions {
    int max_side = 128; ///< Pieces wider or taller than this, up to 1,024, stay. The cost grows with its square.
    bool lift = true;   ///< Removes the pieces from the terrain. Otherwise they are only found.
};

/// What Terrain::cut() did.
struct TerrainCut {
    TerrainEdit edit;          ///< The carved pixels and the lifted ones.
    std::vector<Patch> pieces; ///< What came loose, in world coordinates and in reading order.
};

} // namespace pixhit
