#pragma once
// Names what refuses a step, by reading pixels.

#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/mover/space/obstacle_set.hpp>

namespace pixhit::detail {

// Adds the materials of a sheet that a step from `here` to `there` would newly cover. Returns false if there are none.
inline bool add_materials_met(const Ground& ground, const Obstacle& sheet, const Stamp& here, const Stamp& there,
                              MaterialSet& met) {
    const Box area = there.hull() & sheet.stamp.hull();
    bool is_met = false;
    for (std::int64_t top = area.top; top < area.bottom; top += 32) {
        for (std::int64_t left = area.left; left < area.right; left += 32) {
            const Point corner{left, top};
            Tile covered = there.tile(corner) & sheet.stamp.tile(corner);
            if (sheet.one_way) covered = covered & ~here.tile(corner);
            for_each_pixel(covered, [&](int x, int y) {
                met.add(ground.ids().get(corner + Point{x, y} - sheet.stamp.corner, 0));
                is_met = true;
            });
        }
    }
    return is_met;
}

// Calls visit(target) for all that refuses a step: bodies in ascending order, then materials, then the world's edge.
// `order` is scratch memory.
PIXHIT_NOINLINE inline void for_each_blocker(const ObstacleSet& obstacles, Pixels from, Pixels way,
                                             List<std::uint64_t>& order, FunctionRef<void(Target)> visit) {
    const Stamp here = obstacles.shape_at(from), there = obstacles.shape_at(from + way);
    const bool meets_one_way = way == down && obstacles.on_one_way(from);
    const Ground& ground = TerrainAccess::data(obstacles.scene().terrain).ground;
    MaterialSet materials;
    bool meets_terrain = false;
    order.clear();
    obstacles.any_obstacle(there.hull(), [&](const Obstacle& obstacle) {
        if (obstacle.one_way && !meets_one_way) return false;
        const bool is_sheet = obstacle.body == no_index;
        const bool is_met =
            is_sheet ? add_materials_met(ground, obstacle, here, there, materials) : touches(there, obstacle.stamp);
        const bool refuses = obstacle.one_way ? OneWayPixels(obstacle.stamp, obstacles.frame()).hold_up(here) : is_met;
        if (refuses && !is_sheet) order.push_back(obstacle.body);
        meets_terrain |= refuses && is_sheet;
        return false;
    });
    sort_keys(order.data(), order.size());
    for (const std::uint64_t index : order) visit({obstacles.scene().id_of(static_cast<std::uint32_t>(index))});
    for (std::size_t id = 0; meets_terrain && id < ground.materials().size(); ++id) {
        if (materials.contains(static_cast<MaterialId>(id))) visit({{}, static_cast<MaterialId>(id)});
    }
    if (!world_positions.contains(obstacles.position_at(from + way))) visit({});
}

} // namespace pixhit::detail
