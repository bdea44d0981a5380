#pragma once
// Most moves meet nothing hard: they go through open air, or along gentle ground. The body's window shows that,
// and then the report is known without the walk, and the commit needs no journal. That halves the time of a walker.
// Whenever in doubt it declines, so it changes no result; the tests hold it to the walk.

#include <pixhit/world/mover/gentle_ground.hpp>
#include <pixhit/world/mover/report.hpp>

namespace pixhit::detail {

// True if a bit is set on or next to any position in the box with these corners.
inline bool is_next_to(const Word* columns, Vec2i a, Vec2i b) {
    const int left = lesser(a.x, b.x), right = greater(a.x, b.x);
    Word close_by = columns[left - 1] | columns[right] | columns[right + 1];
    for (int x = left; x < right; ++x) close_by |= columns[x];
    return close_by >> (lesser(a.y, b.y) - 1) << (29 - magnitude(a.y - b.y)) != 0;
}

class EasyMove {
public:
    // What can be told without looking round. It serves only bodies whose frame is the world's.
    static bool suits(const Body& body, const BodyMemo& memo, const Motion& motion, const MoveOptions& options) {
        return !memo.is_idle && !memo.was_stuck && body.quarter_turns == 0 && !options.drop_through &&
               is_within(raw_units(motion), longest);
    }

    // The window must be up to date. It is moved if need be.
    EasyMove(const Scene& scene, std::uint32_t index, BlockedWindow& window, NearBodies& bodies, const Motion& motion,
             const MoveOptions& options)
        : scene_(scene), index_(index), body_(scene.bodies[index]), window_(window), bodies_(bodies), options_(options),
          is_rising_(motion.raw_y() < 0), total_(body_.remainder + narrow(raw_units(motion))), across_(total_.x / one),
          start_(body_.position - window_.corner) {
        if (!window_.is_set || !is_central(start_.x) || !is_central(start_.y) || !is_central(start_.x + across_)) {
            window_.follow(scene, body_, widen(body_.position), sign(total_.x));
            start_ = body_.position - window_.corner;
        }
    }

    // False if it needs the walk.
    bool find() {
        if (window_.near_one_way) return false;
        is_lonely_ = NearBodies::is_surely_lonely(scene_, body_, window_);
        return is_lonely_ ? find_end(window_.columns.rows.data(), Zone{}) : find_among_bodies();
    }

    Vec2i end() const { return window_.corner + end_; }
    Unspent unspent() const {
        return {{0, is_on_floor_ ? total_.y : 0}, {total_.x - across_ * one, is_on_floor_ ? 0 : total_.y % one}};
    }

    // All but the normal.
    void report(MoveResult& result) const {
        result.position = end();
        if (!is_on_floor_) return;
        result.on_floor = true;
        result.remaining = motion_of(unspent().refused);
        if (platform_ != no_index) {
            result.floor_body = scene_.id_of(platform_);
            result.contacts.push_back({{result.floor_body}, {0, 1}});
            report_floor_motion(scene_, body_, body_.walked_at, result);
        } else {
            result.contacts.push_back({{{}, material_}, {0, 1}});
        }
    }

    // Zero if there is none, or none is wanted.
    Vec2i floor_normal() const {
        if (!is_on_floor_ || !options_.normals) return {};
        return is_lonely_ ? BlockedWindow::normal_in(window_.columns.rows.data(), widen(end_), {0, 1})
                          : bodies_.normal(window_, widen(end_), {0, 1});
    }

private:
    static constexpr int one = Motion::one, longest = 11 * one; // much more would not fit in a window

    static bool is_central(int place) { return BlockedWindow::is_central({place, place}); }

    // Its floor may be the terrain or one platform. False if it comes next to anything else.
    bool find_among_bodies() {
        bodies_.look({scene_, body_.blocked_by, scene_.id_of(index_), options_.ignore}, window_, widen(start_),
                     sign(total_.x));
        if (bodies_.has_one_way() || bodies_.has_loose_dependent() ||
            !bodies_.zone().is_central(widen(start_) + Point{across_, 0}))
            return false;
        const Word* not_floor = bodies_.empty() ? nullptr : bodies_.bodies().rows.data();
        if (not_floor && is_next_to(not_floor, start_, start_)) {
            platform_ = bodies_.sole_platform();
            if (platform_ == no_index) return false;
            not_floor = window_.columns.rows.data();
        }
        if (!find_end(bodies_.with_terrain(window_).rows.data(), bodies_.zone())) return false;
        // The ground between the two ends may be higher or lower than either.
        const Vec2i spare{0, magnitude(across_) > 1 ? gentle_step : 0};
        return !not_floor || !is_on_floor_ ||
               !is_next_to(not_floor, {start_.x, lesser(start_.y, end_.y) - spare.y},
                           {end_.x, greater(start_.y, end_.y) + spare.y});
    }

    bool find_end(const Word* columns, const Zone& zone) {
        is_on_floor_ = bit_in(columns, widen(start_) + down) != 0;
        if (!is_on_floor_) {
            end_ = start_ + Vec2i{across_, total_.y / one};
            return zone.holds(widen(end_), 1) && !is_next_to(columns, start_, end_);
        }
        const MoverSettings settings = body_.settings();
        if (options_.mode.value_or(settings.mode) != MoveMode::platformer || settings.constant_speed || is_rising_ ||
            total_.y < 0 || lesser(settings.step_height, settings.snap_distance) < gentle_step)
            return false;
        if (platform_ == no_index) {
            const std::optional<MaterialId> material = window_.floors(scene_, body_).solid;
            if (!material) return false;
            material_ = *material;
        }
        const Vec2i probe = slope_limits[body_.max_slope].probe;
        if (!fits_in_margin(probe)) return false;
        end_ = {start_.x + across_, follow_gentle_ground(columns + start_.x, start_.y, across_, probe)};
        return zone.is_central(widen(end_));
    }

    const Scene& scene_;
    std::uint32_t index_;
    const Body& body_;
    BlockedWindow& window_;
    NearBodies& bodies_;
    const MoveOptions& options_;
    bool is_rising_;
    Vec2i total_;       // in raw units
    int across_;        // its whole pixels in x
    Vec2i start_, end_; // in the window
    std::uint32_t platform_ = no_index;
    MaterialId material_ = 0; // of the floor, if that is terrain
    bool is_lonely_ = false, is_on_floor_ = false;
};

} // namespace pixhit::detail
