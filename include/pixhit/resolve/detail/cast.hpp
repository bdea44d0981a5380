#pragma once
// Moves a shape along a line until something stops it.

#include <pixhit/resolve/detail/normal.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/resolve/detail/pixel_line.hpp>
#include <pixhit/resolve/hit.hpp>

#include <optional>

namespace pixhit::detail {

// The part of a path from one count of major steps up to another.
struct Stretch {
    std::int64_t from = 0, until = INT64_MAX;
};

// Holds the part of the path that lies among these offsets, judged by its longer axis alone.
inline Stretch stretch_within(const PixelLine& path, const Box& offsets) {
    const auto steps_to = [&](Point p) { return p.x * path.forward().x + p.y * path.forward().y; };
    const std::int64_t a = steps_to(offsets.corner()), b = steps_to({offsets.right, offsets.bottom});
    return {greater<std::int64_t>(lesser(a, b) - 1, 0), lesser(greater(a, b), path.length())};
}

// The last free place, if `solid` stops the path. Stretches whose swept box is empty are skipped, and their length
// doubles each time, so any distance takes few tests.
inline std::optional<PixelLine::Place> last_free_place(const Stamp& shape, const PixelLine& path, const Stamp& solid,
                                                       Stretch part = {}, OthersBlock others_block = nothing_else) {
    constexpr std::int64_t shortest_stretch = 4;
    if (shape.plane->hull.empty()) return std::nullopt;
    PixelLine::Place place = path.after(part.from);
    bool skipped_last = true;
    for (std::int64_t stretch = 32, walked = shortest_stretch; !path.is_end(place) && place.major < part.until;) {
        const PixelLine::Place ahead = path.after(place.major + stretch);
        const Box region = swept_hull(shape, path.bounds(place, ahead));
        const bool skipped = stretch > 32 ? (summary_in(solid, region) & has_set) == 0 : !any_pixel_in(solid, region);
        if (skipped) {
            place = ahead;
            stretch *= skipped_last ? 2 : 1;
            walked = shortest_stretch;
        } else if (stretch > shortest_stretch) {
            stretch /= 2;
        } else {
            if (walk(
                    path, place, place.major + walked,
                    [&](Point offset) { return touches(shape.moved(offset), solid); }, others_block))
                return place;
            walked = lesser<std::int64_t>(2 * walked, 32);
        }
        skipped_last = skipped;
    }
    return std::nullopt;
}

inline Hit hit_at_start(Vec2i start, Point pixel, const PixelLine& path) {
    return {start, narrow(pixel), {}, true, 0, {}, 0, path.length() + path.rise()};
}

// first_pixel(offset) is the first solid pixel that the shape covers there, if any.
inline Hit hit_at(Vec2i start, const PixelLine& path, PixelLine::Place place, const Surroundings& around,
                  FunctionRef<std::optional<Point>(Point)> first_pixel) {
    const PixelLine::Place next = path.next(place);
    std::optional<Point> pixel = first_pixel(path.offset(next));
    if (!pixel) {
        pixel = first_pixel(path.offset({next.major, place.minor}));
        keep_first(pixel, first_pixel(path.offset({place.major, next.minor})));
    }
    const Vec2i normal = around.normal(narrow(path.offset(next) - path.offset(place)));
    const std::int64_t done = place.major + place.minor, total = path.length() + path.rise();
    const auto share =
        static_cast<std::int32_t>((static_cast<std::uint64_t>(done) << 30) / static_cast<std::uint64_t>(total));
    return {narrow(widen(start) + path.offset(place)),
            narrow(*pixel),
            unit_vector(normal),
            false,
            static_cast<float>(share) * 0x1p-30F,
            normal,
            done,
            total};
}

// find_stop(shape, path) gives the last free place, if the path is stopped.
template <class Obstacles, class FindStop>
std::optional<Hit> cast(Placed placed, Point motion, const Obstacles& obstacles, FindStop find_stop) {
    const Stamp shape = stamp_of(placed);
    const PixelLine path(motion);
    const auto first_pixel = [&](Point offset) { return first_blocking_pixel(shape.moved(offset), obstacles); };
    if (is_blocked(shape, obstacles)) return hit_at_start(placed.position, *first_pixel({}), path);
    const std::optional<PixelLine::Place> place = find_stop(shape, path);
    if (!place || !int_range.contains(widen(placed.position) + path.offset(*place))) return std::nullopt;
    constexpr int reach = Surroundings::reach;
    const auto blocked = blocked_offsets<16>(shape, path.offset(*place) - Point{reach, reach}, obstacles);
    return hit_at(placed.position, path, *place, Surroundings(blocked.data(), 0), first_pixel);
}

} // namespace pixhit::detail
