#pragma once
// String pulling among square pixels. Coordinates are doubled, so that pixel centres are even and corners are odd.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/mask/detail/stamp.hpp>

#include <optional>
#include <vector>

namespace pixhit::detail {

// Positive if `c` is clockwise on screen from `b`, as seen from `a`.
constexpr std::int64_t turn_at(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

struct PixelCorner {
    Point at;
    Point inward; // to the centre of its pixel
};

// What a line from `from` by `via` to `to` would sweep if it let go of `via`.
struct SweptTriangle {
    Point from, via, to;

    int winding() const { return sign(turn_at(from, via, to)); }

    // A corner that lies on an edge counts if its pixel is on the inner side.
    bool holds(PixelCorner corner) const {
        const auto is_inner = [&](Point a, Point b) {
            const std::int64_t side = turn_at(a, b, corner.at);
            return winding() * (side != 0 ? side : turn_at(a, b, corner.at + corner.inward)) > 0;
        };
        return is_inner(from, via) && is_inner(via, to) && winding() * turn_at(to, from, corner.at) > 0;
    }

    // Narrows the columns of a one-row box to those that the triangle reaches in that row.
    Box in_row(Box row) const {
        const auto clip = [&](Point a, Point b) {
            const std::int64_t at_zero = winding() * turn_at(a, b, {0, row.top}), slope = winding() * (a.y - b.y);
            if (slope > 0) row.left = greater(row.left, ceil_div(-at_zero, slope));
            if (slope < 0) row.right = lesser(row.right, floor_div(at_zero, -slope) + 1);
        };
        clip(from, via);
        clip(via, to);
        clip(to, from);
        return row;
    }
};

// Only a corner with one solid pixel of its four can hold a line.
inline std::optional<PixelCorner> convex_corner(const Stamp& solid, Point at) {
    std::optional<PixelCorner> found;
    for (const Point inward : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
        if (!solid.get({(at.x + inward.x) / 2, (at.y + inward.y) / 2})) continue;
        if (found) return std::nullopt;
        found = PixelCorner{at, inward};
    }
    return found;
}

// Leaving out `via` makes every pull shorten the line, so pulling ends even if ground was poured over it.
inline std::vector<PixelCorner> corners_in(const SweptTriangle& swept, const Stamp& solid) {
    std::vector<PixelCorner> corners;
    if (swept.winding() == 0) return corners;
    const Point first{2 * solid.corner.x - 1, 2 * solid.corner.y - 1};
    const Box area = spanning(spanning(box_at(swept.from), box_at(swept.via)), box_at(swept.to)) &
                     box_at(first, 2 * solid.plane->width + 1, 2 * solid.plane->height + 1);
    for (std::int64_t y = area.top | 1; y < area.bottom; y += 2) {
        const Box row = swept.in_row({area.left, y, area.right, y + 1});
        for (std::int64_t x = row.left | 1; x < row.right; x += 2) {
            const std::optional<PixelCorner> corner = convex_corner(solid, {x, y});
            if (corner && corner->at != swept.via && swept.holds(*corner)) corners.push_back(*corner);
        }
    }
    return corners;
}

// The corners that catch the line, in order: the convex hull of those in the triangle, by gift wrapping.
inline std::vector<PixelCorner> catching_corners(const SweptTriangle& swept, const Stamp& solid) {
    const std::vector<PixelCorner> corners = corners_in(swept, solid);
    std::vector<PixelCorner> hull;
    for (Point last = swept.from;; last = hull.back().at) {
        PixelCorner next{swept.to, {}};
        for (const PixelCorner& corner : corners) {
            const std::int64_t outside = swept.winding() * turn_at(last, corner.at, next.at);
            const bool is_further = inner(corner.at - next.at, next.at - last) > 0;
            if (outside > 0 || (outside == 0 && is_further)) next = corner;
        }
        if (next.at == swept.to) return hull;
        hull.push_back(next);
    }
}

// These take a Tether::Point.
constexpr PixelCorner corner_of(const auto& point) {
    return {widen(point.air) + widen(point.solid), widen(point.solid) - widen(point.air)};
}

template <class Bend>
constexpr Bend bend_at(PixelCorner corner) {
    const auto halved = [](Point doubled) { return narrow(Point{doubled.x / 2, doubled.y / 2}); };
    return {halved(corner.at - corner.inward), halved(corner.at + corner.inward)};
}

// A point stays only while a solid pixel lies inside its angle. A former end has no such pixel.
template <class Bend>
void pull_taut(std::vector<Bend>& points, const Stamp& solid) {
    for (std::size_t i = 1; i + 1 < points.size();) {
        const PixelCorner corner = corner_of(points[i]);
        const SweptTriangle swept{corner_of(points[i - 1]).at, corner.at, corner_of(points[i + 1]).at};
        if (solid.get(widen(points[i].solid)) && swept.holds(corner)) {
            ++i;
            continue;
        }
        const std::vector<PixelCorner> caught = catching_corners(swept, solid);
        auto place = points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
        for (const PixelCorner& next : caught) place = points.insert(place, bend_at<Bend>(next)) + 1;
        if (i > 1) --i; // the angle of the point before has changed
    }
}

} // namespace pixhit::detail
