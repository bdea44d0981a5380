#pragma once
// A follower keeps to the very pixels that straightened() tested. Aiming afresh at the waypoint in each frame would
// round differently, and a lopsided shape can then catch in a notch of one pixel.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/nav/detail/follower_access.hpp>
#include <pixhit/nav/detail/free_moves.hpp>
#include <pixhit/nav/path_follower.hpp>

namespace pixhit {

namespace detail {

// As much of a leg as is free and paid for.
struct LegPiece {
    Vec2i end;
    std::int64_t length = 0; // in raw units
    bool is_blocked = false;

    LegPiece(const ClearanceMap& map, Vec2i leg_start, Vec2i leg_end, Vec2i from, std::int64_t most) : end(from) {
        const Point leg = widen(leg_end) - widen(leg_start), done = widen(from) - widen(leg_start);
        const PixelLine line(leg);
        // The leg's length is shared among its steps in x and y.
        const std::int64_t share = line.rise() * Motion::one / line.length(),
                           each = length_of(Point{Motion::one, share}) * Motion::one / (Motion::one + share);
        for (PixelLine::Place place{inner(done, line.forward()), inner(done, line.aside())}; !line.is_end(place);) {
            const PixelLine::Place next = line.next(place);
            const Vec2i way = narrow(line.offset(next) - line.offset(place));
            const std::int64_t further = length + each * (magnitude(way.x) + magnitude(way.y));
            is_blocked = !is_free_step(map, end, way);
            if (is_blocked || further > most) return;
            end += way;
            length = further;
            place = next;
        }
    }
};

} // namespace detail

PIXHIT_API void PathFollower::set_path(const ClearanceMap& map, const Path& path) {
    detail::require_corners("PathFollower", path);
    const std::vector<Vec2i> waypoints = straightened(map, path);
    replace_waypoints(0, waypoints);
    // A unit that is not at the start makes for the end of the first leg.
    if (ahead_.size() > 1) ahead_.pop_back();
    end_ = waypoints.back();
    has_path_ = true;
    start_leg(waypoints.front());
}

PIXHIT_API Vec2i PathFollower::advance(const ClearanceMap& map, Vec2i position, double distance) {
    Vec2i at = position;
    return advance_by(map, position, distance, [&](Vec2i motion) { return at += motion; });
}

PIXHIT_API Vec2i PathFollower::advance_by(const ClearanceMap& map, Vec2i position, double distance, AnyMove move) {
    using namespace detail;
    const char* const call = "PathFollower::advance";
    require_range(call, "distance", distance, 0, limits::move);
    const std::int64_t raw = to_fixed(call, "distance", distance, 16);
    if (is_done()) return position;
    if (!map.fits(position)) position = move({}); // a body frees itself
    if (!map.fits(position)) {
        const std::optional<Vec2i> fit = map.nearest_fit(position, limits::distance);
        if (fit) position = move(*fit - position);
        if (position != fit) return position;
    }
    return spend(map, position, raw, move);
}

// The position must fit.
PIXHIT_API Vec2i PathFollower::spend(const ClearanceMap& map, Vec2i position, std::int64_t distance, AnyMove move) {
    using namespace detail;
    if (position != at_) rejoin(map, position);
    std::int64_t left = std::exchange(unspent_, 0) + distance;
    for (bool has_new_way = false; !is_done();) {
        if (at_ == ahead_.back()) {
            ahead_.pop_back();
            start_leg(at_);
            // What cut it off may have gone since.
            if (is_done() && at_ != end_ && !std::exchange(has_new_way, true)) find_new_way(map);
            continue;
        }
        LegPiece piece(map, leg_start_, ahead_.back(), at_, left);
        // The straight line between two pixels of a leg may stray from it.
        while (!is_free_leg(map, at_, piece.end)) piece = {map, leg_start_, ahead_.back(), at_, piece.length * 3 / 4};
        if (piece.end != at_) {
            position = move(piece.end - at_);
            at_ = piece.end;
            left -= piece.length;
            if (position != at_) break;
        } else if (piece.is_blocked && !std::exchange(has_new_way, true)) {
            find_new_way(map);
        } else {
            unspent_ = piece.is_blocked ? 0 : left;
            break;
        }
    }
    return position;
}

// Keeps that many of the furthest.
PIXHIT_API void PathFollower::replace_waypoints(std::size_t kept, const std::vector<Vec2i>& waypoints) {
    ahead_.resize(kept + waypoints.size());
    for (std::size_t i = 0; i < waypoints.size(); ++i) ahead_[ahead_.size() - 1 - i] = waypoints[i];
}

PIXHIT_API void PathFollower::start_leg(Vec2i from) { leg_start_ = at_ = from; }

// A unit that is jostled near a corner need not touch it.
PIXHIT_API void PathFollower::rejoin(const ClearanceMap& map, Vec2i position) {
    using namespace detail;
    constexpr int close = 48;
    start_leg(position);
    while (ahead_.size() > 1 && is_within(widen(ahead_.back()) - widen(position), close) &&
           is_free_leg(map, position, ahead_[ahead_.size() - 2]))
        ahead_.pop_back();
}

// To the next waypoint if there is one and that is easy, and otherwise to the end.
PIXHIT_API void PathFollower::find_new_way(const ClearanceMap& map) {
    constexpr int easy = 16;
    PathFinder finder;
    std::optional<Path> path;
    if (!is_done()) path = finder.find(map, at_, ahead_.back(), {.budget = easy}).path;
    const std::size_t kept = path ? ahead_.size() - 1 : 0;
    if (!path) path = finder.find(map, at_, end_, {.or_nearest = true}).path;
    replace_waypoints(kept, straightened(map, path.value_or(Path{})));
    start_leg(at_);
}

} // namespace pixhit
