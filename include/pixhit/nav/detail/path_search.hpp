#pragma once
// One call of PathFinder::find. Positions are from the map's corner, until they go into a Path.

#include <pixhit/nav/detail/free_moves.hpp>
#include <pixhit/nav/detail/jump_search.hpp>
#include <pixhit/nav/detail/nearest_open.hpp>
#include <pixhit/nav/path.hpp>

namespace pixhit::detail {

struct PathScratch {
    OpenList open;
    RunFlood flood;
    List<Vec2i> corners;
};

class PathSearch {
public:
    PathSearch(const ClearanceMap& map, PathScratch& scratch, std::int64_t budget)
        : map_(map), open_(scratch.open), flood_(scratch.flood), corners_(scratch.corners), budget_(budget) {}

    // Both ends are open.
    PathResult between(Vec2i from, Vec2i to) {
        // A long search also floods from the goal, a little at each node. So one that is shut in is soon known to be.
        constexpr int long_search = 32;
        JumpSearch jumps(map_, open_, from, to);
        bool is_connected = false;
        for (std::int64_t nodes = 0; jumps.advance(); ++nodes) {
            if (jumps.has_arrived()) {
                trace(jumps.node());
                return {PathStatus::found, path()};
            }
            if (--budget_ < 0) return {PathStatus::gave_up, {}};
            jumps.expand();
            if (nodes == long_search) flood_.start(MapAccess::rows(map_), MapAccess::size(map_), to);
            if (nodes < long_search || is_connected || nodes % 2 != 0) continue;
            if (flood_.is_finished()) break;
            is_connected = flood_.next().holds(from);
        }
        return {};
    }

    PathResult toward(Point from, Point to) {
        const std::optional<Vec2i> start = nearest_to(from);
        if (!start) return {};
        // The open position nearest to the goal can nearly always be reached, and then nothing need be flooded.
        std::optional<Vec2i> end = nearest_to(to);
        PathResult result = between(*start, *end);
        if (result.status == PathStatus::no_way) {
            end = nearest_reachable(*start, to);
            if (end) result = between(*start, *end);
        }
        if (!result.path) return {PathStatus::gave_up, best_so_far(to)};
        if (widen(*end) != to) result.status = PathStatus::nearest;
        return result;
    }

private:
    std::optional<Vec2i> nearest_to(Point p) const {
        const Vec2i corner = MapAccess::corner(map_);
        const std::optional<Vec2i> found = nearest_open(map_, narrow(p + widen(corner)));
        return found ? std::optional(*found - corner) : std::nullopt;
    }

    // Empty if the budget runs out.
    std::optional<Vec2i> nearest_reachable(Vec2i from, Point to) {
        constexpr int runs_for_a_turning_point = 64;
        Closest closest(to);
        flood_.start(MapAccess::rows(map_), MapAccess::size(map_), from);
        for (std::int64_t runs = 1; !flood_.is_finished(); ++runs) {
            if (runs % runs_for_a_turning_point == 0 && --budget_ < 0) return std::nullopt;
            closest.offer(flood_.next());
        }
        return closest.best();
    }

    // To the turning point that is nearest to the goal, and on for as long as a step leads nearer.
    Path best_so_far(Point to) {
        Closest closest(to);
        std::uint32_t best = 0;
        for (std::uint32_t node = 0; node < open_.node_count(); ++node) {
            if (closest.offer(widen(open_[node].position()))) best = node;
        }
        trace(best);
        const auto try_step = [&](Vec2i way) {
            const Vec2i at = corners_.back(), placed = at + MapAccess::corner(map_);
            if (!MapAccess::is_open(map_, placed + way) || !is_free_step(map_, placed, way) || way == Vec2i{})
                return false;
            add_corner(at + way);
            return true;
        };
        for (;;) {
            const Vec2i way{sign(to.x - corners_.back().x), sign(to.y - corners_.back().y)};
            if (!try_step(way) && !try_step({way.x, 0}) && !try_step({0, way.y})) return path();
        }
    }

    void trace(std::uint32_t last) {
        corners_.clear();
        corners_.push_back(open_[last].position());
        for (; last != 0; last = open_[last].parent) {
            const Vec2i start = open_[open_[last].parent].position(), leg = open_[last].position() - start;
            add_corner(start + heading(leg) * diagonal_steps(leg));
            add_corner(start);
        }
        for (std::size_t i = 0; i < corners_.size() / 2; ++i) std::swap(corners_[i], corners_[corners_.size() - 1 - i]);
    }

    void add_corner(Vec2i p) {
        if (p == corners_.back()) return;
        if (corners_.size() > 1 &&
            heading(p - corners_.back()) == heading(corners_.back() - corners_[corners_.size() - 2]))
            corners_.pop_back();
        corners_.push_back(p);
    }

    Path path() const {
        Path made;
        made.corners.reserve(corners_.size());
        for (Vec2i last = corners_[0]; const Vec2i corner : corners_) {
            const Vec2i leg = corner - std::exchange(last, corner);
            made.diagonal_steps += diagonal_steps(leg);
            made.straight_steps += magnitude(magnitude(leg.x) - magnitude(leg.y));
            made.corners.push_back(corner + MapAccess::corner(map_));
        }
        return made;
    }

    const ClearanceMap& map_;
    OpenList& open_;
    RunFlood& flood_;
    List<Vec2i>& corners_;
    std::int64_t budget_;
};

} // namespace pixhit::detail
