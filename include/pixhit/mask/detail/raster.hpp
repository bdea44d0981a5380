#pragma once
// Geometric shapes, drawn row by row in integers.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/mask/detail/bits.hpp>

#include <span>

namespace pixhit::detail {

inline Bits raster_box(const char* call, int width, int height) {
    return Bits::from_words(call, width, height, [](int /*x*/, int /*y*/) { return all_bits; });
}

// In half pixels from the centre, a pixel is inside if (u / width)^2 + (v / height)^2 <= 1.
inline Bits raster_ellipse(const char* call, int width, int height) {
    return Bits::build(call, width, height, [](Plane& plane) {
        const std::int64_t w = plane.width, h = plane.height;
        for (std::int64_t y = 0; y < h; ++y) {
            const std::int64_t v = 2 * y + 1 - h;
            const auto reach =
                static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(w * w * (h * h - v * v) / (h * h))));
            const std::int64_t left = (w - reach) / 2;
            mark_run(plane, y, left, w - left);
        }
        fill_marked_runs(plane);
    });
}

inline Box corner_bounds(std::span<const Vec2i> corners) {
    Box bounds;
    for (const Vec2i corner : corners) bounds = bounds | box_at(widen(corner));
    return corners.empty() ? bounds : Box{bounds.left, bounds.top, bounds.right - 1, bounds.bottom - 1};
}

// Each edge marks where it crosses a row's centre line.
inline Bits raster_polygon(const char* call, std::span<const Vec2i> corners, const Box& bounds) {
    return Bits::build(call, bounds.width(), bounds.height(), [&](Plane& plane) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            Point a = widen(corners[i]) - bounds.corner(),
                  b = widen(corners[(i + 1) % corners.size()]) - bounds.corner();
            if (a.y > b.y) std::swap(a, b);
            for (std::int64_t y = a.y; y < b.y; ++y) {
                const std::int64_t x = a.x + ceil_div((2 * (y - a.y) + 1) * (b.x - a.x) - (b.y - a.y), 2 * (b.y - a.y));
                mark_edge(plane, x, y);
            }
        }
        fill_marked_runs(plane);
    });
}

// A circle dragged by `along`. Lengths are in half pixels from the first circle's centre.
inline Bits raster_line(const char* call, Point along, std::int64_t thickness) {
    return Bits::build(call, magnitude(along.x) + thickness, magnitude(along.y) + thickness, [&](Plane& plane) {
        const Point start{2 * greater<std::int64_t>(-along.x, 0) + thickness,
                          2 * greater<std::int64_t>(-along.y, 0) + thickness};
        const std::int64_t square = along.x * along.x + along.y * along.y;
        const auto widest = static_cast<std::int64_t>(
            square_root(static_cast<std::uint64_t>(thickness * thickness) * static_cast<std::uint64_t>(square)));
        for (std::int64_t y = 0; y < plane.height && thickness > 0; ++y) {
            const std::int64_t v = 2 * y + 1 - start.y;
            const auto inside = [&](std::int64_t x) {
                const std::int64_t u = 2 * x + 1 - start.x, ahead = u * along.x + v * along.y;
                if (ahead > 0 && ahead < 2 * square) return magnitude(u * along.y - v * along.x) <= widest;
                const Point d = ahead <= 0 ? Point{u, v} : Point{u, v} - along - along;
                return d.x * d.x + d.y * d.y <= thickness * thickness;
            };
            const auto last_inside = [&](std::int64_t in, std::int64_t out) {
                while (magnitude(out - in) > 1) (inside((in + out) / 2) ? in : out) = (in + out) / 2;
                return in;
            };
            // The pixel nearest to the centre line is always inside, and each row is one run.
            const std::int64_t rise = magnitude(along.y), risen = clamped<std::int64_t>(v * sign(along.y), 0, 2 * rise);
            const std::int64_t middle = (start.x + (rise == 0 ? 0 : floor_div(risen * along.x, rise))) / 2;
            mark_run(plane, y, last_inside(middle, -1), last_inside(middle, plane.width) + 1);
        }
        fill_marked_runs(plane);
    });
}

} // namespace pixhit::detail
