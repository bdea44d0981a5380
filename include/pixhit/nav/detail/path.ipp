#pragma once

#include <pixhit/nav/detail/free_moves.hpp>
#include <pixhit/nav/detail/path_search.hpp>
#include <pixhit/nav/path.hpp>

namespace pixhit {

PIXHIT_API PathFinder::PathFinder() noexcept = default;
PIXHIT_API PathFinder::~PathFinder() = default;

PIXHIT_API PathResult PathFinder::find(const ClearanceMap& map, Vec2i from, Vec2i to, const PathOptions& options) {
    using namespace detail;
    require_range("PathFinder::find", "budget", options.budget, 0, INT64_MAX);
    if (!options.or_nearest && !(MapAccess::is_open(map, from) && MapAccess::is_open(map, to))) return {};
    if (!scratch_) scratch_ = std::make_unique<PathScratch>();
    const Point corner = widen(MapAccess::corner(map)), start = widen(from) - corner, goal = widen(to) - corner;
    PathSearch search(map, *scratch_, options.budget);
    return options.or_nearest ? search.toward(start, goal) : search.between(narrow(start), narrow(goal));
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
