#pragma once

#include <pixhit/nav/detail/jump_search.hpp>
#include <pixhit/nav/detail/run_flood.hpp>
#include <pixhit/nav/path.hpp>
#include <pixhit/resolve/detail/pixel_line.hpp>

namespace pixhit {

namespace detail {

struct PathScratch {
    OpenList open;
    RunFlood flood;
    List<Vec2i> corners; // from the goal back

    // The ends are open, and from the map's corner.
    PathResult search(const ClearanceMap& map, Vec2i from, Vec2i to, std::int64_t& budget) {
        // A long search also floods from the goal, a little at each node. So one that is shut in is soon known to be.
        constexpr int long_search = 32;
        JumpSearch jumps(map, open, from, to);
        bool is_connected = false;
        for (std::int64_t nodes = 0; jumps.advance(); ++nodes) {
            if (jumps.has_arrived()) return {PathStatus::found, trace(jumps.node(), MapAccess::corner(map))};
            if (--budget < 0) return {PathStatus::gave_up, {}};
            jumps.expand();
            if (nodes == long_search) flood.start(MapAccess::rows(map), {map.area().w, map.area().h}, to);
            if (nodes < long_search || is_connected || nodes % 2 != 0) continue;
            if (flood.is_finished()) break;
            is_connected = flood.next().holds(from);
        }
        return {};
    }

    // Empty if the budget runs out.
    std::optional<Vec2i> nearest_reachable(const ClearanceMap& map, Vec2i from, Point to, std::int64_t& budget) {
        // From further off than this, the squares would overflow.
        constexpr std::int64_t most = 1 << 30;
        to = {clamped(to.x, -most, most), clamped(to.y, -most, most)};
        Point best = widen(from);
        for (flood.start(MapAccess::rows(map), {map.area().w, map.area().h}, from); !flood.is_finished();) {
            if (--budget < 0) return std::nullopt;
            const RunFlood::Run run = flood.next();
            const Point p{clamped<std::int64_t>(to.x, run.left, run.right - 1), run.y};
            const std::int64_t gain = inner(best - to, best - to) - inner(p - to, p - to);
            if (gain > 0 || (gain == 0 && reads_before(p, best))) best = p;
        }
        return narrow(best);
    }

    Path trace(std::uint32_t last, Vec2i corner) {
        Path path;
        corners.clear();
        corners.push_back(open[last].position());
        for (; last != 0; last = open[last].parent) {
            const Vec2i start = open[open[last].parent].position(), leg = open[last].position() - start;
            const int diagonal = lesser(magnitude(leg.x), magnitude(leg.y));
            path.diagonal_steps += diagonal;
            path.straight_steps += magnitude(magnitude(leg.x) - magnitude(leg.y));
            add_corner(start + Vec2i{sign(leg.x), sign(leg.y)} * diagonal);
            add_corner(start);
        }
        path.corners.resize(corners.size());
        for (std::size_t i = 0; i < corners.size(); ++i) path.corners[i] = corners[corners.size() - 1 - i] + corner;
        return path;
    }

    void add_corner(Vec2i p) {
        const auto heading = [](Vec2i leg) { return Vec2i{sign(leg.x), sign(leg.y)}; };
        if (p == corners.back()) return;
        if (corners.size() > 1 && heading(p - corners.back()) == heading(corners.back() - corners[corners.size() - 2]))
            corners.pop_back();
        corners.push_back(p);
    }
};

// Where the line goes exactly through a corner, both sides must be free: the mover takes one of them.
inline bool is_free_leg(const ClearanceMap& map, Vec2i from, Vec2i to) {
    const PixelLine line(widen(to) - widen(from));
    if (line.length() > limits::move) return false;
    PixelLine::Place place;
    const auto is_blocked = [&](Point offset) { return !map.fits(from + narrow(offset)); };
    return !walk(line, place, INT64_MAX, is_blocked, [](Point /*offset*/) { return true; });
}

} // namespace detail

PIXHIT_API PathFinder::PathFinder() noexcept = default;
PIXHIT_API PathFinder::~PathFinder() = default;

PIXHIT_API PathResult PathFinder::find(const ClearanceMap& map, Vec2i from, Vec2i to, const PathOptions& options) {
    using namespace detail;
    require_range("PathFinder::find", "budget", options.budget, 0, INT64_MAX);
    if (!MapAccess::is_open(map, from)) return {};
    if (!scratch_) scratch_ = std::make_unique<PathScratch>();
    const Vec2i corner = MapAccess::corner(map);
    std::int64_t budget = options.budget;
    PathResult result =
        MapAccess::is_open(map, to) ? scratch_->search(map, from - corner, to - corner, budget) : PathResult{};
    if (result.status != PathStatus::no_way || !options.or_nearest) return result;
    const std::optional<Vec2i> end = scratch_->nearest_reachable(map, from - corner, widen(to) - widen(corner), budget);
    if (!end) return {PathStatus::gave_up, {}};
    result = scratch_->search(map, from - corner, *end, budget);
    if (result.path) result.status = PathStatus::nearest;
    return result;
}

PIXHIT_API std::size_t PathFinder::memory_bytes() const {
    return scratch_ ? sizeof(*scratch_) + scratch_->open.memory_bytes() + scratch_->flood.memory_bytes() +
                          bytes_of(scratch_->corners)
                    : 0;
}

PIXHIT_API std::vector<Vec2i> straightened(const ClearanceMap& map, const Path& path) {
    const std::vector<Vec2i>& corners = path.corners;
    std::vector<Vec2i> kept;
    kept.reserve(corners.size());
    for (std::size_t reach = 0; reach < corners.size();) {
        kept.push_back(corners[reach++]);
        // In strides that grow and then shrink, so that a long stretch is not walked once for each of its corners.
        bool is_growing = true;
        for (std::size_t stride = 1; stride > 0; stride = is_growing ? 2 * stride : stride / 2) {
            const bool is_free =
                reach + stride < corners.size() && detail::is_free_leg(map, kept.back(), corners[reach + stride]);
            reach += is_free ? stride : 0;
            is_growing = is_growing && is_free;
        }
    }
    return kept;
}

} // namespace pixhit
