#pragma once
// Where a moving body fits, as offsets from where it now is. A window of 32x32 positions goes along with it, so nearly
// every question is one bit, or one count of bits.

#include <pixhit/resolve/detail/normal.hpp>
#include <pixhit/world/mover/clearance_cache.hpp>
#include <pixhit/world/mover/space.hpp>
#include <pixhit/world/state/state_hash.hpp>

#include <new>

namespace pixhit::detail {

// How far the things reach that were last worked out from a window.
enum class Findings : std::uint8_t { none, in_window, past_window };

// What the terrain and the world's edge block round one body. It is kept from move to move, but only as a memo.
struct TerrainWindow {
    Bitmask shape; // holding it keeps its address from being reused
    std::uint64_t shape_hash = 0, terrain_version = 0;
    Vec2i corner;
    Layers blocked_by = 0;
    bool is_set = false;
    bool has_one_way = false;
    bool one_material = false; // all that blocks is material 0
    bool is_open = false;      // no terrain of any kind is near
    Findings findings = Findings::none;
    Tile columns;

    bool serves(const Scene& scene, const Body& body) const {
        return &plane_of(shape) == &plane_of(body.shape) && packed(shape.pivot()) == packed(body.shape.pivot()) &&
               blocked_by == body.blocked_by && terrain_version == TerrainAccess::data(scene.terrain).version() &&
               is_set;
    }
};

constexpr bool in_window(Point local, int margin = 0) {
    return greater(static_cast<std::uint64_t>(local.x - margin), static_cast<std::uint64_t>(local.y - margin)) <
           static_cast<unsigned>(32 - 2 * margin);
}

class Vicinity {
public:
    static constexpr int margin = 7; // the window always holds offsets up to this

    // `heading` is -1, 0 or 1.
    Vicinity(const Scene& scene, std::uint32_t self, TerrainWindow& window, ClearanceCache& cache, int heading,
             bool with_one_way)
        : scene_(scene), body_(scene.bodies[self]), window_(window), cache_(cache),
          x_(std::int64_t{body_.position.x} - window.corner.x), self_(self), heading_(heading),
          y_(std::int64_t{body_.position.y} - window.corner.y), with_one_way_(with_one_way),
          terrain_alone_(!scene.index.has_any({body_.blocked_by, 0}) &&
                         (ground().one_way_layers() & body_.blocked_by) == 0) {
        if (window.serves(scene, body_) && in_window(here(), margin)) {
            look_through_window();
        } else {
            recentre();
        }
    }
    Vicinity(const Vicinity&) = delete;
    Vicinity& operator=(const Vicinity&) = delete;
    ~Vicinity() = default;

    Point position() const { return widen(window_.corner) + here(); }

    void go(Point offset) {
        x_ += offset.x;
        y_ += offset.y;
        if (!in_window(here(), margin)) recentre();
    }

    // True if nothing has changed that any answer since start_findings() rests on, even one from an earlier move.
    bool findings_hold() const {
        return terrain_alone_ ? window_.findings != Findings::none
                              : !others_ && window_.findings == Findings::in_window;
    }
    void start_findings() { window_.findings = others_ ? Findings::none : Findings::in_window; }

    // Bit 3 * (x + 1) + y + 1 is set if offset (x, y) is blocked, for the nine round `offset`. The window must hold
    // them.
    unsigned neighbours(Point offset = {}) const {
        const Word* const column = columns_ + x_ + offset.x;
        const auto top = static_cast<int>(y_ + offset.y - 1);
        return (column[-1] >> top & 7U) + (column[0] >> top & 7U) * 8 + (column[1] >> top & 7U) * 64;
    }
    bool holds_neighbours_of(Point offset) const { return in_window(here() + offset, 1); }

