#pragma once
// Where a moving body fits, as offsets from where it now is. This is all that the rules of walking see of the world.
//
// The answers are those of the ObstacleSet, only quicker. They are read from a window of positions that goes along with
// the body, and holds both the terrain and the other bodies. Bodies are tested directly only for a position outside it.

#include <pixhit/world/mover/near_bodies.hpp>

namespace pixhit::detail {

// Which of the eight positions next to one are blocked. The diagonals may be read only if the top or a side is.
struct Neighbours {
    unsigned bits = 0;

    static int number(Point way) { return static_cast<int>(3 * way.x + way.y + 4); }
    static unsigned flag(Point way) { return 1U << number(way); }
    int bit(Point way) const { return static_cast<int>(bits >> number(way) & 1U); }
    bool block(Point way) const { return bit(way) != 0; }
};

class FreeSpace {
public:
    // `heading` is the sign of the motion's x.
    FreeSpace(const ObstacleSet& obstacles, BodyMemo& memo, NearBodies& bodies, Point position, int heading)
        : obstacles_(obstacles), memo_(memo), bodies_(bodies), heading_(heading) {
        jump_to(position);
    }

    const ObstacleSet& obstacles() const { return obstacles_; }
    Point position() const { return widen(memo_.window.corner) + here(); }

    Point in_window(Point position) const { return position - widen(memo_.window.corner); }

    void go(Point offset) {
        set_here(here() + offset);
        if (!zone_.is_central(here())) move_zone();
    }
    void jump_to(Point position) {
        set_here(in_window(position));
        if (!memo_.window.is_set || !BlockedWindow::is_central(here())) return move_window(position);
        look_for_others();
    }

    // Before jump_to(), unless it is new.
    void forget_zone() { bodies_.forget_zone(); }
    // Before jump_to(), for each other body that has moved.
    void note_move(std::uint32_t body) {
        obstacles_.forget_bodies();
        bodies_.note_move(obstacles_.scene(), memo_.window, body);
    }

    bool blocked(Point offset) const {
        const Point p = here() + offset;
        return zone_.holds(p) ? bit(columns_, p) : test_blocked(narrow(offset));
    }
    bool may_meet_one_way(Point offset) const { return near_one_way_ || !zone_.holds(here() + offset, 1); }
    bool on_one_way(Point offset) const { return may_meet_one_way(offset) && test_on_one_way(narrow(offset)); }
    bool stands_on_one_way() const { return near_one_way_ && test_on_one_way({}); }
    bool inside_one_way(Point offset) const {
        return is_mapped(offset) ? memo_.one_way.is_inside(here() + offset)
                                 : obstacles_.inside_one_way(position() + offset);
    }
    PIXHIT_NOINLINE bool supported(Point offset) const { return blocked(offset + down) || on_one_way(offset); }
    PIXHIT_NOINLINE bool can_step(Point from, Point way) const {
        return way == down ? !supported(from) : !blocked(from + way);
    }

    Neighbours neighbours(Point offset) const {
        const Point p = here() + offset;
        return zone_.holds(p, 1) ? nine_bits(p) : test_neighbours(offset);
    }
    Neighbours neighbours() const { return nine_bits(here()); }

    // How many positions in a row are blocked, or free, from `start` upward (-1) or downward (1). It need count no
    // further than `most`.
    int run(Point start, int vertical, bool of_blocked, int most) const {
        const Point p = here() + start;
        if (!zone_.holds(p)) return test_run(start, vertical, of_blocked, 0, most);
        const int y = static_cast<int>(p.y);
        const int length = run_in(columns_, p, vertical, of_blocked);
        const int known = vertical > 0 ? zone_.corner.y + zone_.side - y : y + 1 - zone_.corner.y;
        return length < known ? length : known >= most ? most : test_run(start, vertical, of_blocked, known, most);
    }

    // How far down the ground is, from a position that is level with the body or above it; 0 if further than `reach`.
    int drop_within(Point from, int reach) const {
        if (may_meet_one_way(from) || reach >= BlockedWindow::margin) return test_drop(from, reach);
        const int depth = run(from + down, 1, false, reach + 1);
        return depth <= reach ? depth : 0;
    }

    // Points out of what blocks `step` from every side.
    Vec2i normal(Vec2i step) const { return bodies_.normal(memo_.window, here(), step); }

    // True if a body at this position, which may be an earlier one, surely neither pushes nor carries another.
    bool is_clear_of_dependents(Point position) const {
        const Point p = in_window(position);
        return zone_.holds(p, 1) && !bodies_.has_loose_dependent() &&
               (bodies_.empty() || (bodies_.bodies().rows[static_cast<std::size_t>(p.x)] >> (p.y - 1) & 3U) == 0);
    }

    // For a body that rests on one-way pixels alone.
    PIXHIT_NOINLINE Vec2i one_way_normal() const {
        if (!is_mapped({})) return obstacles_.one_way_normal(position());
        if (memo_.one_way.is_inside(here())) return {0, -1};
        return BlockedWindow::normal_in((bodies_.with_terrain(memo_.window) | memo_.one_way.inside()).rows.data(),
                                        here(), {0, 1});
    }

