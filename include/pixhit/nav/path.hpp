#pragma once

#include <pixhit/nav/clearance_map.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace pixhit {

/// A way from a start to a goal. Every leg runs along an axis or a diagonal.
struct Path {
    std::vector<Vec2i> corners;      ///< The start, each turn, and the goal. Just one if the start is the goal.
    std::int64_t straight_steps = 0; ///< Each is 1 long.
    std::int64_t diagonal_steps = 0; ///< Each is the square root of 2 long.

    /// In pixels. For lockstep decisions, use the two counts.
    double length() const {
        return static_cast<double>(straight_steps) + static_cast<double>(diagonal_steps) * 1.4142135623730951;
    }

    /// Compares every field.
    friend bool operator==(const Path&, const Path&) = default;
};

/// What a search may do when the goal is hard or impossible to reach.
struct PathOptions {
    /// If there is no way to the goal, go to the reachable position nearest to it: of several, the first in reading
    /// order. If the start is blocked or outside the map's area, set out from the nearest position that is not.
    bool or_nearest = false;
    /// Give up after looking on from this many turning points. The count is the same on every machine. With
    /// `or_nearest`, the path then ends as near to the goal as the search had come.
    std::int64_t budget = INT64_MAX;
};

/// How a search ended.
enum class PathStatus {
    found,   ///< The path ends at the goal.
    nearest, ///< The path ends as near to the goal as it can.
    no_way,  ///< There is none. With `or_nearest`, the shape fits nowhere.
    gave_up, ///< The budget ran out.
};

/// A search's answer.
struct PathResult {
    PathStatus status = PathStatus::no_way; ///< How it ended.
    std::optional<Path> path;               ///< Empty for `no_way`, and for `gave_up` without `or_nearest`.
};

namespace detail {
struct PathScratch;
} // namespace detail

/// Finds shortest paths. Moves go 8 ways, and a diagonal needs both positions beside it free, so the mover can always
/// follow. It holds scratch memory, so give each thread its own, and keep it. Many may read one map.
class PathFinder {
public:
    /// Allocates nothing.
    PathFinder() noexcept;
    /// A copy starts with no scratch memory.
    PathFinder(const PathFinder& /*other*/) noexcept : PathFinder() {}
    /// Keeps its own scratch memory.
    PathFinder& operator=(const PathFinder& /*other*/) noexcept { return *this; } // NOLINT(*self-assignment): harmless
    ~PathFinder();

    /// Empty if there is no way, or if either end is blocked or outside the map's area. Of equally short paths it gives
    /// one that takes each diagonal step as early as it can; the choice depends on the map and the two ends alone.
    std::optional<Path> find(const ClearanceMap& map, Vec2i from, Vec2i to) { return find(map, from, to, {}).path; }
    /// The same with options. A negative budget is misuse.
    PathResult find(const ClearanceMap& map, Vec2i from, Vec2i to, const PathOptions& options);

    /// The heap bytes that it holds.
    std::size_t memory_bytes() const;

private:
    std::unique_ptr<detail::PathScratch> scratch_;
};

/// The same way with fewer corners, and legs at any angle. Both sweep() and a `top_down` move pass each leg freely.
/// To walk the legs a little in each frame, use a PathFollower.
std::vector<Vec2i> straightened(const ClearanceMap& map, const Path& path);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/path.ipp>
#endif