    bool blocked(Point offset) const {
        const Point p = here() + offset;
        return in_window(p) ? (columns_[p.x] >> p.y & 1U) != 0 : blocked_far_off(offset);
    }
    bool stands_on_one_way() const { return others_ && others_->on_one_way(position()); }
    bool on_one_way(Point offset) const {
        if (holds_neighbours_of(offset)) return others_ && others_->on_one_way(position() + offset);
        return !terrain_alone_ && space_at(offset).on_one_way(position() + offset);
    }
    bool supported(Point offset) const { return blocked(offset + down) || on_one_way(offset); }
    bool can_step(Point from, Point way) const { return way == down ? !supported(from) : !blocked(from + way); }

    // How many positions in a row are blocked, or free, from `start` upward (-1) or downward (1). It need count no
    // further than `most`.
    int run(Point start, int vertical, bool of_blocked, int most) const {
        const Point p = here() + start;
        if (!in_window(p)) return long_run(start, vertical, of_blocked, most);
        const int y = static_cast<int>(p.y);
        const Word column = of_blocked ? ~columns_[p.x] : columns_[p.x];
        const Word ends = vertical > 0 ? column >> y : column << (31 - y);
        if (ends != 0) return vertical > 0 ? std::countr_zero(ends) : std::countl_zero(ends);
        return (vertical > 0 ? 32 - y : y + 1) >= most ? most : long_run(start, vertical, of_blocked, most);
    }

    // detail::drop_within(), from a position that is level with the body or above it.
    int drop_within(Point from, int reach) const {
        if (!terrain_alone_ && (others_ || reach >= margin)) return drop_onto_anything(from, reach);
        const int depth = run(from + down, 1, false, reach + 1);
        return depth <= reach ? depth : 0;
    }

    // Against a step that is blocked from every side.
    Vec2i normal(Vec2i step) const {
        constexpr int reach = Surroundings::reach;
        const Vec2i swapped =
            Surroundings(columns_ + x_ - reach, static_cast<int>(y_ - reach)).normal({step.y, step.x});
        return {swapped.y, swapped.x};
    }
    Vec2i one_way_normal() const { return others_->one_way_normal(position()); }

    // True if all that the body can touch from here is material 0.
    bool meets_one_material() const { return window_.one_material && !others_; }
    // What refuses a step. If it is to a free position, that is the steep ground below it.
    Target obstacle_toward(Point way) const {
        const bool is_steep = way.x != 0 && !blocked(way);
        const Point from = position() + (is_steep ? way : Point{});
        const Point step = is_steep ? down : way;
        return others_ ? others_->obstacle_toward(from, step) : space_at({}).obstacle_toward(from, step);
    }

private:
    Point here() const { return {x_, y_}; }

    // For when bodies or one-way surfaces are near.
    struct Crowded {
        Space space;
        Tile columns;
    };
    union Unset {
        Unset() {} // NOLINT(modernize-use-equals-default): that would be deleted
        Crowded crowded;
    };

    const Ground& ground() const { return TerrainAccess::data(scene_.terrain).ground; }
    Mold mold() const { return {&plane_of(window_.shape), window_.shape_hash, window_.blocked_by}; }
    Box positions() const { return box_at(widen(window_.corner), 32, 32); }
    Point in_ground(Point position) const {
        return position - widen(window_.shape.pivot()) - widen(scene_.terrain.origin());
    }
    PIXHIT_NOINLINE Space space_at(Point offset) const {
        return {scene_, self_, body_.shape, box_at(position() + offset).grown(2), with_one_way_};
    }

