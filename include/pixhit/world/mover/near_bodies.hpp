#pragma once
// The bodies near a mover's window, and where each blocks it within a few pixels of where it is.

#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/mover/memo.hpp>
#include <pixhit/world/mover/pair_tiles.hpp>

namespace pixhit::detail {

// The square of positions in a window for which the bodies are known.
struct Zone {
    Vec2i corner;
    int side = BlockedWindow::side;

    bool holds(Point p, int inset = 0) const { return is_in_square(p - widen(corner), side, inset); }
    bool is_central(Point p) const { return holds(p, BlockedWindow::margin); }
};

struct NearBody {
    PairSquare blocked; // where it blocks the body that it is near
    std::uint32_t index;
    Word is_scenery; // 1 if nothing blocks it
};

// Its positions are from the window's corner.
class NearBodies {
public:
    PairTiles pairs;

    // True if there is no need to look.
    static bool is_surely_lonely(const Scene& scene, const Body& self, const BlockedWindow& window) {
        return !scene.index.has_any({0, self.layer}) &&
               (scene.travel.reading() < window.lonely_until || !scene.index.has_any({self.blocked_by, 0}));
    }

    // After anything has moved, the window included.
    void forget() { is_listed_ = is_placed_ = false; }
    // After the body has moved within its window.
    void forget_zone() { is_placed_ = false; }
    // After another has moved. If it is on the list, or out of reach, there is no need to search again.
    void note_move(const Scene& scene, const BlockedWindow& window, std::uint32_t moved) {
        bool is_on_list = false;
        for (const std::uint32_t index : blockers_) is_on_list |= index == moved;
        is_listed_ = is_listed_ && (is_on_list || !meet(scene.bodies[moved].stamp().hull(), window.reach));
        is_placed_ = false;
    }

    // `here` is where the selection's asker is, and `heading` is the sign of its motion's x.
    void look(const Selection& selection, BlockedWindow& window, Point here, int heading) {
        if (std::exchange(is_placed_, true)) return;
        const Scene& scene = selection.scene();
        const Body& self = scene.bodies[selection.asker().index];
        if (!std::exchange(is_listed_, true)) {
            has_one_way_ = has_loose_dependent_ = false;
            blockers_.clear();
            if (!is_surely_lonely(scene, self, window))
                search(selection, window, scene.index.has_any({0, self.layer}) ? 0 : Travel::far_off);
        }
        count_ = 0;
        zone_ = {};
        if (!blockers_.empty()) move_zone(scene, self, window, here, heading);
    }

    // To where `here` is central. In a crowd it stops once `here` is blocked, since a buried body asks nothing more
    // until it has been moved.
    PIXHIT_NOINLINE void move_zone(const Scene& scene, const Body& self, const BlockedWindow& window, Point here,
                                   int heading) {
        constexpr int side = PairSquare::side, last = BlockedWindow::side - side;
        if (found_.size() < blockers_.size()) grow();
        const Vec2i corner{
            clamped(static_cast<int>(here.x) - room_behind(heading, BlockedWindow::margin, side), 0, last),
            clamped(static_cast<int>(here.y) - side / 2, 0, last)};
        zone_ = {corner, side};
        const Frame frame(self);
        const NumberedStamp shape =
            pairs.numbered(self, frame.to_world(widen(window.corner + corner)) - widen(self.position));
        const Box reach = swept_hull(shape.stamp, frame.to_world(box_at({}, side, side)));
        PairSquare all{};
        std::size_t count = 0;
        for (const std::uint32_t index : blockers_) {
            const Body& other = scene.bodies[index];
            if (!meet(other.stamp().hull(), reach)) continue;
            const PairSquare blocked = pairs.find(shape, pairs.numbered(other), frame);
            found_[count++] = {blocked, index, other.blocked_by == 0 ? 1U : 0U};
            all.add(blocked);
            if (count >= crowd && all.bit(here - widen(corner)) != 0) break;
        }
        count_ = count;
        all.paste_into(bodies_, corner);
        all.add(PairSquare::cut_from(window.columns, corner));
        all.paste_into(with_terrain_, corner);
    }

