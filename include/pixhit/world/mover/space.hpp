#pragma once
// Where one body fits, while nothing else moves. Positions are those of its pivot.

#include <pixhit/resolve/detail/normal.hpp>
#include <pixhit/world/mover/one_way.hpp>

namespace pixhit::detail {

inline constexpr Box world_positions = box_at({}).grown(limits::world);

// How far down the ground is; 0 if it is further than `reach`.
int drop_within(const auto& space, Point from, int reach) {
    for (int depth = 0; depth <= reach; ++depth) {
        if (space.supported(from + Point{0, depth})) return depth;
    }
    return 0;
}

class Space {
public:
    // What lies near `positions` is looked up once. Other positions are still answered, more slowly.
    Space(const Scene& scene, std::uint32_t self, const Bitmask& shape, const Box& positions, bool with_one_way = true)
        : scene_(scene), self_(self), with_one_way_(with_one_way), shape_(stamp_of(shape)), positions_(positions) {
        const Layers blocked_by = shape_.plane->hull.empty() ? 0 : scene.bodies[self].blocked_by;
        for (const Sheet& sheet : TerrainAccess::data(scene.terrain).ground.sheets()) {
            if ((sheet.layer & blocked_by) == 0) continue;
            may_meet_more_ |= sheet.one_way;
            const Stamp stamp{&plane_of(sheet.pixels), widen(scene.terrain.origin())};
            if (!sheet.one_way || (with_one_way && any_pixel_in(stamp, swept_hull(shape_, positions))))
                add({stamp, no_index, sheet.one_way});
        }
        if (scene.index.has_any({blocked_by, 0})) gather_bodies();
    }

    Stamp shape_at(Point position) const { return shape_.moved(position); }

    template <class Test>
    bool any_obstacle(const Box& region, Test test) const {
        if (!swept_hull(shape_, positions_).contains(region)) return any_distant_obstacle(region, test);
        for (std::size_t i = 0; i < count_; ++i) {
            const Nearby& n = nearby_[i];
            if (test(Obstacle{{n.plane, {n.x, n.y}}, n.body, n.one_way})) return true;
        }
        return false;
    }

    // As a set of obstacles, it is what blocks from every side.
    template <class Test>
    bool any_of(const Box& region, Test test) const {
        return any_obstacle(region,
                            [&](const Obstacle& obstacle) { return !obstacle.one_way && test(obstacle.stamp); });
    }

    // True if nothing at all could touch the body at any of these positions.
    bool is_open(const Box& positions) const {
        const Box region = swept_hull(shape_, positions);
        return world_positions.contains(positions) &&
               !any_obstacle(region, [&](const Obstacle& obstacle) { return any_pixel_in(obstacle.stamp, region); });
    }

    PIXHIT_NOINLINE bool blocked(Point position) const {
        return !world_positions.contains(position) || is_blocked(shape_at(position), *this);
    }

    // Sets the 32x32 positions from `corner` that bodies block.
    void add_bodies(Point corner, Tile& blocked) const {
        any_obstacle(swept_hull(shape_, box_at(corner, 32, 32)), [&](const Obstacle& obstacle) {
            if (obstacle.body != no_index && !obstacle.one_way)
                add_blocked_offsets(shape_, corner, 32, OneObstacle(obstacle.stamp), blocked.rows.data());
            return false;
        });
    }

    bool on_one_way(Point position) const {
        return may_meet_more_ && (has_one_way_ || !is_near(position)) && lands_on_one_way(position);
    }
    bool inside_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        return any_obstacle(
            shape.hull(), [&](const Obstacle& obstacle) { return obstacle.one_way && touches(shape, obstacle.stamp); });
    }
    bool supported(Point position) const { return blocked(position + down) || on_one_way(position); }
    bool can_step(Point from, Point way) const { return way == down ? !supported(from) : !blocked(from + way); }

    // The normal of the one-way surface that the body rests on.
    PIXHIT_NOINLINE Vec2i one_way_normal(Point position) const {
        if (inside_one_way(position)) return {0, -1};
        return Surroundings(
                   blocked_offsets<16>(shape_, box_at(position).grown(Surroundings::reach).corner(), selection())
                       .data(),
                   0)
            .normal({0, 1});
    }

    // What refuses a step: the body with the lowest ID, or else the terrain's first pixel in reading order.
    PIXHIT_NOINLINE Target obstacle_toward(Point position, Point way) const {
        const Stamp here = shape_at(position), there = here.moved(way);
        std::uint32_t body = no_index;
        std::optional<Point> pixel;
        any_obstacle(there.hull(), [&](const Obstacle& obstacle) {
            if (obstacle.one_way && !(way == down && lands_on(here, obstacle))) return false;
            if (obstacle.body == no_index) {
                keep_first(pixel, first_shared_pixel(there, obstacle.stamp));
            } else if (touches(there, obstacle.stamp)) {
                body = lesser(body, obstacle.body);
            }
            return false;
        });
        if (body != no_index) return {scene_.id_of(body)};
        return {{}, pixel ? scene_.terrain.material_at(narrow(*pixel)) : std::nullopt};
    }

private:
    struct Nearby { // an Obstacle that costs nothing to leave unset
        const Plane* plane;
        std::int64_t x, y;
        std::uint32_t body;
        bool one_way;
    };

    Selection selection() const {
        return {scene_, {scene_.bodies[self_].blocked_by, scene_.id_of(self_), {}, with_one_way_}, 0};
    }
    bool is_near(Point position) const { return positions_.grown(-1).contains(position); }

    bool add(const Obstacle& obstacle) {
        if (count_ == std::size(nearby_)) {
            positions_ = {}; // too many to keep, so every question goes to the index
            return false;
        }
        nearby_[count_++] = {obstacle.stamp.plane, obstacle.stamp.corner.x, obstacle.stamp.corner.y, obstacle.body,
                             obstacle.one_way};
        has_one_way_ |= obstacle.one_way;
        return true;
    }

    PIXHIT_NOINLINE void gather_bodies() {
        may_meet_more_ = true;
        scene_.any_body(swept_hull(shape_, positions_), {scene_.bodies[self_].blocked_by, 0}, [&](std::uint32_t i) {
            const Body& body = scene_.bodies[i];
            if (i == self_ || (body.one_way && !with_one_way_)) return false;

            return !add({body.stamp(), i, body.one_way});
        });
    }

    template <class Test>
    PIXHIT_NOINLINE bool any_distant_obstacle(const Box& region, Test& test) const {
        return !shape_.plane->hull.empty() && selection().any_obstacle(region, test);
    }

    PIXHIT_NOINLINE bool lands_on_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        return any_obstacle(shape.hull().moved(down),
                            [&](const Obstacle& obstacle) { return obstacle.one_way && lands_on(shape, obstacle); });
    }

    const Scene& scene_;
    std::uint32_t self_;
    bool with_one_way_, has_one_way_ = false; // of what is near
    bool may_meet_more_ = false;              // a body or a one-way surface could block it somewhere
    Stamp shape_;                             // at position (0, 0)
    Box positions_;
    std::size_t count_ = 0;
    Nearby nearby_[16];
};

} // namespace pixhit::detail
