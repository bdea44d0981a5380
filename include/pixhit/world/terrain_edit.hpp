#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/world/material.hpp>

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
    /// When an island that was already floating is split, its largest part stays. If false, all its parts fall.
    bool keep_largest = true;
};

/// A loose piece: all its pixels, where they were in world coordinates, and what they are made of.
struct TerrainPiece : Patch {
    /// The pixels of one material.
    struct Part {
        MaterialId material = 0; ///< As numbered in the terrain that it came from.
        Bitmask mask;            ///< In the rectangle of the whole piece.
    };

    std::vector<Part> parts; ///< In the order of their materials.
};

/// What Terrain::cut() did.
struct TerrainCut {
    TerrainEdit edit;                 ///< The carved pixels and the lifted ones.
    std::vector<TerrainPiece> pieces; ///< What came loose, in reading order.
};

} // namespace pixhit
