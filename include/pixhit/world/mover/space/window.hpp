#pragma once
// Where a moving body fits, as offsets from where its walk has brought it. This is all that the rules see of the world.
//
// The answers are those of the ObstacleSet, only quicker. They are read from a square of positions that goes along with
// the body: its TerrainWindow, or among other bodies a smaller square that holds them too. For a position outside that
// square the ObstacleSet is asked.

#include <pixhit/world/mover/space/blockers.hpp>
#include <pixhit/world/mover/space/body_squares.hpp>
#include <pixhit/world/mover/space/steps.hpp>

namespace pixhit::detail {

// The memory that one Window at a time works in.
struct WindowScratch {
    Nearby nearby;
    BodySquares bodies;
    PairSquare blocked{}, inside_one_way{}; // the terrain and the bodies together
    Tile foothold_known, has_foothold;
    List<std::uint64_t> order;

    std::size_t memory_bytes() const { return nearby.memory_bytes() + bodies.memory_bytes() + bytes_of(order); }
};

// What one body keeps of its Window from move to move.
struct TerrainWindows {
    TerrainWindow own;
    TerrainWindow beyond; // for where a steep face is followed, which a body at the foot of one asks in every move
};

class Window {
public:
    // `terrain.own` must be up to date. `heading` is the sign of the motion's x.
    Window(const ObstacleSet& obstacles, TerrainWindows& terrain, WindowScratch& scratch, int heading)
        : obstacles_(obstacles), terrain_(terrain), scratch_(scratch), heading_(heading) {
        open_at({});
    }

    // From where the body began.
    Pixels travelled() const { return corner_ + here(); }

    void go(Pixels offset) {
        x_ += offset.x;
        y_ += offset.y;
        if (!is_central(here(), side_)) move_square();
    }
    // It looks at the other bodies afresh.
    void open_at(Pixels offset) {
        const Pixels position = obstacles_.frame().from_world(obstacles_.position_at({})) + offset;
        terrain_.own.cover(obstacles_.scene(), obstacles_.body(), position, heading_);
        const Pixels in_square = position - terrain_.own.corner();
        corner_ = offset - in_square;
        x_ = in_square.x;
        y_ = in_square.y;
        side_ = TerrainWindow::side;
        blocked_ = terrain_.own.blocked().rows.data();
        inside_one_way_ = one_way_terrain() ? one_way_terrain()->rows.data() : nullptr;
        in_terrain_ = {};
        bodies_ = {};
        if (obstacles_.may_hold_bodies() && scratch_.bodies.look_round(obstacles_, terrain_.own.reach())) add_bodies();
        if (inside_one_way_) scratch_.foothold_known = {};
    }

    bool blocked(Pixels offset) const {
        const Pixels p = here() + offset;
        return holds(p) ? bit_in(blocked_, p) : blocked_beyond(offset.x, offset.y);
    }
    // The same for a position within `window_margin`, which the square always holds.
    bool blocked_close_by(Pixels offset) const {
        PIXHIT_ASSERT(greater(magnitude(offset.x), magnitude(offset.y)) <= window_margin);
        return bit_in(blocked_, here() + offset);
    }
    bool supported(Pixels offset) const {
        return blocked(offset + down) ||
               (may_meet_one_way(magnitude(offset.x) + magnitude(offset.y) + 1) && on_one_way(offset));
    }
    PIXHIT_NOINLINE bool can_step(Pixels from, Pixels way) const {
        return way == down ? !supported(from) : !blocked(from + way);
    }

    // How many positions in a row are blocked, or free, from `start` on; `most` if there are more.
    int blocked_upward(Pixels start, int most) const { return run<-1, true>(start, most); }
    int free_upward(Pixels start, int most) const { return run<-1, false>(start, most); }
    int free_downward(Pixels start, int most) const { return run<1, false>(start, most); }

