#pragma once

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/nav/path.hpp>

namespace pixhit {

namespace detail {
struct FollowerAccess;
} // namespace detail

/// Takes one unit of any shape along a path, at any speed. It keeps the fraction of a pixel between calls, and finds a
/// new way if the unit is knocked aside or the map changes. It is a value, so a game can roll it back.
class PathFollower {
public:
    /// It has nowhere to go: it is done, and has not arrived.
    PathFollower() = default;
    /// It will follow the path's straightened() legs.
    PathFollower(const ClearanceMap& map, const Path& path) { set_path(map, path); }

    /// Takes a new path, and keeps the fraction of a pixel, so a chaser may call it in every frame. A path with no
    /// corners is misuse.
    void set_path(const ClearanceMap& map, const Path& path);

    /// Where a unit at `position` is after going `distance` pixels further, from 0 to limits::move. Where it does not
    /// fit, it first jumps to the map's nearest_fit().
    [[nodiscard]] Vec2i advance(const ClearanceMap& map, Vec2i position, double distance);
    /// The same for a body. It calls `move(motion)` for each straight piece, in whole pixels, and that returns where
    /// the body then is: `[&](Vec2i motion) { return world.move(unit, motion).position; }`. If that is not where it was
    /// sent, the rest of the distance is dropped.
    template <class Move>
    Vec2i advance(const ClearanceMap& map, Vec2i position, double distance, const Move& move) {
        return advance_by(map, position, distance, move);
    }

    /// True once the unit is at the path's end or, if a change has cut it off, as near as it can get. It then stays
    /// done until set_path(), even if a way opens.
    bool is_done() const noexcept { return ahead_.empty(); }
    /// True once it has been at the path's end.
    bool has_arrived() const noexcept { return has_path_ && is_done() && at_ == end_; }

private:
    friend struct detail::FollowerAccess;
    using AnyMove = detail::FunctionRef<Vec2i(Vec2i)>;

    Vec2i advance_by(const ClearanceMap& map, Vec2i position, double distance, AnyMove move);
    Vec2i spend(const ClearanceMap& map, Vec2i position, std::int64_t distance, AnyMove move);
    void replace_waypoints(std::size_t kept, const std::vector<Vec2i>& waypoints);
    void start_leg(Vec2i from);
    void rejoin(const ClearanceMap& map, Vec2i position);
    void find_new_way(const ClearanceMap& map);

    detail::List<Vec2i> ahead_; // the waypoints, with the next one last
    Vec2i end_, leg_start_, at_;
    bool has_path_ = false;
    std::int64_t unspent_ = 0; // in raw units
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/path_follower.ipp>
#endif
