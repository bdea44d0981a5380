#pragma once
// What units that overlap do to each other in one frame.

#include <pixhit/nav/detail/member_overlaps.hpp>

#include <optional>

namespace pixhit::detail {

inline constexpr int heading_length = 256;

struct Jostle {
    Point push;             // in raw units
    std::int64_t brake = 0; // the share of its speed that it gives up, of Motion::one
    Vec2i heading;          // zero for a unit that stands
    int restless_frames = 0;
    std::optional<Vec2i> met_place; // what a unit of its order that it touches has stopped for
};

inline Point times_ratio(Point p, std::int64_t numerator, std::int64_t denominator) {
    return {p.x * numerator / denominator, p.y * numerator / denominator};
}

// `way` leads `a` clear of `b`.
inline void jostle_pair(Jostle& a, Jostle& b, Point way, std::int64_t radius_a, std::int64_t radius_b) {
    const Point a_heading = widen(a.heading), b_heading = widen(b.heading);
    const bool a_walks = a_heading != Point{}, b_walks = b_heading != Point{};
    a.restless_frames = b.restless_frames = greater(a.restless_frames, b.restless_frames);
    if (inner(a_heading, b_heading) > 0) {
        // The one behind waits, so that no pressure builds up in a queue. It stops at an overlap of a quarter.
        const std::int64_t lead = inner(way, a_heading + b_heading) / heading_length / 2;
        Jostle& behind = lead > 0 ? b : a;
        behind.brake = greater(behind.brake, 4 * magnitude(lead) / (radius_a + radius_b));
    } else if (const Point closing = a_heading - b_heading; inner(closing, way) < 0) {
        // They go round each other: on the side that they are on, or else to the right.
        const Point right{-closing.y, closing.x}, tangent{way.y, -way.x};
        const std::int64_t turn = inner(right, way) >= 0 ? 1 : -1;
        // At full strength, one that stands would be swept upstream.
        way = way + times_ratio(tangent, a_walks && b_walks ? 4 * turn : turn, 4);
    }
    // The larger of the two gives way less, and so does one that walks.
    const std::int64_t weight_a = radius_a * (a_walks ? 3 : 1), weight_b = radius_b * (b_walks ? 3 : 1);
    const Point parting = times_ratio(way, 2, 3), share = times_ratio(parting, weight_b, weight_a + weight_b);
    a.push = a.push + share;
    b.push = b.push + share - parting;
}

} // namespace pixhit::detail