    // True if nothing at all is in or next to the box that holds a straight flight.
    PIXHIT_NOINLINE bool is_open(Pixels flight) const {
        const Frame frame = obstacles_.frame();
        return obstacles_.is_open(
            spanning(box_at(frame.to_world(travelled())), box_at(frame.to_world(travelled() + flight))));
    }

    // False only if the body is in no one-way pixel at any position within this distance on each axis.
    bool may_meet_one_way(int distance) const { return inside_one_way_ || distance > window_margin; }
    bool inside_one_way(Pixels offset) const {
        const Pixels p = here() + offset;
        return holds(p) ? inside_one_way_ && bit_in(inside_one_way_, p) : obstacles_.inside_one_way(corner_ + p);
    }
    PIXHIT_NOINLINE bool on_one_way(Pixels offset) const {
        return inside_one_way(offset + down) &&
               is_held_up(inside_one_way(offset), [&] { return has_foothold(offset); });
    }
    // See ObstacleSet.
    bool one_way_reaches_the_ground(Pixels offset) const {
        return obstacles_.one_way_reaches_the_ground(travelled() + offset);
    }
    bool has_one_way_at_soles(Pixels offset) const { return obstacles_.has_one_way_at_soles(travelled() + offset); }
    bool one_way_runs_under_more(Pixels offset, int way) const {
        return obstacles_.one_way_runs_under_more(travelled() + offset, way);
    }

    // Points out of what blocks `step` from every side.
    Pixels normal(Pixels step) const { return bodies_.empty() ? normal_in(blocked_, step) : normal_among_bodies(step); }
    // For a body that rests on one-way pixels alone.
    PIXHIT_NOINLINE Pixels one_way_normal() const {
        PIXHIT_ASSERT(inside_one_way_);
        if (inside_one_way({})) return up;
        Word both[TerrainWindow::side];
        for (int x = x_ - window_margin; x <= x_ + window_margin; ++x) both[x] = blocked_[x] | inside_one_way_[x];
        return normal_in(both, down);
    }

    // As for_each_blocker(), for a step from here or from a position next to it.
    void for_each_blocker(Pixels from, Pixels way, auto visit) const {
        if (bodies_.empty() && !inside_one_way_ && blocked_close_by(from + way)) {
            if (const std::optional<MaterialId> material = material_toward(way)) return visit(Target{{}, material});
        }
        for_each_of_several(from, way, visit);
    }

    // False only if the body would neither push nor carry another on this way, which has brought it here.
    PIXHIT_NOINLINE bool may_disturb_others(const Way& way) const {
        if (!obstacles_.may_hold_bodies() || scratch_.bodies.has_unseen_dependent()) return true;
        const auto is_clear = [&](Pixels p) {
            return holds(p - Pixels{1, 1}) && holds(p + Pixels{1, 1}) &&
                   (bodies_.empty() || !scratch_.bodies.solid().has(p + up));
        };
        Pixels at = here() - way.offset;
        bool all_clear = is_clear(at);
        for (const Stride& stride : way.strides) {
            // In the middle of an upright leg, the position above is on the way too.
            for (const Pixels leg : {stride.first, stride.second, stride.third})
                all_clear &= is_clear(at += leg) && (leg.x == 0 || (magnitude(leg.x) == 1 && leg.y == 0));
        }
        return !all_clear;
    }

private:
    bool holds(Pixels p) const { return is_in_square(p, side_); }

    Pixels here() const { return {x_, y_}; }
    const Tile* one_way_terrain() const { return obstacles_.ignored.one_way ? nullptr : terrain_.own.inside_one_way(); }

    PIXHIT_NOINLINE void move_square() {
        obstacles_.note_examined(terrain_.own.reach());
        open_at(travelled());
    }