    // These two are about the whole window.
    bool has_one_way() const { return has_one_way_; }
    // True if the body could run into one that it blocks, or carry one other than by being right under it.
    bool has_loose_dependent() const { return has_loose_dependent_; }

    // The rest are about the zone.
    const Zone& zone() const { return zone_; }
    std::span<const NearBody> found() const { return {found_.data(), count_}; }
    bool empty() const { return count_ == 0; }
    // The index of the only one, if nothing blocks that; otherwise no_index.
    std::uint32_t sole_platform() const {
        return count_ == 1 && found_[0].is_scenery != 0 ? found_[0].index : no_index;
    }
    const Tile& with_terrain(const BlockedWindow& window) const { return empty() ? window.columns : with_terrain_; }
    // It is set only if there are any.
    const Tile& bodies() const { return bodies_; }

    // The indices of those that block a position, in ascending order.
    std::span<const std::uint64_t> blocking(Point p) {
        std::size_t count = 0;
        for (const NearBody& body : found()) {
            order_[count] = body.index;
            count += body.blocked.bit(p - widen(zone_.corner));
        }
        sort_keys(order_.data(), count);
        return {order_.data(), count};
    }

    // The normal for a step from `p`. A body that can itself be blocked counts only if the step meets it, so that a
    // neighbour in a crowd does not tilt the floor.
    Vec2i normal(const BlockedWindow& window, Point p, Vec2i step) const {
        return empty() ? BlockedWindow::normal_in(window.columns.rows.data(), p, step)
                       : normal_among_bodies(window, p - widen(zone_.corner), step);
    }

    std::size_t memory_bytes() const { return pairs.memory_bytes() + bytes_of(blockers_, found_, order_); }

private:
    static constexpr std::size_t crowd = 8;

    PIXHIT_COLD void grow() {
        order_.resize(2 * blockers_.size());
        found_.resize(2 * blockers_.size());
    }

    // It looks `beyond` the window's reach, to learn how long it can do without looking again.
    PIXHIT_NOINLINE void search(const Selection& selection, BlockedWindow& window, int beyond) {
        const Scene& scene = selection.scene();
        const std::uint32_t self = selection.asker().index;
        std::int64_t least_gap = beyond;
        const auto visit = [&](std::uint32_t other) {
            const std::int64_t gap = beyond > 0 ? gap_between(scene.bodies[other].stamp().hull(), window.reach) : -1;
            least_gap = lesser(least_gap, gap);
            if (gap < 0) classify(selection, other);
            return false;
        };
        scene.any_body(window.reach.grown(beyond), {selection.wanted().layers, scene.bodies[self].layer, self}, visit);
        window.lonely_until = scene.travel.reading_to_close(least_gap);
    }

    void classify(const Selection& selection, std::uint32_t index) {
        const Body &self = selection.scene().bodies[selection.asker().index], &other = selection.scene().bodies[index];
        const bool is_obstacle = selection.wanted().matches(other) && selection.accepts(index),
                   blocks = is_obstacle && !other.one_way;
        has_one_way_ |= is_obstacle && other.one_way;
        has_loose_dependent_ |=
            (other.blocked_by & self.layer) != 0 && (!blocks || other.quarter_turns != self.quarter_turns);
        if (blocks) blockers_.push_back(index);
    }

    // `p` is from the zone's corner.
    PIXHIT_NOINLINE Vec2i normal_among_bodies(const BlockedWindow& window, Point p, Vec2i step) const {
        PairSquare surfaces = PairSquare::cut_from(window.columns, zone_.corner);
        for (const NearBody& body : found()) {
            const Word is_met = body.blocked.bit({p.x + step.x, p.y}) | body.blocked.bit({p.x, p.y + step.y});
            surfaces.add(body.blocked, 0 - (body.is_scenery | is_met));
        }
        return BlockedWindow::normal_in(surfaces.columns.data(), p, step);
    }

    List<std::uint32_t> blockers_; // of the window
    List<NearBody> found_;         // the first count_ of them are those of the zone
    List<std::uint64_t> order_;    // room for blocking()
    std::size_t count_ = 0;
    Zone zone_;
    bool is_listed_ = false, is_placed_ = false, has_one_way_ = false, has_loose_dependent_ = false;
    Tile bodies_, with_terrain_;
};

} // namespace pixhit::detail
