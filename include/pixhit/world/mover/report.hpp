#pragma once
// Fills in what a body rests against at the end of a move.

#include <pixhit/world/mover/walker.hpp>

namespace pixhit::detail {

inline Normal normal_of(Vec2i exact) { return {unit_vector(exact), exact}; }

// Of two opposite sides: the one that is a wall; or, if both are, the way that the body was going.
constexpr int wall_among(bool negative, bool positive, std::int64_t going) {
    return negative && positive ? sign(going) : static_cast<int>(positive) - static_cast<int>(negative);
}

inline void report_surroundings(const Space& space, Footing& footing, MoveMode mode, Motion motion, bool normals,
                                MoveResult& result) {
    const Point here = widen(result.position);
    const bool below = space.supported(here), above = space.blocked(here + up), has_up = mode != MoveMode::top_down;
    result.on_floor = has_up && below && footing.on_floor(here);
    result.on_steep = has_up && below && !result.on_floor;
    result.on_ceiling = has_up && above;
    const auto is_wall = [&](int x) {
        if (mode != MoveMode::platformer || !result.on_floor) return space.blocked(here + Point{x, 0});
        return space.blocked(here + Point{x, 0}) ? footing.lift(here, x) == 0
                                                 : footing.slide_at(here + Point{x, 0}) == -x;
    };
    const bool left = is_wall(-1), right = is_wall(1);
    result.on_wall = left || right || (!has_up && (above || below));
    result.wall_side = wall_among(left, right, motion.raw_x());

    const auto touch = [&](Point way) {
        const Target target = space.obstacle_toward(here, way);
        add_contact(result, {target, narrow(way)});
        return target;
    };
    if (below) {
        const BodyId body = touch(down).body;
        if (body && has_up) {
            const Vec2i last = space.scene().bodies[body.index].last_motion;
            result.floor_body = body;
            result.floor_motion = Motion::from_raw(last.x, last.y);
        }
    }
    if (above) touch(up);
    if (left && space.blocked(here + Point{-1, 0})) touch({-1, 0});
    if (right && space.blocked(here + Point{1, 0})) touch({1, 0});

    if (!normals || !(below || above || left || right)) return;
    const Surroundings around = space.surroundings(here);
    if (below && has_up)
        result.floor_normal =
            normal_of(space.blocked(here + down) ? around.normal({0, 1}) : space.one_way_normal(here));
    if (result.on_ceiling) result.ceiling_normal = normal_of(around.normal({0, -1}));
    const Vec2i wall{result.wall_side, has_up ? 0 : wall_among(above, below, motion.raw_y())};
    if (wall != Vec2i{}) result.wall_normal = normal_of(around.normal(wall));
}

} // namespace pixhit::detail
