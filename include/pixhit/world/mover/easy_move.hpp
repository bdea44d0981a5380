#pragma once
// Most moves meet nothing hard: they go through open air, or along ground that no rule of Footing would look at twice.
// A few bits of the body's window show that, and then the plan and the report are known without the walk. That nearly
// halves the time of a walker. Whenever in doubt it declines, so it changes no result; the tests hold it to the walk.

#include <pixhit/world/mover/report.hpp>

namespace pixhit::detail {

// Without the marks of what is unlikely, GCC takes all that follows so many tests for cold code.
class EasyMove {
public:
    // What can be told without looking round. It serves only bodies whose frame is the world's.
    static bool suits(const Body& body, const Motion& motion, const MoveOptions& options) {
        return body.quarter_turns == 0 && !options.drop_through && is_within(raw_units(motion), longest);
    }

    // The window must be up to date. It is moved if need be.
    EasyMove(const Scene& scene, std::uint32_t index, BlockedWindow& window, NearBodies& bodies, const Motion& motion,
             const MoveOptions& options)
        : scene_(scene), body_(scene.bodies[index]), window_(window), bodies_(bodies), options_(options),
          is_rising_(motion.raw_y() < 0), total_(body_.remainder + narrow(raw_units(motion))),
          start_(body_.position - window.corner) {
        if (!window.is_set || !is_central(start_.x) || !is_central(start_.y) || !is_central(start_.x + pixels().x))
            [[unlikely]] {
            window.follow(scene, body_, widen(body_.position), sign(total_.x));
            start_ = body_.position - window.corner;
        }
        end_ = start_;
        bodies.look({scene, body_.blocked_by, scene.id_of(index), options.ignore}, window, widen(start_));
    }

    // False if it needs the walk.
    bool find() {
        if (window_.near_one_way || bodies_.has_one_way() || bodies_.has_loose_dependent()) [[unlikely]]
            return false;
        if (!bodies_.empty() && !choose_floor()) [[unlikely]]
            return false;
        columns_ = bodies_.with_terrain(window_).rows.data();
        is_on_floor_ = (columns_[start_.x] >> (start_.y + 1) & 1U) != 0;
        return is_on_floor_ ? strolls() : flies();
    }

    Vec2i end() const { return window_.corner + end_; }
    Unspent unspent() const {
        return {{0, is_on_floor_ ? total_.y : 0}, {total_.x % one, is_on_floor_ ? 0 : total_.y % one}};
    }

    void report(MoveResult& result) const {
        result.position = end();
        if (!is_on_floor_) return;
        result.on_floor = true;
        result.remaining = motion_of(unspent().refused);
        if (platform_ != no_index) {
            result.floor_body = scene_.id_of(platform_);
            report_floor_motion(scene_, body_, body_.walked_at, result);
            result.contacts.push_back({{result.floor_body}, {0, 1}});
        } else {
            result.contacts.push_back({{{}, window_.floors(scene_, body_).solid}, {0, 1}});
        }
        if (!options_.normals) return;
        const Vec2i exact = bodies_.normal(window_, widen(end_), {0, 1});
        result.floor_normal = {unit_vector(exact), exact};
    }

private:
    static constexpr int one = Motion::one, longest = 11 * one; // much more would not fit in a window
    static constexpr int highest = 3; // the most that the ground may rise or fall in one column

    static bool is_central(int place) { return BlockedWindow::is_central({place, place}); }
    Vec2i pixels() const { return {total_.x / one, total_.y / one}; }

    // True if a bit is set on or next to any position in the box with these corners.
    static bool is_next_to(const Word* columns, Vec2i a, Vec2i b) {
        const int left = lesser(a.x, b.x), right = greater(a.x, b.x);
        Word close_by = columns[left - 1] | columns[right] | columns[right + 1];
        for (int x = left; x < right; ++x) close_by |= columns[x];
        return close_by >> (lesser(a.y, b.y) - 1) << (29 - magnitude(a.y - b.y)) != 0;
    }

    // Its floor may be the terrain or one platform. False if it is next to anything else.
    bool choose_floor() {
        not_floor_ = bodies_.bodies().rows.data();
        if (!meets_the_rest(start_)) return true;
        platform_ = bodies_.sole_platform();
        not_floor_ = window_.columns.rows.data();
        return platform_ != no_index && !meets_the_rest(start_);
    }
    bool meets_the_rest(Vec2i p) const { return not_floor_ && is_next_to(not_floor_, p, p); }

    bool flies() {
        end_ = start_ + pixels();
        return is_central(end_.y) && !is_next_to(columns_, start_, end_);
    }

    // True if the ground is gentle from one column behind the end of the walk to one past it.
    bool strolls() {
        const MoverSettings settings = body_.settings();
        if (options_.mode.value_or(settings.mode) != MoveMode::platformer || settings.constant_speed || is_rising_ ||
            total_.y < 0 || lesser(settings.step_height, settings.snap_distance) < highest) [[unlikely]]
            return false;
        if (platform_ == no_index && !window_.floors(scene_, body_).solid) [[unlikely]]
            return false;
        const Vec2i probe = slope_limits[body_.max_slope].probe;
        const int way = pixels().x < 0 ? -1 : 1, end_x = start_.x + pixels().x;
        if (greater(probe.x, probe.y) >= BlockedWindow::margin && !has_room_for(probe, end_x)) [[unlikely]]
            return false;
        int x = start_.x, y = start_.y;
        if (end_x == x && !is_gentle_at(x - 1, ground_near(x - 1, y), probe)) [[unlikely]]
            return false;
        for (;;) {
            if (!is_gentle_at(x, y, probe)) [[unlikely]]
                return false;
            if (x == end_x) break;
            x += way;
            y = ground_near(x, y);
            if (!is_central(y) || meets_the_rest({x, y})) [[unlikely]]
                return false;
        }
        end_ = {x, y};
        return is_gentle_at(x + way, ground_near(x + way, y), probe);
    }
    bool has_room_for(Vec2i probe, int end_x) const {
        return probe.y < 16 && lesser(start_.x, end_x) > probe.x &&
               greater(start_.x, end_x) + 1 + probe.x < BlockedWindow::side;
    }

    // The first position in a column that rests on something, from `highest` above `y` to as far below it.
    int ground_near(int x, int y) const {
        return y - highest + std::countr_zero(columns_[x] >> (y - highest + 1) | 1U << 2 * highest);
    }

    // True if a body stands there, with `highest` free positions above and blocked ones below, and each probe for steep
    // ground finds none.
    bool is_gentle_at(int x, int y, Vec2i probe) const {
        constexpr Word near_by = (2U << 2 * highest) - 1, ground = near_by & ~0U << (highest + 1);
        const Word left = columns_[x - probe.x], right = columns_[x + probe.x];
        const Word no_slide = (left & right) >> probe.y, no_face = ~(left | right) << (probe.y - 1);
        return (columns_[x] >> (y - highest) & near_by) == ground && ((no_slide & no_face) >> y & 1U) != 0;
    }

    const Scene& scene_;
    const Body& body_;
    BlockedWindow& window_;
    const NearBodies& bodies_;
    const MoveOptions& options_;
    bool is_rising_;
    Vec2i total_;                     // in raw units
    Vec2i start_, end_;               // in the window
    const Word* columns_ = nullptr;   // of the terrain and the bodies together
    const Word* not_floor_ = nullptr; // null if there are no bodies
    std::uint32_t platform_ = no_index;
    bool is_on_floor_ = false;
};

} // namespace pixhit::detail
