#pragma once

#include <pixhit/nav/detail/free_moves.hpp>
#include <pixhit/nav/path_follower.hpp>

namespace pixhit::detail {

inline void require_corners(const char* call, const Path& path) {
    if (path.corners.empty()) fail(call, "the path has no corners; pass one from PathFinder::find");
}

struct FollowerAccess {
    // Once it is done, where it ended.
    static Vec2i waypoint(const PathFollower& follower) {
        return follower.is_done() ? follower.at_ : follower.ahead_.back();
    }
    static bool is_on_last_leg(const PathFollower& follower) { return follower.ahead_.size() == 1; }
    // True if its waypoints end at the goal, and nothing blocks the legs between them.
    static bool has_free_way(const PathFollower& follower, const ClearanceMap& map, Vec2i goal) {
        Vec2i from = follower.leg_start_;
        for (std::size_t i = follower.ahead_.size(); i-- > 0; from = follower.ahead_[i]) {
            if (!is_free_leg(map, from, follower.ahead_[i])) return false;
        }
        return from == goal;
    }
    // The position must fit, and the distance is in raw units.
    static Vec2i spend(PathFollower& follower, const ClearanceMap& map, Vec2i position, std::int64_t distance) {
        Vec2i at = position;
        return follower.spend(map, position, distance, [&](Vec2i motion) { return at += motion; });
    }
};

} // namespace pixhit::detail
