#pragma once
// Where each of the bodies near a mover blocks it, over the positions of its window.

#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/mover/memo.hpp>
#include <pixhit/world/mover/pair_tiles.hpp>
#include <pixhit/world/mover/shape_numbers.hpp>

namespace pixhit::detail {

class NearBodies {
public:
    ShapeNumbers numbers;
    PairTiles pairs;

    // Makes room in the caches for a world with this many moving bodies.
    void reserve(std::size_t movers) {
        if (pairs.capacity() < lesser(tiles_for_each_mover * movers, most_tiles)) grow(movers);
    }

    // Looks afresh. Returns false if none blocks any position, and then all() is not set. It stops at one
    // that blocks `here`, since a buried body asks nothing more until it has been moved.
    PIXHIT_NOINLINE bool find(const ObstacleSet& obstacles, const BlockedWindow& window, Point here,
                              bool& near_one_way) {
        const Scene& scene = obstacles.scene();
        bodies_.clear();
        for (const Obstacle& obstacle : obstacles.bodies_in(window.reach)) {
            near_one_way = near_one_way || obstacle.one_way;
            if (obstacle.one_way || (obstacle.stamp.hull() & window.reach).empty()) continue;
            const Body& body = scene.bodies[obstacle.body];
            const NumberedStamp shape{obstacles.shape_at(widen(window.corner)),
                                      numbers.number_of(scene.bodies[obstacles.self()].shape)};
            const Tile columns =
                pairs.blocked_offsets(shape, {obstacle.stamp, numbers.number_of(body.shape)}, obstacles.frame());
            all_ = columns | (bodies_.empty() ? window.columns : all_);
            bodies_.push_back({columns, obstacle.body, body.blocked_by != 0});
            if (bodies_.back().blocks(here)) break;
        }
        return !bodies_.empty();
    }

    // With the terrain.
    const Tile& all() const { return all_; }

    // The indices of those that block a position in the window, in ascending order.
    PIXHIT_NOINLINE std::span<const std::uint64_t> blocking(Point p) {
        indices_.clear();
        for (const NearBody& body : bodies_) {
            if (body.blocks(p)) indices_.push_back(body.index);
        }
        sort_keys(indices_.data(), indices_.size());
        return indices_.view();
    }

    // What the normal for a step from `p` is taken from. A body that can itself be blocked counts only if the step
    // meets it, so that a neighbour in a crowd does not tilt the floor.
    PIXHIT_NOINLINE Tile surfaces(Tile terrain, Point p, Vec2i step) const {
        for (const NearBody& body : bodies_) {
            const bool is_met =
                (step.x != 0 && body.blocks({p.x + step.x, p.y})) || (step.y != 0 && body.blocks({p.x, p.y + step.y}));
            if (is_met || !body.can_be_blocked) terrain = terrain | body.columns;
        }
        return terrain;
    }

    std::size_t memory_bytes() const {
        return numbers.memory_bytes() + pairs.memory_bytes() + bytes_of(bodies_, indices_);
    }

private:
    static constexpr std::size_t tiles_for_each_mover = 64, most_tiles = 1 << 15;

    PIXHIT_COLD void grow(std::size_t movers) {
        const std::size_t tiles = std::bit_ceil(lesser(tiles_for_each_mover * movers, most_tiles));
        numbers.reset(greater<std::size_t>(tiles / 4, 256));
        pairs.reset(tiles);
    }

    struct NearBody {
        Tile columns;
        std::uint32_t index;
        bool can_be_blocked;

        bool blocks(Point p) const { return (columns.rows[static_cast<std::size_t>(p.x)] >> p.y & 1U) != 0; }
    };

    List<NearBody> bodies_;
    List<std::uint64_t> indices_;
    Tile all_;
};

} // namespace pixhit::detail
