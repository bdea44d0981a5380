#pragma once

#include <pixhit/core/detail/shared.hpp>
#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/world/terrain.hpp>

namespace pixhit {

/// A ClearanceMap that follows a Terrain through edits and rollbacks. It does not use or clear Terrain::dirty().
class TerrainClearance {
public:
    /// The shape is blocked by materials on these layers, except one-way ones, and must stay in the terrain's bounds.
    explicit TerrainClearance(Bitmask shape, Layers blocked_by = layers::terrain)
        : shape_(std::move(shape)), blocked_by_(blocked_by) {}

    /// Brings the map up to date, for the price of what has changed since the last call. After over 256 edits, or with
    /// another terrain, it builds the map afresh.
    const ClearanceMap& update(const Terrain& terrain) PIXHIT_LIFETIMEBOUND;
    /// As of the last update(). Before the first, nothing fits.
    const ClearanceMap& map() const noexcept PIXHIT_LIFETIMEBOUND { return map_; }

private:
    Bitmask shape_;
    Layers blocked_by_;
    ClearanceMap map_;
    detail::Shared<char> terrain_identity_;
    std::uint64_t revision_ = 0;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/terrain/terrain_clearance.ipp>
#endif
