#pragma once
// Where a moving body fits, as offsets from where it now is. This is all that the rules of walking see of the world.
//
// The answers are those of the ObstacleSet, only quicker. Terrain is read from the body's BlockedWindow, which goes
// along with it. Other bodies are tested directly, and only at the positions where their boxes meet the mover's.

#include <pixhit/world/mover/memo.hpp>

namespace pixhit::detail {

// Which of the eight positions next to one are blocked. The diagonals may be read only if the top or a side is.
struct Neighbours {
    unsigned bits = 0;

    static int number(Point way) { return static_cast<int>(3 * way.x + way.y + 4); }
    int bit(Point way) const { return static_cast<int>(bits >> number(way) & 1U); }
    bool block(Point way) const { return bit(way) != 0; }
};

class FreeSpace {
public:
    // `heading` is the sign of the motion's x.
    FreeSpace(const ObstacleSet& obstacles, BlockedWindow& window, Point position, int heading)
        : obstacles_(obstacles), window_(window), heading_(heading) {
        jump_to(position);
    }

    const ObstacleSet& obstacles() const { return obstacles_; }
    Point position() const { return widen(window_.corner) + here_; }

    void go(Point offset) {
        here_ = here_ + offset;
        if (!in_window(here_, margin)) move_window(position());
    }
    // It also looks afresh at the bodies.
    void jump_to(Point position) {
        here_ = position - widen(window_.corner);
        window_.is_set&& in_window(here_, margin) ? look_for_others() : move_window(position);
    }

    bool blocked(Point offset) const {
        const Point p = here_ + offset;
        return in_window(p) && !(has_bodies_ && bit(near_bodies_, p)) ? bit(terrain(), p) : test_blocked(offset);
    }
    bool may_meet_one_way(Point offset) const { return near_one_way_ || !in_window(here_ + offset, 1); }
    bool on_one_way(Point offset) const {
        return may_meet_one_way(offset) && obstacles_.on_one_way(position() + offset);
    }
    bool stands_on_one_way() const { return near_one_way_ && obstacles_.on_one_way(position()); }
    bool supported(Point offset) const { return blocked(offset + down) || on_one_way(offset); }
    bool can_step(Point from, Point way) const { return way == down ? !supported(from) : !blocked(from + way); }

    Neighbours neighbours(Point offset) const {
        const Point p = here_ + offset;
        return in_window(p, 1) && !has_bodies_ ? Neighbours{nine_bits(terrain(), p)} : test_neighbours(offset);
    }

    // How many positions in a row are blocked, or free, from `start` upward (-1) or downward (1). It need count no
    // further than `most`.
    int run(Point start, int vertical, bool of_blocked, int most) const {
        const Point p = here_ + start;
        if (!in_window(p) || (has_bodies_ && near_bodies_[p.x] != 0))
            return test_run(start, vertical, of_blocked, most);
        const int y = static_cast<int>(p.y);
        const Word others = of_blocked ? ~terrain()[p.x] : terrain()[p.x];
        const Word ends = vertical > 0 ? others >> y : others << (31 - y);
        if (ends != 0) return vertical > 0 ? std::countr_zero(ends) : std::countl_zero(ends);
        return (vertical > 0 ? 32 - y : y + 1) >= most ? most : test_run(start, vertical, of_blocked, most);
    }

    // How far down the ground is, from a position that is level with the body or above it; 0 if further than `reach`.
    int drop_within(Point from, int reach) const {
        if (may_meet_one_way(from) || reach >= margin) return test_drop(from, reach);
        const int depth = run(from + down, 1, false, reach + 1);
        return depth <= reach ? depth : 0;
    }

    // Points out of what blocks `step` from every side. A body that can itself be blocked counts only if the step meets
    // it, so that a neighbour in a crowd does not tilt the floor.
    Vec2i normal(Vec2i step) const { return has_bodies_ ? normal_with_bodies(step) : normal_in(window_.columns, step); }

    // True if the terrain can refuse a step only with material 0.
    bool meets_only_material_0() const { return window_.only_material_0 && !near_one_way_; }
    // These are about a position next to this one.
    bool terrain_blocks(Point way) const { return bit(terrain(), here_ + way); }
    bool a_body_may_block(Point way) const { return has_bodies_ && bit(near_bodies_, here_ + way); }

private:
    static constexpr int margin = Surroundings::reach + 1; // the window always holds offsets up to this

    static bool in_window(Point p, int inset = 0) {
        // inset <= x, y < side - inset; as unsigned, what is negative is large
        return greater(static_cast<std::uint64_t>(p.x - inset), static_cast<std::uint64_t>(p.y - inset)) <
               static_cast<unsigned>(BlockedWindow::side - 2 * inset);
    }
    const Word* terrain() const { return window_.columns.rows.data(); }
    static bool bit(const Word* columns, Point p) { return (columns[p.x] >> p.y & 1U) != 0; }
    static unsigned nine_bits(const Word* columns, Point p) {
        const auto three = [&](int x) { return columns[p.x + x] >> (p.y - 1) & 7U; };
        return three(-1) | three(0) << 3 | three(1) << 6;
    }

