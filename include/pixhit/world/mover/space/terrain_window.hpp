#pragma once
// The terrain's part of a body's Window, which is kept from move to move. Filling it takes about as long as 30 overlap
// tests, and it serves a walker for ten frames or so, normals included.

#include <pixhit/resolve/detail/normal.hpp>
#include <pixhit/world/mover/space/floor_materials.hpp>

namespace pixhit::detail {

// A body keeps this far from the edges of its window, so that it has all that a normal reads.
inline constexpr int window_margin = Surroundings::reach;

// `p` is from the corner of a square. As unsigned, what is negative is large.
inline bool is_central(Pixels p, int side) {
    return greater(static_cast<unsigned>(p.x - window_margin), static_cast<unsigned>(p.y - window_margin)) <
           static_cast<unsigned>(side - 2 * window_margin);
}

// Where in a new square a position goes, so that the room to spare lies ahead.
inline int room_behind(int heading, int least, int side) {
    return heading > 0 ? least : heading < 0 ? side - 1 - least : side / 2;
}

class TerrainWindow {
public:
    static constexpr int side = 32;

    void forget() { is_set_ = false; }
    // Forgets it if the terrain has changed within its reach.
    void bring_up_to_date(const Scene& scene, const Body& body) {
        const ChangeLog& edits = TerrainAccess::data(scene.terrain).changes;
        if (revision_ == edits.revision()) return;
        is_set_ = is_set_ && !edits.touched_since(revision_, reach_, body.blocked_by);
        revision_ = edits.revision();
    }

    // Moves, if need be, to where `position` is central. That is in the body's axes, from the world's origin, as the
    // corner is. `heading` is the sign of the motion's x.
    void cover(const Scene& scene, const Body& body, Pixels position, int heading) {
        if (!is_set_ || !is_central(position - corner_, side)) follow(scene, body, position, heading);
    }

    PIXHIT_NOINLINE void fill(const Scene& scene, const Body& body, Pixels corner) {
        const TerrainData& terrain = TerrainAccess::data(scene.terrain);
        const Stamp shape = stamp_of(body.shape);
        const Frame frame = frame_of(body);
        const Box positions = frame.square_at(corner, side);
        const bool is_inside_world = world_positions.contains(positions);
        corner_ = corner;
        reach_ = swept_hull(shape, positions);
        blocked_ = is_inside_world ? Tile{} : ~tile_of(world_positions, positions.corner());
        has_one_way_ = false;
        // With one-way pixels too, since the next move may not be one that drops through.
        Selection(scene, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
            if (sheet.one_way && !any_pixel_in(sheet.stamp, reach_)) return false;
            if (sheet.one_way && !std::exchange(has_one_way_, true)) inside_one_way_ = {};
            add_blocked_offsets(shape, positions.corner(), side, sheet.stamp,
                                (sheet.one_way ? inside_one_way_ : blocked_).rows.data());
            return false;
        });
        has_one_way_ = has_one_way_ && inside_one_way_.any();
        if (has_one_way_) frame.rows_to_columns(inside_one_way_);
        if (blocked_.any()) frame.rows_to_columns(blocked_);

        is_plain_ = is_inside_world && !terrain.ground.has_ids_near(reach_.moved(Point{} - widen(terrain.origin)));
        floors_.reset();
        if (is_plain_) floors_ = {0, 0};
        if (!is_inside_world) floors_ = FloorMaterials{};
        revision_ = terrain.changes.revision();
        is_set_ = true;
    }

    bool holds(Pixels position) const { return is_set_ && is_in_square(position - corner_, side); }
    Pixels corner() const { return corner_; }
    // The pixels that it rests on.
    const Box& reach() const { return reach_; }
    // By the terrain, or by the world's edge.
    const Tile& blocked() const { return blocked_; }
    // Where the body is in one-way pixels; null if that is nowhere.
    const Tile* inside_one_way() const { return has_one_way_ ? &inside_one_way_ : nullptr; }

    // True if all that blocks in it is of material 0.
    bool is_plain() const { return is_plain_; }
    const FloorMaterials& floors(const Scene& scene, const Body& body) {
        if (!floors_) floors_ = floor_materials(scene, body, reach_);
        return *floors_;
    }

private:
    PIXHIT_NOINLINE void follow(const Scene& scene, const Body& body, Pixels position, int heading) {
        // A body that has drifted up or down in the old window is likely to go on that way, and one that has just
        // turned round may soon turn again.
        const int drift = is_set_ ? position.y - corner_.y - side / 2 : 0;
        const bool has_turned_round = heading * std::exchange(last_heading_, static_cast<std::int8_t>(heading)) < 0;
        fill(scene, body,
             position - Pixels{room_behind(heading, has_turned_round ? window_margin + 4 : window_margin, side),
                               room_behind(magnitude(drift) > 4 ? sign(drift) : 0, window_margin + 3, side)});
    }

    bool is_set_ = false, has_one_way_ = false, is_plain_ = false;
    std::int8_t last_heading_ = 0;
    std::optional<FloorMaterials> floors_; // empty until it is asked for
    Pixels corner_;
    std::uint64_t revision_ = 0; // of the terrain
    Box reach_;
    Tile blocked_, inside_one_way_;
};

} // namespace pixhit::detail
