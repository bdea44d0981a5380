#pragma once

#include <pixhit/world/mover/floor_materials.hpp>
#include <pixhit/world/mover/obstacle_set.hpp>

namespace pixhit::detail {

// True if inset <= x, y < side - inset. As unsigned, what is negative is large.
inline bool is_in_square(Point p, int side, int inset) {
    return greater(static_cast<std::uint64_t>(p.x - inset), static_cast<std::uint64_t>(p.y - inset)) <
           static_cast<unsigned>(side - 2 * inset);
}

// Where in a new square a position goes, so that the room to spare lies ahead.
inline int room_behind(int heading, int least, int side = 32) {
    return heading > 0 ? least : heading < 0 ? side - 1 - least : side / 2;
}

// Where the terrain and the world's edge block a body, for 32x32 positions. It takes about as long as 30 overlap tests,
// and serves a walker for ten frames or so, normals included.
struct BlockedWindow {
    static constexpr int side = 32;
    static constexpr int margin = Surroundings::reach; // a body keeps this far from the edges of its window

    bool is_set = false;
    bool near_one_way = false, is_one_way_mapped = false; // see OneWayMap
    bool inside_world = false;
    bool only_material_0 = false;               // nothing else of the terrain, nor the world's edge, is in reach
    std::int8_t last_heading = 0;               // of follow()
    std::optional<FloorMaterials> known_floors; // see floors()
    Vec2i corner;
    std::uint64_t revision = 0;     // of the terrain
    std::uint64_t lonely_until = 0; // no body that blocks can be in reach before Travel reads this
    Box reach;                      // the pixels that it rests on
    Tile columns;                   // a word for each x, because a walker's questions are about heights

    // These take positions from the corner.
    static bool holds(Point p, int inset = 0) { return is_in_square(p, side, inset); }

    // True if a window has all that is within `margin` of this position in it.
    static bool is_central(Point p) { return holds(p, margin); }
    // The rule for normals treats both axes alike, so columns serve as its rows.
    static Vec2i normal_in(const Word* columns, Point p, Vec2i step) {
        constexpr int radius = Surroundings::reach;
        const Vec2i swapped =
            Surroundings(columns + p.x - radius, static_cast<int>(p.y) - radius).normal({step.y, step.x});
        return {swapped.y, swapped.x};
    }

    // Unsets it if the terrain has changed within its reach.
    void bring_up_to_date(const Scene& scene, const Body& body) {
        const ChangeLog& edits = TerrainAccess::data(scene.terrain).changes;
        if (revision == edits.revision()) return;
        is_set = is_set && !edits.touched_since(revision, reach, body.blocked_by);
        revision = edits.revision();
    }

    // Moves to where `position` is central. `heading` is the sign of the motion's x.
    PIXHIT_NOINLINE void follow(const Scene& scene, const Body& body, Point position, int heading) {
        // A body that has drifted up or down in the old window is likely to go on that way, and one that has just
        // turned round may soon turn again.
        const std::int64_t drift = position.y - corner.y - side / 2;
        const int behind =
            heading * std::exchange(last_heading, static_cast<std::int8_t>(heading)) < 0 ? margin + 4 : margin;
        fill(scene, body,
             position - Point{room_behind(heading, behind),
                              room_behind(is_set && magnitude(drift) > 4 ? sign(drift) : 0, margin + 3)});
    }

    const FloorMaterials& floors(const Scene& scene, const Body& body) {
        if (!known_floors) known_floors = inside_world ? floor_materials(scene, body, reach) : FloorMaterials{};
        return *known_floors;
    }

    Box positions() const { return box_at(widen(corner), side, side); }

    PIXHIT_NOINLINE void fill(const Scene& scene, const Body& body, Point new_corner) {
        const TerrainData& terrain = TerrainAccess::data(scene.terrain);
        corner = narrow(new_corner);
        const Stamp shape = stamp_of(body.shape);
        const Frame frame(body);
        const Box in_world = frame.to_world(positions());
        reach = swept_hull(shape, in_world);
        inside_world = world_positions.contains(positions());
        columns = inside_world ? Tile{} : ~tile_of(world_positions, in_world.corner());
        near_one_way = is_one_way_mapped = false;
        // With one-way pixels too, since the next move may not be one that drops through.
        Selection(scene, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
            if (sheet.one_way) {
                near_one_way = near_one_way || any_pixel_in(sheet.stamp, reach);
            } else {
                add_blocked_offsets(shape, in_world.corner(), side, sheet.stamp, columns.rows.data());
            }
            return false;
        });
        if (near_one_way) reach = reach.grown(OneWayPixels::look_round);
        if (columns.any()) rows_to_columns(columns, frame);
        only_material_0 = inside_world && !terrain.ground.has_ids_near(reach.moved(Point{} - widen(terrain.origin)));
        known_floors.reset();
        if (only_material_0) known_floors.emplace(FloorMaterials{0, 0});
        revision = terrain.changes.revision();
        lonely_until = 0;
        is_set = true;
    }
};

} // namespace pixhit::detail
