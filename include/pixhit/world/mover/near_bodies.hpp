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

    // After anything has moved, the window included.
    void forget() { is_current_ = false; }

    // `here` is where the selection's asker is in the window. It stops at a body that blocks it there, since a buried
    // body asks nothing more until it has been moved.
    void look(Selection selection, BlockedWindow& window, Point here) {
        if (std::exchange(is_current_, true)) return;
        has_one_way_ = has_loose_dependent_ = false;
        count_ = 0;
        const Scene& scene = selection.scene();
        const bool may_have_dependents = scene.index.has_any({0, scene.bodies[selection.asker().index].layer});
        if (may_have_dependents ||
            (scene.index.has_any(selection.wanted()) && scene.travel.reading() >= window.lonely_until))
            search(Selection(selection), window, here, may_have_dependents ? 0 : Travel::far_off);
    }

    bool empty() const { return count_ == 0; }
    // The index of the only one, if nothing blocks that; otherwise no_index.
    std::uint32_t sole_platform() const {
        return count_ == 1 && found_[0].is_scenery != 0 ? found_[0].index : no_index;
    }
    bool has_one_way() const { return has_one_way_; }
    // True if the body could run into one that it blocks, or carry one other than by being right under it.
    bool has_loose_dependent() const { return has_loose_dependent_; }
    const Tile& with_terrain(const BlockedWindow& window) const { return empty() ? window.columns : with_terrain_; }
    // It is set only if there are any.
    const Tile& bodies() const { return bodies_; }

    // The indices of those that block a position in the window, in ascending order.
    std::span<const std::uint64_t> blocking(Point p) {
        std::size_t count = 0;
        for (const NearBody& body : found()) {
            indices_[count] = body.index;
            count += body.bit(p);
        }
        sort_keys(indices_.data(), count);
        return {indices_.data(), count};
    }

    // The normal for a step from `p`. A body that can itself be blocked counts only if the step meets it, so that a
    // neighbour in a crowd does not tilt the floor.
    Vec2i normal(const BlockedWindow& window, Point p, Vec2i step) const {
        return empty() ? BlockedWindow::normal_in(window.columns.rows.data(), p, step)
                       : normal_among_bodies(window, p, step);
    }

    std::size_t memory_bytes() const {
        return numbers.memory_bytes() + pairs.memory_bytes() + bytes_of(found_, indices_);
    }

private:
    static constexpr std::size_t tiles_for_each_mover = 64, most_tiles = 1 << 15;

    PIXHIT_COLD void grow(std::size_t movers) {
        const std::size_t tiles = std::bit_ceil(lesser(tiles_for_each_mover * movers, most_tiles));
        numbers.reset(greater<std::size_t>(tiles / 4, 256));
        pairs.reset(tiles);
    }

    struct NearBody {
        PairWindow window;
        std::uint32_t index;
        Word is_scenery; // 1 if nothing blocks it

        Word bit(Point p) const { return window.columns()[p.x] >> p.y & 1U; }
    };

    std::span<const NearBody> found() const { return {found_.data(), count_}; }

    // It looks `beyond` the window's reach, to learn how long it can do without looking again.
    PIXHIT_NOINLINE void search(const Selection& selection, BlockedWindow& window, Point here, int beyond) {
        const Scene& scene = selection.scene();
        const std::uint32_t self = selection.asker().index;
        std::int64_t least_gap = beyond;
        const auto visit = [&](std::uint32_t other) {
            if (other == self) return false;
            const std::int64_t gap = beyond > 0 ? gap_between(scene.bodies[other].stamp().hull(), window.reach) : -1;
            least_gap = lesser(least_gap, gap);
            if (gap < 0) classify(selection, other);
            return false;
        };
        indices_.clear();
        scene.any_body(window.reach.grown(beyond), {selection.wanted().layers, scene.bodies[self].layer}, visit);
        window.lonely_until = scene.travel.reading_to_close(least_gap);
        if (!indices_.empty()) find_windows(scene, scene.bodies[self], window, here);
    }

    void classify(const Selection& selection, std::uint32_t index) {
        const Body &self = selection.scene().bodies[selection.asker().index], &other = selection.scene().bodies[index];
        const bool is_obstacle = selection.wanted().matches(other) && selection.accepts(index),
                   blocks = is_obstacle && !other.one_way;
        has_one_way_ |= is_obstacle && other.one_way;
        has_loose_dependent_ |=
            (other.blocked_by & self.layer) != 0 && (!blocks || other.quarter_turns != self.quarter_turns);
        if (blocks) indices_.push_back(index);
    }

    PIXHIT_NOINLINE void find_windows(const Scene& scene, const Body& self, const BlockedWindow& window, Point here) {
        constexpr std::size_t batch = 8;
        if (found_.size() < indices_.size()) found_.resize(2 * indices_.size());
        const Frame frame(self);
        const NumberedStamp shape{stamp_of(self.shape).moved(frame.to_world(widen(window.corner))),
                                  numbers.number_of(self.shape)};
        bodies_ = {};
        while (count_ < indices_.size() && (bodies_.rows[static_cast<std::size_t>(here.x)] >> here.y & 1U) == 0) {
            const std::span<NearBody> next(&found_[count_], lesser(batch, indices_.size() - count_));
            pairs.make_room(batch);
            for (NearBody& body : next) {
                body.index = static_cast<std::uint32_t>(indices_[count_++]);
                const Body& other = scene.bodies[body.index];
                body.is_scenery = other.blocked_by == 0 ? 1 : 0;
                pairs.find(shape, {other.stamp(), numbers.number_of(other.shape)}, frame, body.window);
            }
            for (NearBody& body : next) body.window.read();
            Tile all = bodies_;
            for (const NearBody& body : next) {
                const Word* const columns = body.window.columns();
                PIXHIT_UNROLL
                for (std::size_t x = 0; x < 32; ++x) all.rows[x] |= columns[x];
            }
            bodies_ = all;
        }
        with_terrain_ = bodies_ | window.columns;
    }

    PIXHIT_NOINLINE Vec2i normal_among_bodies(const BlockedWindow& window, Point p, Vec2i step) const {
        constexpr int width = 16;
        const std::int64_t first = lesser<std::int64_t>(p.x - Surroundings::reach, BlockedWindow::side - width);
        auto surfaces = words_at<width>(window.columns.rows.data() + first);
        for (const NearBody& body : found()) {
            const Word counts = 0 - (body.is_scenery | body.bit({p.x + step.x, p.y}) | body.bit({p.x, p.y + step.y}));
            const auto columns = words_at<width>(body.window.columns() + first);
            PIXHIT_UNROLL
            for (std::size_t x = 0; x < surfaces.size(); ++x) surfaces[x] |= columns[x] & counts;
        }
        return BlockedWindow::normal_in(surfaces.data(), {p.x - first, p.y}, step);
    }

    List<NearBody> found_;        // the first count_ of them
    List<std::uint64_t> indices_; // from the search, and then room for blocking()
    std::size_t count_ = 0;
    bool is_current_ = false, has_one_way_ = false, has_loose_dependent_ = false;
    Tile bodies_, with_terrain_;
};

} // namespace pixhit::detail
