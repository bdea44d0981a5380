#pragma once
// Where one body fits, while nothing else moves. Positions are those of its pivot.

#include <pixhit/resolve/normal.hpp>
#include <pixhit/world/mover/one_way.hpp>

namespace pixhit::detail {

inline constexpr Box world_positions = box_at({}).grown(limits::world);

class Space {
public:
    // What lies near `positions` is looked up once. Other positions are still answered, more slowly.
    Space(const Scene& scene, std::uint32_t self, const Bitmask& shape, const Box& positions, bool with_one_way = true)
        : selection_(scene, {scene.bodies[self].blocked_by, scene.id_of(self), {}, with_one_way}, 0),
          shape_(stamp_of(shape)), gathered_(swept_hull(shape_, positions)),
          near_edge_(!world_positions.contains(positions.grown(1 << 16))) {
        const bool too_many =
            !shape_.plane->hull.empty() && selection_.any_obstacle(gathered_, [&](const Obstacle& obstacle) {
                nearby_[count_++] = {obstacle.stamp.plane, obstacle.stamp.corner.x, obstacle.stamp.corner.y,
                                     obstacle.body, obstacle.one_way};
                return count_ == std::size(nearby_);
            });
        if (too_many) gathered_ = {};
    }

    const Scene& scene() const { return selection_.scene(); }
    Stamp shape_at(Point position) const { return shape_.moved(position); }

    template <class Test>
    PIXHIT_INLINE bool any_obstacle(const Box& region, Test test) const {
        if (!gathered_.contains(region)) return any_distant_obstacle(region, test);
        for (std::size_t i = 0; i < count_; ++i) {
            const Nearby& n = nearby_[i];
            if (test(Obstacle{{n.plane, {n.x, n.y}}, n.body, n.one_way})) return true;
        }
        return false;
    }

    // As a set of obstacles, it is what blocks from every side.
    template <class Test>
    PIXHIT_INLINE bool any_of(const Box& region, Test test) const {
        return any_obstacle(region,
                            [&](const Obstacle& obstacle) { return !obstacle.one_way && test(obstacle.stamp); });
    }

    // True if nothing at all could touch the body at any of these positions.
    bool is_open(const Box& positions) const {
        const Box region = swept_hull(shape_, positions);
        return world_positions.contains(positions) &&
               !any_obstacle(region, [&](const Obstacle& obstacle) { return any_pixel_in(obstacle.stamp, region); });
    }

    PIXHIT_INLINE bool blocked(Point position) const {
        const Point p = position - window_corner_;
        if ((static_cast<std::uint64_t>(p.x) >> 5 |
             static_cast<std::uint64_t>(static_cast<std::uint64_t>(p.y) >= window_rows_)) != 0)
            return blocked_outside_window(position);
        return (window_[static_cast<std::size_t>(p.y)] >> p.x & 1U) != 0;
    }

    bool on_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        return any_obstacle(shape.hull().moved(down),
                            [&](const Obstacle& obstacle) { return obstacle.one_way && lands_on(shape, obstacle); });
    }
    bool inside_one_way(Point position) const {
        const Stamp shape = shape_at(position);
        return any_obstacle(
            shape.hull(), [&](const Obstacle& obstacle) { return obstacle.one_way && touches(shape, obstacle.stamp); });
    }
    bool supported(Point position) const { return blocked(position + down) || on_one_way(position); }
    bool can_step(Point from, Point way) const { return way == down ? !supported(from) : !blocked(from + way); }

    // Works out a window of positions round `centre` at once, after which blocked() is one bit test there.
    void cover(Point centre, bool tall) {
        window_corner_ = centre - Point{16, tall ? 16 : 8};
        window_rows_ = tall ? 32 : 16;
        window_ = {};
        if (!shape_.plane->hull.empty())
            add_blocked_offsets(shape_, window_corner_, static_cast<int>(window_rows_), *this, window_.data());
        if (!near_edge_) return;
        const Tile inside = tile_of(world_positions, window_corner_);
        for (std::size_t row = 0; row < 32; ++row) window_[row] |= ~inside.rows[row];
    }

    Surroundings surroundings(Point position) {
        const Box needed = box_at(position).grown(Surroundings::reach);
        if (!box_at(window_corner_, 32, static_cast<std::int64_t>(window_rows_)).contains(needed))
            cover(position, false);
        const Point start = needed.corner() - window_corner_;
        return {window_.data() + start.y, static_cast<int>(start.x)};
    }

    // The normal of the one-way surface that the body rests on.
    Vec2i one_way_normal(Point position) const {
        if (inside_one_way(position)) return {0, -1};
        return Surroundings(
                   blocked_offsets<16>(shape_, box_at(position).grown(Surroundings::reach).corner(), selection_).data(),
                   0)
            .normal({0, 1});
    }

    // What refuses a step: the body with the lowest ID, or else the terrain's first pixel in reading order.
    Target obstacle_toward(Point position, Point way) const {
        const Stamp here = shape_at(position), there = here.moved(way);
        const Terrain& terrain = scene().terrain;
        const bool only_terrain =
            count_ == 1 && nearby_[0].body == no_index && !near_edge_ && gathered_.contains(there.hull());
        if (only_terrain && terrain.material_count() == 1) return {{}, MaterialId{0}};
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
        if (body != no_index) return {scene().id_of(body)};
        return {{}, pixel ? terrain.material_at(narrow(*pixel)) : std::nullopt};
    }

private:
    struct Nearby { // an Obstacle that costs nothing to leave unset
        const Plane* plane;
        std::int64_t x, y;
        std::uint32_t body;
        bool one_way;
    };

    template <class Test>
    PIXHIT_NOINLINE bool any_distant_obstacle(const Box& region, Test& test) const {
        return !shape_.plane->hull.empty() && selection_.any_obstacle(region, test);
    }

    PIXHIT_NOINLINE bool blocked_outside_window(Point position) const {
        return !world_positions.contains(position) || is_blocked(shape_at(position), *this);
    }

    Selection selection_;
    Stamp shape_; // at position (0, 0)
    Box gathered_;
    bool near_edge_;
    Nearby nearby_[16];
    std::size_t count_ = 0;
    Point window_corner_;
    std::uint64_t window_rows_ = 0;
    std::array<Word, 32> window_;
};

} // namespace pixhit::detail
