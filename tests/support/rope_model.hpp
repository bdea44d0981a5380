#pragma once
// Judges one step of a Tether, pixel by pixel. It works in doubles, which hold these halves and products exactly.

#include <pixhit/resolve/tether.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace rope_model {

#ifdef PIXHIT_TEST_SANITIZED
inline constexpr int scenes = 6;
#else
inline constexpr int scenes = 200;
#endif

struct Spot {
    double x = 0, y = 0;
};

inline std::vector<Spot> line_of(const pixhit::Tether& tether) {
    std::vector<Spot> line;
    for (const auto& [air, solid] : tether.points()) line.push_back({(air.x + solid.x) / 2.0, (air.y + solid.y) / 2.0});
    return line;
}

inline double side(Spot a, Spot b, Spot p) { return (a.x - p.x) * (b.y - p.y) - (a.y - p.y) * (b.x - p.x); }

// By separating axes. To graze an edge or a corner is not to cut.
inline bool cuts(Spot a, Spot b, Spot pixel) {
    if (std::max(a.x, b.x) <= pixel.x - 0.5 || std::min(a.x, b.x) >= pixel.x + 0.5) return false;
    if (std::max(a.y, b.y) <= pixel.y - 0.5 || std::min(a.y, b.y) >= pixel.y + 0.5) return false;
    return 2 * std::abs(side(a, b, pixel)) < std::abs(b.x - a.x) + std::abs(b.y - a.y);
}

// Signed crossings of the ray that goes right from a pixel. Those of a closed line add up to its winding number.
inline int crossings(const std::vector<Spot>& line, Spot pixel) {
    int sum = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Spot a = line[i - 1], b = line[i];
        if (a.y <= pixel.y && b.y > pixel.y && side(a, b, pixel) > 0) ++sum;
        if (a.y > pixel.y && b.y <= pixel.y && side(a, b, pixel) < 0) --sum;
    }
    return sum;
}

inline double wound_length(const pixhit::Tether& tether) {
    const std::vector<Spot> line = line_of(tether);
    double sum = 0;
    for (std::size_t i = 2; i < line.size(); ++i)
        sum += std::hypot(line[i - 1].x - line[i - 2].x, line[i - 1].y - line[i - 2].y);
    return sum;
}

enum class Fault { none, bend_off_corner, slack_bend, passed_through, cuts_pixel };

// The end went by `corner`, if one is given, and otherwise straight.
inline Fault fault(const pixhit::Tether& before, const pixhit::Tether& after, const pixhit::Bitmask& solid,
                   std::optional<pixhit::Vec2i> corner = {}) {
    const auto spot = [](pixhit::Vec2i p) { return Spot{1.0 * p.x, 1.0 * p.y}; };
    const std::vector<Spot> line = line_of(after);
    std::vector<Spot> dragged = line_of(before);
    if (corner) dragged.push_back(spot(*corner));
    dragged.push_back(line.back());
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const auto [air, holder] = after.points()[i];
        if (solid.get(air) || !solid.get(holder)) return Fault::bend_off_corner;
        const double turn = side(line[i - 1], line[i], line[i + 1]);
        if (turn * side(line[i - 1], line[i], spot(holder)) <= 0) return Fault::slack_bend;
    }
    Spot low = line[0], high = low;
    for (const Spot p : dragged) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    for (int y = static_cast<int>(low.y) - 1; y <= high.y + 1; ++y) {
        for (int x = static_cast<int>(low.x) - 1; x <= high.x + 1; ++x) {
            if (!solid.get({x, y})) continue;
            const Spot pixel = spot({x, y});
            if (crossings(line, pixel) != crossings(dragged, pixel)) return Fault::passed_through;
            for (std::size_t i = 1; i < line.size(); ++i) {
                if (cuts(line[i - 1], line[i], pixel)) return Fault::cuts_pixel;
            }
        }
    }
    return Fault::none;
}

} // namespace rope_model