    PIXHIT_FLATTEN PIXHIT_NOINLINE void add_bodies() {
        constexpr int side = PairSquare::side, last = TerrainWindow::side - side;
        const Pixels corner{clamped(x_ - room_behind(heading_, window_margin, side), 0, last),
                            clamped(y_ - side / 2, 0, last)};
        BodySquares& bodies = scratch_.bodies;
        bodies.fill(obstacles_, corner_ + corner);
        in_terrain_ = corner;
        corner_ += corner;
        x_ -= corner.x;
        y_ -= corner.y;
        side_ = side;
        bodies_ = bodies.each();
        scratch_.blocked = PairSquare::cut_from(terrain_.own.blocked(), corner);
        scratch_.blocked.add(bodies.solid());
        blocked_ = scratch_.blocked.columns.data();
        if (!one_way_terrain() && !bodies.one_way()) return;
        scratch_.inside_one_way = one_way_terrain() ? PairSquare::cut_from(*one_way_terrain(), corner) : PairSquare{};
        if (bodies.one_way()) scratch_.inside_one_way.add(*bodies.one_way());
        inside_one_way_ = scratch_.inside_one_way.columns.data();
    }

    // It takes x and y apart, or its callers would pack them whether or not they call it.
    PIXHIT_NOINLINE bool blocked_beyond(int x, int y) const { return run_beyond({x, y}, 1, true, 1) == 1; }
    PIXHIT_NOINLINE int run_beyond(Pixels start, int vertical, bool of_blocked, int most) const {
        const bool is_among_bodies = obstacles_.may_hold_bodies();
        int length = 0;
        while (length < most) {
            Pixels offset = start + Pixels{0, length * vertical};
            const Pixels position = terrain_.own.corner() + in_terrain_ + here() + offset;
            const TerrainWindow& terrain =
                terrain_.own.holds(position) ? terrain_.own : window_beyond(position, offset);
            for (Pixels p = position - terrain.corner(); length < most && is_in_square(p, TerrainWindow::side);
                 p.y += vertical, offset.y += vertical, ++length) {
                const bool is_blocked = bit_in(terrain.blocked().rows.data(), p) ||
                                        (is_among_bodies && obstacles_.blocked_by_body(travelled() + offset));
                if (is_blocked != of_blocked) return length;
            }
        }
        return length;
    }
    const TerrainWindow& window_beyond(Pixels position, Pixels heading) const {
        constexpr int behind = 8, side = TerrainWindow::side;
        TerrainWindow& beyond = terrain_.beyond;
        beyond.bring_up_to_date(obstacles_.scene(), obstacles_.body());
        if (!beyond.holds(position)) {
            const Pixels room{room_behind(heading.x, behind, side), room_behind(heading.y, behind, side)};
            beyond.fill(obstacles_.scene(), obstacles_.body(), position - room);
        }
        obstacles_.note_examined(beyond.reach());
        return beyond;
    }

    template <int Vertical, bool OfBlocked>
    int run(Pixels start, int most) const {
        const Pixels p = here() + start;
        if (!holds(p)) return run_beyond(start, Vertical, OfBlocked, most);
        const Word ends = OfBlocked ? ~blocked_[p.x] : blocked_[p.x];
        const int length = Vertical > 0 ? std::countr_zero(ends >> p.y) : std::countl_zero(ends << (31 - p.y));
        const int known = Vertical > 0 ? side_ - p.y : p.y + 1;
        return lesser(length + 1, most) <= known ? lesser(length, most) : run_beyond(start, Vertical, OfBlocked, most);
    }

    // Following a surface is slow, and the rules ask about one position several times.
    bool has_foothold(Pixels offset) const {
        const Pixels p = here() + offset;
        if (!holds(p)) return obstacles_.has_foothold(corner_ + p);
        Word &known = scratch_.foothold_known.rows[static_cast<std::size_t>(p.x)],
             &found = scratch_.has_foothold.rows[static_cast<std::size_t>(p.x)];
        const Word bit = 1U << p.y;
        if ((known & bit) == 0) found = obstacles_.has_foothold(corner_ + p) ? found | bit : found & ~bit;
        known |= bit;
        return (found & bit) != 0;
    }

