#pragma once
// The masks of Tiled's objects. Corners keep their fractions until the last step, so that neighbours meet.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/io/detail/level/tile_masks.hpp>

namespace pixhit::detail {

// An object, and the template that fills in what it leaves out.
struct TiledObject {
    Node own, base;

    Node operator[](const char* key) const { return own[key].otherwise(base[key]); }
};

// A `Fine` point is in 1/1024 of a pixel.
using Fine = Point;
inline constexpr std::int64_t fine_pixel = 1024;

inline std::int64_t to_fine(double pixels) { return static_cast<std::int64_t>(std::floor(pixels * fine_pixel + 0.5)); }
inline Fine to_fine(Vec2i pixel) { return {pixel.x * fine_pixel, pixel.y * fine_pixel}; }
inline Point nearest_pixel(Fine p) {
    return {floor_div(p.x + fine_pixel / 2, fine_pixel), floor_div(p.y + fine_pixel / 2, fine_pixel)};
}

inline Fine fine_pair(const TiledObject& object, const char* x, const char* y, LevelInput& input) {
    return {to_fine(input.real(object[x], x)), to_fine(input.real(object[y], y))};
}

inline float rotation_of(const TiledObject& object, LevelInput& input) {
    return static_cast<float>(std::fmod(input.real(object["rotation"], "rotation"), 360));
}

inline Fine turned_by(Fine p, float degrees) {
    if (degrees == 0) return p;
    constexpr int dropped_bits = 4; // so that the products fit
    const Point exact = direction_of(angle_of("load_tiled", degrees)),
                turn{exact.x >> dropped_bits, exact.y >> dropped_bits};
    constexpr std::int64_t one = std::int64_t{1} << (unit_bits - dropped_bits);
    return {floor_div(p.x * turn.x - p.y * turn.y + one / 2, one),
            floor_div(p.x * turn.y + p.y * turn.x + one / 2, one)};
}

inline Box pixels_round(std::span<const Fine> corners) {
    Box box;
    for (const Fine corner : corners) box = box | box_at(nearest_pixel(corner));
    return box;
}

// As Bitmask::polygon(), for corners between pixels. The pivot is their origin.
inline Bitmask fine_polygon(std::vector<Fine> corners, LevelInput& input) {
    const Box box = pixels_round(corners);
    if (corners.size() < 3 || !input.spend_pixels(box.width() - 1, box.height() - 1)) return {};
    for (Fine& corner : corners) {
        corner = corner - to_fine(narrow(box.corner()));
        // An edge through pixel centres goes where nearest_pixel() puts a rectangle's.
        for (std::int64_t* axis : {&corner.x, &corner.y})
            *axis += (*axis + fine_pixel) % fine_pixel == fine_pixel / 2 ? 1 : 0;
    }
    std::vector<std::pair<int, int>> crossings; // the row, and the first pixel at or after the edge
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Fine a = corners[i], b = corners[(i + 1) % corners.size()];
        if (a.y > b.y) std::swap(a, b);
        const std::int64_t first = nearest_pixel(a).y, end = nearest_pixel(b).y;
        if (!input.spend_pixels(64, end - first)) return {};
        for (std::int64_t y = first; y < end; ++y) {
            const std::int64_t descent = y * fine_pixel + fine_pixel / 2 - a.y, rise = b.y - a.y;
            crossings.emplace_back(y,
                                   ceil_div((a.x - fine_pixel / 2) * rise + descent * (b.x - a.x), rise * fine_pixel));
        }
    }
    std::sort(crossings.begin(), crossings.end());
    Bitmask mask(static_cast<int>(box.width() - 1), static_cast<int>(box.height() - 1));
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
        mask.fill({crossings[i].second, crossings[i].first, crossings[i + 1].second - crossings[i].second, 1});
    return mask.with_pivot(-narrow(box.corner()));
}

