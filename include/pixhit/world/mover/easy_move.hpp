#pragma once
// Most moves meet nothing hard: they go through open air, or along ground that no rule of Footing would look at twice.
// A few bits of the body's window show that, and then the plan and the report are known without the walk. That takes a
// third off the time of a walker. Whenever in doubt it declines, so it changes no result; the tests hold it to
// probe_move(), which never uses it.

#include <pixhit/world/mover/cursor.hpp>

namespace pixhit::detail {

class EasyMove {
public:
    // The window must be up to date.
    EasyMove(const Body& body, BlockedWindow& window, const Motion& motion, const MoveOptions& options)
        : body_(body), window_(window), options_(options), frame_(body), motion_(frame_.from_world(raw_units(motion))),
          total_(frame_.from_world(body.remainder) + motion_),
          start_(frame_.from_world(body.position) - widen(window_.corner)), end_(start_) {}

    // True if the window would serve it if it were moved.
    bool needs_new_window() const {
        return !is_in_window() && magnitude(whole_pixels(total_).x) <= BlockedWindow::margin;
    }
    void move_window(const ObstacleSet& obstacles) {
        const Point position = widen(window_.corner) + start_;
        window_.follow(obstacles, position, sign(total_.x));
        start_ = end_ = position - widen(window_.corner);
    }

    // False if the terrain needs the walk. The caller must see that no other body is in its reach().
    bool find() {
        if (!is_in_window() || window_.near_one_way || options_.drop_through) return false;
        is_on_floor_ = (column(start_.x) >> (start_.y + 1) & 1U) != 0;
        return is_on_floor_ ? strolls() : flies();
    }

    // These are in the world's axes.
    Box reach() const { return window_.reach; }
    Vec2i end() const { return narrow(frame_.to_world(widen(window_.corner) + end_)); }
    Unspent unspent() const {
        const Point fraction = fraction_of(total_);
        return {frame_.to_world(Point{0, is_on_floor_ ? total_.y : 0}),
                frame_.to_world(Point{fraction.x, is_on_floor_ ? 0 : fraction.y})};
    }

    void report(MoveResult& result) const {
        result.position = end();
        if (!is_on_floor_) return;
        result.on_floor = true;
        result.remaining = motion_of(unspent().refused);
        result.contacts.push_back(floor_contacts[frame_.quarter_turns()]);
        if (!options_.normals) return;
        const Vec2i exact = frame_.to_world(BlockedWindow::normal_in(window_.columns, end_, {0, 1}));
        result.floor_normal = {unit_vector(exact), exact};
    }

private:
    static constexpr int highest = 3; // the most that the ground may rise or fall in one column

    static constexpr Contact floor_contacts[4] = {
        {{{}, 0}, -axes[0]}, {{{}, 0}, -axes[1]}, {{{}, 0}, -axes[2]}, {{{}, 0}, -axes[3]}};

    bool is_in_window() const {
        return window_.is_set && BlockedWindow::is_central(start_) &&
               BlockedWindow::is_central({start_.x + whole_pixels(total_).x, start_.y});
    }
    Word column(std::int64_t x) const { return window_.columns.rows[static_cast<std::size_t>(x)]; }

    // True if nothing is on or next to its way.
    bool flies() {
        end_ = start_ + whole_pixels(total_);
        if (!BlockedWindow::is_central(end_)) return false;
        Word near_way = 0;
        for (std::int64_t x = lesser(start_.x, end_.x) - 1; x <= greater(start_.x, end_.x) + 1; ++x)
            near_way |= column(x);
        return (near_way & bits_between(lesser(start_.y, end_.y) - 1, greater(start_.y, end_.y) + 2)) == 0;
    }

    // True if the ground is gentle from one column behind the end of the walk to one past it.
    bool strolls() {
        const MoverSettings settings = body_.settings();
        const Vec2i probe = slope_limits[static_cast<std::size_t>(settings.max_slope_degrees)].probe;
        if (options_.mode.value_or(settings.mode) != MoveMode::platformer || settings.constant_speed ||
            !window_.only_material_0 || lesser(motion_.y, total_.y) < 0 ||
            lesser(settings.step_height, settings.snap_distance) < highest || probe.x > Surroundings::reach ||
            probe.y > 16)
            return false;
        const std::int64_t pixels = whole_pixels(total_).x, way = pixels < 0 ? -1 : 1;
        bool is_gentle = is_gentle_at(start_, probe);
        if (pixels == 0) is_gentle &= is_gentle_at(ground_beside(start_, -1), probe);
        for (std::int64_t left = magnitude(pixels); left > 0; --left) {
            end_ = ground_beside(end_, way);
            if (!BlockedWindow::is_central(end_)) return false;
            is_gentle &= is_gentle_at(end_, probe);
        }
        return is_gentle & is_gentle_at(ground_beside(end_, way), probe);
    }

    // The first position in the next column that rests on something, from `highest` above `p` to as far below it.
    Point ground_beside(Point p, std::int64_t way) const {
        const Word below = column(p.x + way) >> (p.y - highest + 1);
        return {p.x + way, p.y - highest + std::countr_zero(below | 1U << 2 * highest)};
    }

    // True if a body stands there, with `highest` free positions above and blocked ones below, and each probe for steep
    // ground finds none.
    bool is_gentle_at(Point p, Vec2i probe) const {
        constexpr Word near_by = (2U << 2 * highest) - 1, ground = near_by & ~0U << (highest + 1);
        const bool stands = (column(p.x) >> (p.y - highest) & near_by) == ground;
        const Word no_slide = (column(p.x - probe.x) & column(p.x + probe.x)) >> probe.y;
        const Word no_face = ~(column(p.x - probe.x) | column(p.x + probe.x)) << (probe.y - 1);
        return stands & (((no_slide & no_face) >> p.y & 1U) != 0);
    }

    const Body& body_;
    BlockedWindow& window_;
    const MoveOptions& options_;
    Frame frame_;
    Point motion_, total_; // in raw units
    Point start_, end_;    // in the window
    bool is_on_floor_ = false;
};

} // namespace pixhit::detail
