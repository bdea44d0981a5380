#pragma once
// The other bodies' part of a Window: where each blocks the mover, over a square of positions round it. Bodies move all
// the time, so it is made afresh for each move.

#include <pixhit/world/mover/space/pair_tiles.hpp>
#include <pixhit/world/mover/space/terrain_window.hpp>

namespace pixhit::detail {

struct BodySquare {
    PairSquare touched;
    std::uint32_t body;
    bool one_way;
    bool is_scenery; // nothing blocks it
};

class BodySquares {
public:
    PairTiles pairs;

    // Sorts the bodies in `reach`. Returns false if none of them is an obstacle.
    PIXHIT_NOINLINE bool look_round(const ObstacleSet& obstacles, const Box& reach) {
        const Body& self = obstacles.body();
        obstacles_.clear();
        has_unseen_dependent_ = false;
        for (const std::uint32_t index : obstacles.neighbours(reach)) {
            const Body& other = obstacles.scene().bodies[index];
            const bool is_obstacle = obstacles.holds(index);
            has_unseen_dependent_ |= is_blocked_by(other, self) &&
                                     (!is_obstacle || other.one_way || other.quarter_turns != self.quarter_turns);
            if (is_obstacle) obstacles_.push_back(index);
        }
        return !obstacles_.empty();
    }

    // After look_round(). `corner` is that of the square, as an offset in `obstacles`.
    void fill(const ObstacleSet& obstacles, Pixels corner) {
        const Frame frame = obstacles.frame();
        const SearchArea reach(swept_hull(obstacles.shape_at({}), frame.square_at(corner, PairSquare::side)));
        const NumberedStamp shape{obstacles.shape_at(corner), pairs.numbers.number_of(obstacles.body().shape)};
        PairSquare solid{};
        found_.clear();
        one_way_.reset();
        for (const std::uint32_t index : obstacles_) {
            if (!obstacles.scene().index.meets(index, reach)) continue;
            const Body& other = obstacles.scene().bodies[index];
            const PairSquare touched = pairs.find(shape, {other.stamp(), pairs.numbers.number_of(other.shape)}, frame);
            found_.push_back({touched, index, other.one_way, other.blocked_by == 0});
            if (other.one_way && !one_way_) one_way_ = PairSquare{};
            other.one_way ? one_way_->add(touched) : solid.add(touched);
        }
        solid_ = solid;
    }

    std::span<const BodySquare> each() const { return found_.view(); }
    // Of them all together.
    const PairSquare& solid() const { return solid_; }
    const std::optional<PairSquare>& one_way() const { return one_way_; }

    // True if the mover could run into a body in `reach` that it blocks, or carry one that solid() does not show right
    // above it.
    bool has_unseen_dependent() const { return has_unseen_dependent_; }

    std::size_t memory_bytes() const { return pairs.memory_bytes() + bytes_of(obstacles_, found_); }

private:
    List<std::uint32_t> obstacles_;
    List<BodySquare> found_;
    PairSquare solid_{};
    std::optional<PairSquare> one_way_;
    bool has_unseen_dependent_ = false;
};

} // namespace pixhit::detail
