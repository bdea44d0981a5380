#pragma once

#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/world/world.hpp>

#include <memory>

namespace pixhit {

namespace detail {
class MapKeeper;
} // namespace detail

/// A ClearanceMap that follows a Terrain, or a World with its doors and buildings, through edits and rollbacks. It
/// always equals one that is made afresh. It does not use or clear Terrain::dirty().
class TerrainClearance {
public:
    /// The shape is blocked by what is on these layers, and must stay in the terrain's bounds. A map has no directions,
    /// so what is one-way blocks it from every side. For units that fly or drop through, pass false for `one_way`.
    explicit TerrainClearance(Bitmask shape, Layers blocked_by = layers::terrain | layers::solid, bool one_way = true);
    /// Copies the map.
    TerrainClearance(const TerrainClearance& other);
    /// Takes the map, and leaves `other` as if it had never been updated.
    TerrainClearance(TerrainClearance&& other) noexcept;
    /// Copies `other`. If memory runs out, this one stays as it was.
    TerrainClearance& operator=(TerrainClearance other) noexcept;
    ~TerrainClearance();

    /// Brings the map up to date with a terrain alone, for the price of what has changed since the last call.
    const ClearanceMap& update(const Terrain& terrain) PIXHIT_LIFETIMEBOUND;
    /// The same with a world's terrain, and its bodies that are on the layers. Other bodies cost nothing. Keep the
    /// units that use the map off those layers, or each is in its own way.
    const ClearanceMap& update(const World& world) PIXHIT_LIFETIMEBOUND;
    /// As of the last update(). Before the first, nothing fits.
    const ClearanceMap& map() const noexcept PIXHIT_LIFETIMEBOUND { return map_; }

private:
    detail::MapKeeper& keeper();

    Bitmask shape_;
    Layers blocked_by_;
    bool one_way_;
    ClearanceMap map_;
    std::unique_ptr<detail::MapKeeper> keeper_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/clearance/terrain_clearance.ipp>
#endif
