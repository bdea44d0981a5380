#pragma once
// Keeps a map current. It works out each stale tile once, however many changes touched it.

#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/world/clearance/watches.hpp>

namespace pixhit::detail {

class MapKeeper {
public:
    MapKeeper(Bitmask shape, Blocking blocking) : shape_(std::move(shape)), blocking_(blocking) {}

    // The scene may be null.
    void update(ClearanceMap& map, const TerrainData& terrain, const Scene* scene) {
        // If an allocation fails on the way, the next call starts afresh.
        const bool was_current = std::exchange(is_current_, false);
        const auto mark = [&](const Box& pixels) {
            if (was_current) mark_stale(map, pixels);
        };
        const bool is_alike = terrain_.catch_up(terrain, blocking_, mark);
        bodies_.catch_up(scene, blocking_, mark);
        if (was_current && is_alike) {
            refresh(map, terrain, scene);
        } else {
            map = ClearanceMap(shape_, pixels_in(terrain.area(), terrain, scene), narrow(terrain.area()));
            is_stale_ = Bitmask(tiles_for(map.area().w), tiles_for(map.area().h));
        }
        stale_.clear();
        is_current_ = true;
    }

private:
    void mark_stale(const ClearanceMap& map, const Box& pixels) {
        if (pixels.empty() || !shape_.any()) return;
        const Box positions = offsets_toward(stamp_of(shape_).hull(), pixels) & widen(map.area());
        for_each_tile(positions.moved(Point{} - widen(MapAccess::corner(map))), [&](Point corner) {
            const Vec2i tile = narrow(corner) / 32;
            if (is_stale_.get(tile)) return;
            stale_.push_back(tile);
            is_stale_.set(tile);
        });
    }

    // Stale tiles that lie side by side are worked out together.
    void refresh(ClearanceMap& map, const TerrainData& terrain, const Scene* scene) {
        for (Vec2i tile : stale_) {
            if (!is_stale_.get(tile)) continue;
            while (is_stale_.get(tile - Vec2i{1, 0})) --tile.x;
            const Point corner = widen(MapAccess::corner(map) + tile * 32);
            std::int64_t width = 0;
            for (; is_stale_.get(tile); ++tile.x, width += 32) is_stale_.set(tile, false);
            const Box positions = box_at(corner, width, 32) & widen(map.area());
            const Box covered = swept_hull(stamp_of(shape_), positions) & terrain.area();
            MapAccess::refresh(map, pixels_in(covered, terrain, scene), positions);
        }
    }

    PinnedMask pixels_in(const Box& area, const TerrainData& terrain, const Scene* scene) const {
        Bits pixels = terrain.ground.pixels_on("TerrainClearance::update", area.moved(Point{} - widen(terrain.origin)),
                                               blocking_.layers, blocking_.one_way);
        const auto draw = [&](std::uint32_t slot) {
            const Body& body = scene->bodies[slot];
            if (blocking_.includes(body)) blend(pixels, body.stamp().moved(Point{} - area.corner()), Blend::draw);
            return false;
        };
        if (scene) scene->any_body(area, {blocking_.layers, 0}, draw);
        return {mask_of(std::move(pixels)), narrow(area.corner())};
    }

    Bitmask shape_;
    Blocking blocking_;
    TerrainWatch terrain_;
    BodyWatch bodies_;
    bool is_current_ = false;
    List<Vec2i> stale_;
    Bitmask is_stale_; // a pixel for each tile of the map
};

} // namespace pixhit::detail