    // The materials of the terrain that could refuse a step; empty if that takes reading pixels. `one_way` is set only
    // if the body stands on it.
    std::optional<FloorMaterials> materials_toward(Point way) const {
        if (way != down) return memo_.window.only_material_0 ? std::optional(FloorMaterials{0, {}}) : std::nullopt;
        FloorMaterials floors = memo_.window.floors(obstacles_.scene(), obstacles_.body());
        if (!stands_on_one_way()) {
            floors.one_way.reset();
        } else if (!floors.one_way || !is_mapped({}) || inside_one_way({})) {
            return std::nullopt;
        }
        return floors.solid || !terrain_blocks(down) ? std::optional(floors) : std::nullopt;
    }

    // These are about a position next to this one.
    bool terrain_blocks(Point way) const { return bit(memo_.window.columns.rows.data(), here() + way); }
    std::span<const std::uint64_t> bodies_blocking(Point way) const { return bodies_.blocking(here() + way); }

private:
    Point here() const { return {x_, y_}; }
    void set_here(Point p) {
        x_ = p.x;
        y_ = p.y;
    }

    static bool bit(const Word* columns, Point p) { return bit_in(columns, p) != 0; }
    static int run_in(const Word* columns, Point p, int vertical, bool of_blocked) {
        const Word others = of_blocked ? ~columns[p.x] : columns[p.x];
        return vertical > 0 ? std::countr_zero(others >> p.y) : std::countl_zero(others << (31 - p.y));
    }
    Neighbours nine_bits(Point p) const {
        const auto three = [&](int x) { return columns_[p.x + x] >> (p.y - 1) & 7U; };
        return {three(-1) | three(0) << 3 | three(1) << 6};
    }

    PIXHIT_NOINLINE void move_zone() {
        if (!BlockedWindow::is_central(here())) return move_window(position());
        bodies_.move_zone(obstacles_.scene(), obstacles_.body(), memo_.window, here(), heading_);
        look_for_others();
    }
    PIXHIT_NOINLINE void move_window(Point position) {
        if (memo_.window.is_set) obstacles_.note_examined(memo_.window.reach);
        memo_.window.follow(obstacles_.scene(), obstacles_.body(), position, heading_);
        bodies_.forget();
        set_here(in_window(position));
        look_for_others();
    }

    void look_for_others() {
        bodies_.look(obstacles_.selection(), memo_.window, here(), heading_);
        zone_ = bodies_.zone();
        if (memo_.window.near_one_way && !memo_.window.is_one_way_mapped)
            memo_.one_way.fill(obstacles_.scene(), obstacles_.body(), memo_.window);
        near_one_way_ = (memo_.window.near_one_way && obstacles_.selection().takes_one_way()) || bodies_.has_one_way();
        columns_ = bodies_.with_terrain(memo_.window).rows.data();
    }

    // True if the memo's map has all the one-way pixels that matter there.
    bool is_mapped(Point offset) const {
        return near_one_way_ && !bodies_.has_one_way() && zone_.holds(here() + offset, 1);
    }
    PIXHIT_NOINLINE bool test_on_one_way(Vec2i offset) const {
        const auto test = [&] { return obstacles_.on_one_way(position() + widen(offset)); };
        return is_mapped(widen(offset)) ? memo_.one_way.holds_up(here() + widen(offset), test) : test();
    }

    // One that holds this position.
    const BlockedWindow& window_at(Point offset) const {
        if (BlockedWindow::holds(here() + offset)) return memo_.window;
        BlockedWindow& outpost = memo_.outpost;
        outpost.bring_up_to_date(obstacles_.scene(), obstacles_.body());
        if (!outpost.is_set || !BlockedWindow::holds(position() + offset - widen(outpost.corner)))
            move_outpost(narrow(offset));
        return outpost;
    }
    PIXHIT_NOINLINE bool test_blocked(Vec2i offset) const {
        const Point there = position() + widen(offset);
        const BlockedWindow& window = window_at(widen(offset));
        return bit(window.columns.rows.data(), there - widen(window.corner)) || obstacles_.blocked_by_body(there);
    }
    PIXHIT_NOINLINE void move_outpost(Vec2i offset) const {
        if (memo_.outpost.is_set) obstacles_.note_examined(memo_.outpost.reach);
        memo_.outpost.fill(obstacles_.scene(), obstacles_.body(),
                           position() + widen(offset) -
                               Point{room_behind(sign(offset.x), 8), room_behind(sign(offset.y), 8)});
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

    // It goes on from a `length` that is known.
    PIXHIT_NOINLINE int test_run(Point start, int vertical, bool of_blocked, int length, int most) const {
        while (length < most) {
            const Point next = start + Point{0, std::int64_t{length} * vertical};
            if (obstacles_.may_hold_bodies()) {
                if (blocked(next) != of_blocked) break;
                ++length;
                continue;
            }
            const BlockedWindow& window = window_at(next);
            const Point p = position() + next - widen(window.corner);
            const int more = run_in(window.columns.rows.data(), p, vertical, of_blocked),
                      known = static_cast<int>(vertical > 0 ? 32 - p.y : p.y + 1);
            if (more < known) return length + more;
            length += known;
        }
        return length;
    }

    PIXHIT_NOINLINE int test_drop(Point from, int reach) const { return detail::drop_within(*this, from, reach); }

    const ObstacleSet& obstacles_;
    BodyMemo& memo_;
    NearBodies& bodies_;
    int heading_;
    Zone zone_;
    bool near_one_way_ = false;
    // Where it is in the window. Side by side, GCC would read the two as a vector, and stall on their last writes.
    std::int64_t x_ = 0;
    const Word* columns_ = nullptr; // of the terrain and the bodies together
    std::int64_t y_ = 0;
};

} // namespace pixhit::detail
