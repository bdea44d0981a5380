#pragma once
// The masks of Tiled's objects, each with its pivot at the object's position.

#include <pixhit/io/detail/level/level_input.hpp>

namespace pixhit::detail {

// An object, and the template that fills in what it leaves out.
struct TiledObject {
    Node own, base;

    Node operator[](const char* key) const { return own[key].otherwise(base[key]); }
};

inline Vec2i position_of(const TiledObject& object, LevelInput& input) {
    return {input.whole(object["x"], "x"), input.whole(object["y"], "y")};
}

inline std::vector<Vec2i> corners_of(const TiledObject& object, LevelInput& input) {
    std::vector<Vec2i> corners;
    for (const Node point : object["polygon"].otherwise(object["polyline"]).items())
        corners.push_back(position_of({point, {}}, input));
    return corners;
}

inline Bitmask rotated_as(const TiledObject& object, const Bitmask& mask, LevelInput& input) {
    const double degrees = std::fmod(input.real(object["rotation"], "rotation"), 360);
    if (degrees == 0) return mask;
    const std::int64_t side = static_cast<std::int64_t>(std::hypot(mask.width(), mask.height())) + 4;
    return input.spend_pixels(side, side) ? mask.rotated(static_cast<float>(degrees)) : Bitmask();
}

inline Bitmask outline_mask(const TiledObject& object, LevelInput& input) {
    const std::vector<Vec2i> corners = corners_of(object, input);
    Box box;
    for (const Vec2i corner : corners) box = box | box_at(widen(corner));
    if (corners.empty() || !input.spend_pixels(box.width(), box.height())) return {};
    if (object["polygon"]) return corners.size() < 3 ? Bitmask() : Bitmask::polygon(corners);
    Bitmask lines(narrow(box).w, narrow(box).h);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2i leg = corners[i] - corners[i - 1];
        if (input.spend_pixels(magnitude(leg.x), magnitude(leg.y)))
            lines.draw(Bitmask::line(corners[i - 1], corners[i]).at(-narrow(box.corner())));
    }
    return lines.with_pivot(-narrow(box.corner()));
}

// For any object but a tile.
inline Bitmask shape_mask(const TiledObject& object, LevelInput& input) {
    if (object["polygon"] || object["polyline"]) return rotated_as(object, outline_mask(object, input), input);
    // Edges are rounded, and not sizes, so that neighbours meet.
    const auto extent = [&](const char* start, const char* size) {
        const double from = input.real(object[start], start);
        return greater(1, LevelInput::rounded(from + input.real(object[size], size)) - LevelInput::rounded(from));
    };
    const int width = extent("x", "width"), height = extent("y", "height");
    if (!input.spend_pixels(width, height)) return {};
    return rotated_as(object, object["ellipse"].flag() ? Bitmask::ellipse(width, height) : Bitmask::box(width, height),
                      input);
}

} // namespace pixhit::detail
