#pragma once
// Where a moving body fits, as offsets from where it now is. This is all that the rules of walking see of the world.
//
// The answers are those of the ObstacleSet, only quicker. Terrain is read from the body's BlockedWindow, which goes
// along with it. Other bodies are tested directly, and only at the positions where their boxes meet the mover's.

#include <pixhit/world/mover/memo.hpp>

namespace pixhit::detail {

// Which of the eight positions next to one are blocked.
struct Neighbours {
    unsigned bits = 0; // bit 3 * (x + 1) + y + 1 is for offset (x, y)

    int bit(Point way) const { return static_cast<int>(bits >> (3 * way.x + way.y + 4) & 1U); }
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
        if (!in_window(here_, margin)) jump_to(position());
    }
    // It also looks afresh at the bodies.
    void jump_to(Point position) {
        here_ = position - widen(window_.corner);
        if (!window_.is_set || !in_window(here_, margin)) {
            constexpr int middle = BlockedWindow::side / 2;
            here_ = {heading_ > 0   ? margin
                     : heading_ < 0 ? BlockedWindow::side - 1 - margin
                                    : middle,
                     middle}; // the room to spare goes ahead
            window_.fill(obstacles_, position - here_);
        }
        find_bodies();
    }

    bool blocked(Point offset) const {
        const Point p = here_ + offset;
        if (!in_window(p)) return obstacles_.blocked(position() + offset);
        if (bit(near_bodies_, p)) return bit(window_.columns, p) || obstacles_.blocked_by_body(position() + offset);
        return bit(window_.columns, p);
    }
    bool on_one_way(Point offset) const {
        return may_meet_one_way(offset) && obstacles_.on_one_way(position() + offset);
    }
    bool supported(Point offset) const { return blocked(offset + down) || on_one_way(offset); }
    bool can_step(Point from, Point way) const { return way == down ? !supported(from) : !blocked(from + way); }
    bool may_meet_one_way(Point offset) const { return near_one_way_ || !in_window(here_ + offset, 1); }

    Neighbours neighbours(Point offset) const {
        const Point p = here_ + offset;
        if (!in_window(p, 1)) return test_neighbours(offset, 0, 0x1FF);
        const unsigned terrain = nine_bits(window_.columns, p), unsure = nine_bits(near_bodies_, p) & ~terrain;
        return unsure == 0 ? Neighbours{terrain} : test_neighbours(offset, terrain, unsure);
    }

    // How many positions in a row are blocked, or free, from `start` upward (-1) or downward (1). It need count no
    // further than `most`.
    int run(Point start, int vertical, bool of_blocked, int most) const {
        const Point p = here_ + start;
        if (!in_window(p) || column(near_bodies_, p.x) != 0) return test_run(start, vertical, of_blocked, most);
        const int y = static_cast<int>(p.y);
        const Word others = of_blocked ? ~column(window_.columns, p.x) : column(window_.columns, p.x);
        const Word ends = vertical > 0 ? others >> y : others << (31 - y);
        if (ends != 0) return vertical > 0 ? std::countr_zero(ends) : std::countl_zero(ends);
        return (vertical > 0 ? 32 - y : y + 1) >= most ? most : test_run(start, vertical, of_blocked, most);
    }

    // How far down the ground is; 0 if it is further than `reach`.
    int drop_within(Point from, int reach) const {
        if (may_meet_one_way(from) || may_meet_one_way(from + Point{0, reach}))
            return detail::drop_within(*this, from, reach);
        const int depth = run(from + down, 1, false, reach + 1);
        return depth <= reach ? depth : 0;
    }

    // Points out of what blocks `step` from every side.
    Vec2i normal(Vec2i step) const {
        constexpr int reach = Surroundings::reach;
        const Word* first = &window_.columns.rows[static_cast<std::size_t>(here_.x - reach)];
        if (!has_bodies_) return normal_among(first, step);
        Tile bodies;
        for (const Obstacle& body : obstacles_.bodies_in(swept_hull(obstacles_.shape_at({}), window_.positions()))) {
            if (!body.one_way)
                add_blocked_offsets(obstacles_.shape_at({}), widen(window_.corner), 32, OneObstacle(body.stamp),
                                    bodies.rows.data());
        }
        transpose_tile(bodies.rows.data());
        bodies = bodies | window_.columns;
        return normal_among(&bodies.rows[static_cast<std::size_t>(here_.x - reach)], step);
    }

    // True if all that could block the position next to this one is material 0.
    bool meets_only_material_0(Point way) const {
        return window_.only_material_0 && !near_one_way_ && !bit(near_bodies_, here_ + way);
    }

private:
    static constexpr int margin = Surroundings::reach + 1; // the window always holds offsets up to this

    static bool in_window(Point p, int inset = 0) {
        // inset <= x, y < side - inset; as unsigned, what is negative is large
        return greater(static_cast<std::uint64_t>(p.x - inset), static_cast<std::uint64_t>(p.y - inset)) <
               static_cast<unsigned>(BlockedWindow::side - 2 * inset);
    }
    static Word column(const Tile& columns, std::int64_t x) { return columns.rows[static_cast<std::size_t>(x)]; }
    static bool bit(const Tile& columns, Point p) { return (column(columns, p.x) >> p.y & 1U) != 0; }
    static unsigned nine_bits(const Tile& columns, Point p) {
        const auto three = [&](int x) { return column(columns, p.x + x) >> (p.y - 1) & 7U; };
        return three(-1) | three(0) << 3 | three(1) << 6;
    }

    // The rule for normals treats both axes alike, so columns serve as its rows.
    Vec2i normal_among(const Word* columns, Vec2i step) const {
        const Vec2i swapped =
            Surroundings(columns, static_cast<int>(here_.y) - Surroundings::reach).normal({step.y, step.x});
        return {swapped.y, swapped.x};
    }

    void find_bodies() {
        near_bodies_ = {};
        near_one_way_ = window_.near_one_way;
        has_bodies_ = false;
        const Stamp shape = obstacles_.shape_at(widen(window_.corner));
        const Box hull = shape.hull();
        for (const Obstacle& body :
             obstacles_.bodies_in(swept_hull(shape, box_at({}, BlockedWindow::side, BlockedWindow::side)))) {
            near_one_way_ = near_one_way_ || body.one_way;
            if (body.one_way) continue;
            has_bodies_ = true;
            const Box other = body.stamp.hull();
            const Word rows = bits_between(other.top - hull.bottom + 1, other.bottom - hull.top);
            const std::int64_t end = lesser<std::int64_t>(other.right - hull.left, BlockedWindow::side);
            for (std::int64_t x = greater<std::int64_t>(other.left - hull.right + 1, 0); x < end; ++x)
                near_bodies_.rows[static_cast<std::size_t>(x)] |= rows;
        }
    }

    Neighbours test_neighbours(Point offset, unsigned known, unsigned unsure) const {
        for (; unsure != 0; unsure &= unsure - 1) {
            const int number = std::countr_zero(unsure);
            if (blocked(offset + Point{number / 3 - 1, number % 3 - 1})) known |= 1U << number;
        }
        return {known};
    }

    int test_run(Point start, int vertical, bool of_blocked, int most) const {
        int length = 0;
        while (length < most && blocked(start + Point{0, std::int64_t{length} * vertical}) == of_blocked) ++length;
        return length;
    }

    const ObstacleSet& obstacles_;
    BlockedWindow& window_;
    int heading_;
    Point here_; // in the window
    bool near_one_way_ = false, has_bodies_ = false;
    Tile near_bodies_; // like the window's columns: where the box of a body that blocks meets the mover's
};

} // namespace pixhit::detail