inline Bitmask fine_polyline(std::span<const Fine> corners, LevelInput& input) {
    const Box box = pixels_round(corners);
    if (!input.spend_pixels(box.width(), box.height())) return {};
    Bitmask lines(narrow(box).w, narrow(box).h);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2i from = narrow(nearest_pixel(corners[i - 1])), to = narrow(nearest_pixel(corners[i]));
        if (input.spend_pixels(magnitude(to.x - from.x), magnitude(to.y - from.y)))
            lines.draw(Bitmask::line(from, to).at(-narrow(box.corner())));
    }
    return lines.with_pivot(-narrow(box.corner()));
}

inline Bitmask capsule_mask(int width, int height) {
    const int diameter = lesser(width, height);
    const Bitmask end = Bitmask::circle(diameter);
    Bitmask mask(width, height);
    mask.draw(end);
    mask.draw(end.at({width - diameter, height - diameter}));
    mask.fill(width > height ? Rect{diameter / 2, 0, width - diameter, height}
                             : Rect{0, diameter / 2, width, height - diameter});
    return mask;
}

struct TiledShape {
    Vec2i position;
    Bitmask mask; // with its pivot at `position`
    Rect area;    // before it is turned
    std::vector<Vec2i> points, path;
    bool is_wall = false; // unlike points, text and shapes with no area
};

// For any object but a tile. `origin` is its layer's.
inline TiledShape tiled_shape(const TiledObject& object, Fine origin, LevelInput& input) {
    const Fine exact = origin + fine_pair(object, "x", "y", input);
    const float degrees = rotation_of(object, input);
    TiledShape shape;
    shape.position = narrow(nearest_pixel(exact));
    const Fine start = exact - to_fine(shape.position);
    const auto placed = [&](Fine corner) { return start + turned_by(corner, degrees); };

    if (const Node outline = object["polygon"].otherwise(object["polyline"])) {
        std::vector<Fine> corners;
        Box area;
        for (const Node point : outline.items()) {
            const Fine corner = fine_pair({point, {}}, "x", "y", input);
            corners.push_back(placed(corner));
            shape.points.push_back(narrow(nearest_pixel(start + corner)));
            shape.path.push_back(shape.position + narrow(nearest_pixel(corners.back())));
            area = area | box_at(widen(shape.position + shape.points.back()));
        }
        const Rect round = narrow(area);
        shape.area = {round.x, round.y, greater(round.w - 1, 0), greater(round.h - 1, 0)};
        shape.mask = object["polygon"] ? fine_polygon(corners, input) : fine_polyline(corners, input);
        shape.is_wall = shape.mask.any() && (round.w > 1 || round.h > 1);
        return shape;
    }

    const Fine size = fine_pair(object, "width", "height", input);
    const std::vector<Fine> unturned{start, start + size};
    const Box edges = pixels_round(unturned);
    const Rect area{narrow(edges).x, narrow(edges).y, narrow(edges).w - 1, narrow(edges).h - 1};
    shape.area = {shape.position.x + area.x, shape.position.y + area.y, area.w, area.h};
    shape.is_wall = size.x != 0 && size.y != 0 && !object["point"].flag() && !object["text"];
    const int width = greater(area.w, 1), height = greater(area.h, 1);
    const bool is_ellipse = object["ellipse"].flag(), is_capsule = object["capsule"].flag();
    if (degrees != 0 && !is_ellipse && !is_capsule && lesser(width, height) > 1) {
        shape.mask = fine_polygon({start, placed({size.x, 0}), placed(size), placed({0, size.y})}, input);
    } else if (input.spend_pixels(width, height)) {
        const Bitmask upright = is_ellipse   ? Bitmask::ellipse(width, height)
                                : is_capsule ? capsule_mask(width, height)
                                             : Bitmask::box(width, height);
        shape.mask = rotated(upright.with_pivot({-area.x, -area.y}), degrees, input);
    }
    return shape;
}

} // namespace pixhit::detail
