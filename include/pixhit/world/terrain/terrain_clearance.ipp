#pragma once

#include <pixhit/world/terrain/terrain_data.hpp>
#include <pixhit/world/terrain_clearance.hpp>

namespace pixhit {

PIXHIT_API const ClearanceMap& TerrainClearance::update(const Terrain& terrain) PIXHIT_LIFETIMEBOUND {
    using namespace detail;
    const TerrainData& data = TerrainAccess::data(terrain);
    if (terrain_identity_ != data.changes.identity() || !data.changes.reaches_back_to(revision_) ||
        map_.area().empty()) {
        map_ = ClearanceMap(shape_, terrain.pixels_on(blocked_by_, false), terrain.bounds());
        terrain_identity_ = data.changes.identity();
        revision_ = data.changes.revision();
    }
    for (; revision_ != data.changes.revision(); ++revision_) {
        // The map works in whole tiles, so it reads this far round an edit.
        const Box changed = data.changes.area_after(revision_),
                  read = changed.grown(greater(shape_.width(), shape_.height()) + 32) & data.area();
        Bits part = data.ground.pixels_on("TerrainClearance::update", read.moved(Point{} - widen(data.origin)),
                                          blocked_by_, false);
        map_.update(mask_of(std::move(part)).at(narrow(read.corner())), narrow(changed));
    }
    return map_;
}

} // namespace pixhit
