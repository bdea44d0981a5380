#pragma once
// The open position nearest to a target.

#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/nav/detail/run_flood.hpp>

#include <optional>

namespace pixhit::detail {

// The nearest of the positions that it is offered; of several, the first in reading order.
class Closest {
public:
    explicit Closest(Point target, std::int64_t max_distance = INT_MAX) : limit_(max_distance * max_distance) {
        aim_at(target);
    }

    // The best so far keeps its distance.
    void aim_at(Point target) {
        target_ = {clamped(target.x, -furthest, furthest), clamped(target.y, -furthest, furthest)};
    }

    Point target() const { return target_; }
    std::optional<Vec2i> best() const { return has_best_ ? std::optional(narrow(best_)) : std::nullopt; }
    bool could_improve(Point p) const { return squared_distance(p) <= limit_; }

    // True if it is the best so far.
    bool offer(Point p) {
        const std::int64_t distance = squared_distance(p);
        if (distance > limit_ || (has_best_ && distance == limit_ && !reads_before(p, best_))) return false;
        best_ = p;
        has_best_ = true;
        limit_ = distance;
        return true;
    }
    void offer(const RunFlood::Run& run) {
        offer(Point{clamped<std::int64_t>(target_.x, run.left, run.right - 1), run.y});
    }

private:
    static constexpr std::int64_t furthest = 1 << 30; // beyond it, the squares would overflow

    std::int64_t squared_distance(Point p) const { return inner(p - target_, p - target_); }

    Point target_;
    std::int64_t limit_; // squared
    Point best_;
    bool has_best_ = false;
};

template <int Way>
void offer_first_open(const BitRows& open, int width, int x, int y, Closest& closest) {
    for (; x >= 0 && x < width && closest.could_improve({x, y}); x += Way * BitRows::step) {
        const int gap = BitRows::distance<Way>(open.ahead<Way>(x, y));
        if (gap >= BitRows::step) continue;
        closest.offer(Point{x + Way * gap, y});
        return;
    }
}

// Scans the rows outward from the target, each only as far as could improve on the best.
inline std::optional<Vec2i> nearest_open(const ClearanceMap& map, Vec2i target, std::int64_t max_distance = INT_MAX) {
    if (MapAccess::is_open(map, target)) return target;
    if (map.area().empty()) return std::nullopt;
    const BitRows& open = MapAccess::rows(map);
    const Vec2i size = MapAccess::size(map), corner = MapAccess::corner(map);
    Closest closest(widen(target) - widen(corner), max_distance);
    const Vec2i start = narrow(Point{clamped<std::int64_t>(closest.target().x, 0, size.x - 1),
                                     clamped<std::int64_t>(closest.target().y, 0, size.y - 1)});
    bool goes_on = true;
    for (int rows = 0; std::exchange(goes_on, false); ++rows) {
        for (const int y : {start.y - rows, start.y + rows + 1}) {
            if (y < 0 || y >= size.y || !closest.could_improve({start.x, y})) continue;
            goes_on = true;
            offer_first_open<-1>(open, size.x, start.x, y, closest);
            offer_first_open<1>(open, size.x, start.x, y, closest);
        }
    }
    const std::optional<Vec2i> best = closest.best();
    return best ? std::optional(*best + corner) : std::nullopt;
}

} // namespace pixhit::detail