    PIXHIT_NOINLINE void recentre() {
        const Point centre = position();
        x_ = heading_ > 0 ? margin : heading_ < 0 ? 31 - margin : 16; // the room to spare goes ahead
        y_ = 16;
        const Plane& shape = plane_of(body_.shape);
        if (&plane_of(window_.shape) != &shape || !window_.is_set) window_.shape_hash = hash_of(shape);
        if (&plane_of(window_.shape) != &shape || window_.shape.pivot() != body_.shape.pivot())
            window_.shape = body_.shape;
        window_.terrain_version = TerrainAccess::data(scene_.terrain).version();
        window_.corner = narrow(centre - here());
        window_.blocked_by = body_.blocked_by;
        window_.is_set = true;
        window_.findings = Findings::none;
        far_tile_ = nullptr;
        cache_.read_window(ground(), mold(), in_ground(centre - here()), window_.columns);

        const Box reach = swept_hull({&shape, in_ground({})}, positions());
        window_.has_one_way = ground().has_one_way_in(reach, body_.blocked_by);
        window_.one_material = world_positions.contains(positions()) && !ground().has_ids_near(reach);
        if (!world_positions.contains(positions()))
            add_rows(~tile_of(world_positions, centre - here()), window_.columns);
        window_.is_open = !window_.has_one_way && !window_.columns.any();
        look_through_window();
    }

    void look_through_window() {
        columns_ = window_.columns.rows.data();
        others_ = nullptr;
        if (!terrain_alone_) look_for_others();
    }

    PIXHIT_NOINLINE void look_for_others() {
        const Box reach = swept_hull(stamp_of(body_.shape), positions());
        if (!window_.has_one_way &&
            !scene_.any_body(reach, {body_.blocked_by, 0}, [&](std::uint32_t i) { return i != self_; }))
            return;
        Crowded& crowded = *new (&unset_.crowded) Crowded{{scene_, self_, body_.shape, positions(), with_one_way_}, {}};
        others_ = &crowded.space;
        window_.findings = Findings::none;
        Tile rows;
        crowded.space.add_bodies(widen(window_.corner), rows);
        if (!rows.any()) return;
        add_rows(rows, crowded.columns = window_.columns);
        columns_ = crowded.columns.rows.data();
    }

    static void add_rows(Tile rows, Tile& columns) {
        transpose_tile(rows.rows.data());
        columns = columns | rows;
    }

    PIXHIT_NOINLINE bool blocked_far_off(Point offset) const {
        window_.findings =
            terrain_alone_ && window_.findings != Findings::none ? Findings::past_window : Findings::none;
        const Point there = position() + offset, p = in_ground(there), corner{p.x & ~31, p.y & ~31};
        if (!far_tile_ || corner != far_corner_) far_tile_ = &cache_.tile(ground(), mold(), far_corner_ = corner);
        if ((far_tile_->rows[static_cast<std::size_t>(p.x & 31)] >> (p.y & 31) & 1U) != 0 ||
            !world_positions.contains(there))
            return true;
        if (terrain_alone_) return false;
        const Stamp shape = stamp_of(body_.shape).moved(there);
        return scene_.any_body(shape.hull(), {body_.blocked_by, 0}, [&](std::uint32_t i) {
            return i != self_ && !scene_.bodies[i].one_way && touches(shape, scene_.bodies[i].stamp());
        });
    }

    PIXHIT_NOINLINE int long_run(Point start, int vertical, bool of_blocked, int most) const {
        int length = 0;
        while (length < most && blocked(start + Point{0, std::int64_t{length} * vertical}) == of_blocked) ++length;
        return length;
    }

    PIXHIT_NOINLINE int drop_onto_anything(Point from, int reach) const {
        return detail::drop_within(*this, from, reach);
    }

    const Scene& scene_;
    const Body& body_;
    TerrainWindow& window_;
    ClearanceCache& cache_;
    // Where the body is in the window. They lie apart, or GCC reads both at once and stalls on the last two writes.
    std::int64_t x_;
    std::uint32_t self_;
    int heading_;
    std::int64_t y_;
    bool with_one_way_;
    bool terrain_alone_; // no body or one-way surface, anywhere, could block this one
    const Word* columns_;
    const Space* others_;                    // null unless such things are near
    mutable const Tile* far_tile_ = nullptr; // the last that the cache gave
    mutable Point far_corner_;
    Unset unset_;
};

} // namespace pixhit::detail