    // The rule for normals treats both axes alike, so columns serve as its rows.
    Pixels normal_in(const Word* columns, Pixels step) const {
        const Vec2i swapped = Surroundings(columns + x_ - window_margin, y_ - window_margin).normal({step.y, step.x});
        return {swapped.y, swapped.x};
    }
    // A body that can itself be blocked counts only if the step meets it, so that a neighbour in a crowd does not tilt
    // the floor.
    PIXHIT_NOINLINE Pixels normal_among_bodies(Pixels step) const {
        PairSquare surfaces = PairSquare::cut_from(terrain_.own.blocked(), in_terrain_);
        for (const BodySquare& other : bodies_) {
            const bool is_met =
                other.touched.has(here() + Pixels{step.x, 0}) || other.touched.has(here() + Pixels{0, step.y});
            if (!other.one_way && (other.is_scenery || is_met)) surfaces.add(other.touched);
        }
        return normal_in(surfaces.columns.data(), step);
    }

    PIXHIT_NOINLINE void for_each_of_several(Pixels from, Pixels way, FunctionRef<void(Target)> visit) const {
        const bool is_held_up = way == down && inside_one_way_ && on_one_way(from);
        const std::optional<MaterialId> material = is_held_up ? one_way_floor(from) : material_toward(way);
        const bool meets_terrain = bit_in(terrain_.own.blocked().rows.data(), in_terrain_ + here() + from + way);
        if (is_held_up ? meets_terrain || !material : meets_terrain && !material)
            return detail::for_each_blocker(obstacles_, travelled() + from, way, scratch_.order, visit);
        for (const std::uint64_t index : bodies_at(here() + from + way, is_held_up))
            visit({obstacles_.scene().id_of(static_cast<std::uint32_t>(index))});
        if (meets_terrain || (is_held_up && meets_one_way_terrain(from + way))) visit({{}, material});
    }
    // These two give the one material that could refuse a step; empty if it takes reading pixels to tell.
    std::optional<MaterialId> material_toward(Pixels way) const {
        if (way == down) return terrain_.own.floors(obstacles_.scene(), obstacles_.body()).solid;
        return terrain_.own.is_plain() ? std::optional<MaterialId>(0) : std::nullopt;
    }
    std::optional<MaterialId> one_way_floor(Pixels from) const {
        if (inside_one_way(from)) return std::nullopt;
        return meets_one_way_terrain(from + down) ? terrain_.own.floors(obstacles_.scene(), obstacles_.body()).one_way
                                                  : 0;
    }
    bool meets_one_way_terrain(Pixels offset) const {
        const Tile* const inside = terrain_.own.inside_one_way();
        return inside && bit_in(inside->rows.data(), in_terrain_ + here() + offset);
    }

    // In ascending order.
    std::span<const std::uint64_t> bodies_at(Pixels p, bool with_one_way) const {
        List<std::uint64_t>& order = scratch_.order;
        order.clear();
        for (const BodySquare& other : bodies_) {
            if (other.touched.has(p) && (with_one_way || !other.one_way)) order.push_back(other.body);
        }
        sort_keys(order.data(), order.size());
        return order.view();
    }

    const ObstacleSet& obstacles_;
    TerrainWindows& terrain_;
    WindowScratch& scratch_;
    Pixels corner_;     // of the square, from where the body began
    Pixels in_terrain_; // that corner, from the TerrainWindow's
    // The body's place in the square. Side by side, GCC would add the two as a vector, and then unpack them.
    int x_ = 0, side_ = 0, y_ = 0;
    int heading_;
    const Word* blocked_ = nullptr;
    const Word* inside_one_way_ = nullptr; // null if that is nowhere in the square
    std::span<const BodySquare> bodies_;
};

} // namespace pixhit::detail
