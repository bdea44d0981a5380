#pragma once

#include <pixhit/world/calls/world_data.hpp>
#include <pixhit/world/clearance/map_keeper.hpp>
#include <pixhit/world/terrain_clearance.hpp>

namespace pixhit {

PIXHIT_API TerrainClearance::TerrainClearance(Bitmask shape, Layers blocked_by, bool one_way)
    : shape_(std::move(shape)), blocked_by_(blocked_by), one_way_(one_way) {}

PIXHIT_API TerrainClearance::TerrainClearance(const TerrainClearance& other)
    : shape_(other.shape_), blocked_by_(other.blocked_by_), one_way_(other.one_way_), map_(other.map_),
      keeper_(other.keeper_ ? new detail::MapKeeper(*other.keeper_) : nullptr) {}

PIXHIT_API TerrainClearance::TerrainClearance(TerrainClearance&& other) noexcept
    : TerrainClearance(other.shape_, other.blocked_by_, other.one_way_) {
    map_.swap(other.map_);
    keeper_.swap(other.keeper_);
}

PIXHIT_API TerrainClearance& TerrainClearance::operator=(TerrainClearance other) noexcept {
    shape_ = std::move(other.shape_);
    blocked_by_ = other.blocked_by_;
    one_way_ = other.one_way_;
    map_.swap(other.map_);
    keeper_.swap(other.keeper_);
    return *this;
}

PIXHIT_API TerrainClearance::~TerrainClearance() = default;

PIXHIT_API detail::MapKeeper& TerrainClearance::keeper() {
    if (!keeper_) keeper_ = std::make_unique<detail::MapKeeper>(shape_, detail::Blocking{blocked_by_, one_way_});
    return *keeper_;
}

PIXHIT_API const ClearanceMap& TerrainClearance::update(const Terrain& terrain) PIXHIT_LIFETIMEBOUND {
    keeper().update(map_, detail::TerrainAccess::data(terrain), nullptr);
    return map_;
}

PIXHIT_API const ClearanceMap& TerrainClearance::update(const World& world) PIXHIT_LIFETIMEBOUND {
    keeper().update(map_, detail::TerrainAccess::data(world.terrain()), &detail::WorldAccess::data(world).scene);
    return map_;
}

} // namespace pixhit