    // The rule for normals treats both axes alike, so columns serve as its rows.
    Vec2i normal_in(const Tile& columns, Vec2i step) const {
        constexpr int reach = Surroundings::reach;
        const Vec2i swapped = Surroundings(columns.rows.data() + here_.x - reach, static_cast<int>(here_.y) - reach)
                                  .normal({step.y, step.x});
        return {swapped.y, swapped.x};
    }

    PIXHIT_NOINLINE Vec2i normal_with_bodies(Vec2i step) const {
        const Stamp shape = obstacles_.shape_at(position());
        const Frame& frame = obstacles_.frame();
        const Point corner =
            frame.to_world(window_.positions()).corner() - frame.to_world(position()); // of the window, from the body
        const std::int64_t top =
            lesser<std::int64_t>(-corner.y - Surroundings::reach, 16); // of 16 rows that hold all it reads
        const Box reach = shape.hull().grown(Surroundings::reach);
        Tile blocked;
        bool meets_one = false;
        for (const Obstacle& body : obstacles_.bodies_in(reach)) {
            const auto meets = [&](Point way) {
                return way != Point{} && touches(shape.moved(frame.to_world(way)), body.stamp);
            };
            if (body.one_way || (body.stamp.hull() & reach).empty()) continue;
            if (obstacles_.scene().bodies[body.body].blocked_by != 0 && !meets({step.x, 0}) && !meets({0, step.y}))
                continue;
            add_blocked_offsets(shape, corner + Point{0, top}, 16, OneObstacle(body.stamp), blocked.rows.data() + top);
            meets_one = true;
        }
        if (!meets_one) return normal_in(window_.columns, step);
        rows_to_columns(blocked, frame);
        return normal_in(blocked | window_.columns, step);
    }

    PIXHIT_NOINLINE void move_window(Point position) {
        constexpr int middle = BlockedWindow::side / 2;
        // The room to spare goes ahead.
        here_ = {heading_ > 0 ? margin : heading_ < 0 ? BlockedWindow::side - 1 - margin : middle, middle};
        window_.fill(obstacles_, position - here_);
        look_for_others();
    }

    void look_for_others() {
        near_one_way_ = window_.near_one_way;
        has_bodies_ = false;
        if (obstacles_.may_hold_bodies()) find_bodies();
    }

    PIXHIT_NOINLINE void find_bodies() {
        const Box hull = obstacles_.shape_at(widen(window_.corner)).hull();
        for (const Obstacle& body : obstacles_.bodies_in(window_.reach)) {
            near_one_way_ = near_one_way_ || body.one_way;
            if (body.one_way) continue;
            if (!std::exchange(has_bodies_, true)) std::fill_n(near_bodies_, BlockedWindow::side, 0);
            const Box meets = obstacles_.frame().from_world(offsets_toward(hull, body.stamp)) &
                              box_at({}, BlockedWindow::side, BlockedWindow::side);
            const Word rows = bits_between(meets.top, meets.bottom);
            for (std::int64_t x = meets.left; x < meets.right; ++x) near_bodies_[x] |= rows;
        }
    }

    PIXHIT_NOINLINE bool test_blocked(Point offset) const {
        const Point p = here_ + offset;
        if (!in_window(p)) return obstacles_.blocked(position() + offset);
        if (bit(terrain(), p)) return true;
        if (!bit(near_bodies_, p)) return false;
        if (obstacles_.blocked_by_body(position() + offset)) return true;
        near_bodies_[p.x] &= ~(1U << p.y);
        return false;
    }

    PIXHIT_NOINLINE Neighbours test_neighbours(Point offset) const {
        Neighbours next;
        const auto test = [&](Point way) {
            next.bits |= static_cast<unsigned>(blocked(offset + way)) << Neighbours::number(way);
        };
        for (const Point way : {up, down, Point{-1, 0}, Point{1, 0}}) test(way);
        if (!next.block(up) && !next.block({-1, 0}) && !next.block({1, 0})) return next;
        for (const Point way : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) test(way);
        return next;
    }

    PIXHIT_NOINLINE int test_run(Point start, int vertical, bool of_blocked, int most) const {
        int length = 0;
        while (length < most && blocked(start + Point{0, std::int64_t{length} * vertical}) == of_blocked) ++length;
        return length;
    }

    PIXHIT_NOINLINE int test_drop(Point from, int reach) const { return detail::drop_within(*this, from, reach); }

    const ObstacleSet& obstacles_;
    BlockedWindow& window_;
    int heading_;
    Point here_; // in the window
    bool near_one_way_ = false, has_bodies_ = false;
    // Set only if `has_bodies_`. Like the window's columns: where the box of a body meets the mover's, and no test has
    // yet shown it to be free.
    mutable Word near_bodies_[BlockedWindow::side];
};

} // namespace pixhit::detail
