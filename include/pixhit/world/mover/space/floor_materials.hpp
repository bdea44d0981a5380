#pragma once
// A body can stand only on top pixels. Mostly those in reach of its window are all of one material, such as grass, and
// then the window can name its floor without reading pixels.

#include <pixhit/world/mover/space/obstacle_set.hpp>

#include <optional>

namespace pixhit::detail {

struct FloorMaterials {
    std::optional<MaterialId> solid, one_way; // each is empty if there are several
};

PIXHIT_NOINLINE inline FloorMaterials floor_materials(const Scene& scene, const Body& body, const Box& reach) {
    const TerrainData& terrain = TerrainAccess::data(scene.terrain);
    const Box area = reach.moved(Point{} - widen(terrain.origin)) & terrain.ground.extent();
    const Point below = frame_of(body).to_world(down);
    MaterialSet solid, one_way;
    Selection(scene, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
        const Stamp pixels{sheet.stamp.plane, {}};
        for_each_tile(area, [&](Point corner) {
            if ((pixels.plane->summary(static_cast<int>(corner.x >> 5), static_cast<int>(corner.y >> 5)) & has_set) ==
                0)
                return;
            const Tile tops = pixels.tile(corner) & ~pixels.tile(corner - below);
            add_materials_of(tops, terrain.ground.ids().find(corner), sheet.one_way ? one_way : solid);
        });
        return false;
    });
    return {solid.sole(), one_way.sole()};
}

} // namespace pixhit::detail
