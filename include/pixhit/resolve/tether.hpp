#pragma once
/// \file
/// A rope that wraps round corners. It is opt-in: `pixhit.hpp` does not include it.

#include <pixhit/resolve/detail/taut_line.hpp>
#include <pixhit/resolve/raycast.hpp>

#include <span>
#include <vector>

namespace pixhit {

/// A taut rope from a fixed anchor to an end that you drag about. It winds round the corners of solid pixels, however
/// small the peg, and unwinds only the way that it came. It is a value, and uses integers only.
class Tether {
public:
    /// A point of the rope. At a bend the rope passes through the corner that `air` and `solid` share.
    struct Point {
        Vec2i air;   ///< The free pixel at a bend; or the anchor or the end, whose centre the rope meets.
        Vec2i solid; ///< The pixel that holds a bend. At the anchor and the end it equals `air`.

        /// Compares both fields.
        friend bool operator==(const Point&, const Point&) = default;
    };

    /// How far the end may be from the anchor, in pixels on each axis.
    static constexpr int reach = 32767;

    /// A rope of no length. The anchor must be in the air, as Hit::position is; inside the solid the end cannot move.
    explicit Tether(Vec2i anchor = {}) : points_(2, Point{anchor, anchor}) {}

    /// Moves the end straight to `to`. If raycast() finds that way blocked, the end stops short of the hit, and the
    /// result is false. A `to` beyond `reach` is misuse. The cost follows the area that the rope sweeps.
    ///
    /// Bends whose pixels are gone from `solid` let go, but the anchor never does. Pixels that are added on top of the
    /// rope do not push it aside.
    bool drag(Vec2i to, Placed solid);

    /// The anchor, each bend, and the end. The span lives until the next drag().
    std::span<const Point> points() const noexcept PIXHIT_LIFETIMEBOUND { return points_; }
    /// What the end swings from: the air at the last bend, or else the anchor.
    Vec2i pivot() const noexcept { return points_[points_.size() - 2].air; }
    /// The length of rope from the anchor to the last bend, in whole pixels; 0 if there is no bend.
    std::int64_t wound_length() const;

private:
    std::vector<Point> points_;
};

inline bool Tether::drag(Vec2i to, Placed solid) {
    const detail::Point offset = detail::widen(to) - detail::widen(points_.front().air);
    for (const std::int64_t part : {offset.x, offset.y})
        detail::require_range("Tether::drag", "the offset from the anchor", part, -reach, reach);
    // The line to a hit's position is not quite the one that was cast, so it needs a test of its own.
    Vec2i end = to;
    while (const std::optional<Hit> hit = raycast(points_.back().air, end, solid)) {
        if (hit->started_inside) return false;
        end = hit->position;
    }
    points_.push_back({end, end});
    detail::pull_taut(points_, detail::stamp_of(solid));
    return end == to;
}

inline std::int64_t Tether::wound_length() const {
    constexpr std::int64_t fine = 1024; // so that many short stretches lose nothing to rounding
    std::int64_t sum = 0;
    for (std::size_t i = 1; i + 1 < points_.size(); ++i) {
        const detail::Point stretch = detail::corner_of(points_[i]).at - detail::corner_of(points_[i - 1]).at;
        sum += detail::length_of(detail::Point{stretch.x * fine, stretch.y * fine});
    }
    return (sum + fine) / (2 * fine); // corners are in half pixels
}

} // namespace pixhit
