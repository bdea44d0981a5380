#pragma once
// Brute-force response: one overlap test for each position. overlaps() has its own per-pixel model.

#include <pixhit/pixhit.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace model {

using pixhit::Placed, pixhit::Vec2i;

template <class IsBlocked>
std::optional<Vec2i> nearest_free(int max_distance, IsBlocked is_blocked) {
    std::optional<Vec2i> best;
    int best_length = max_distance * max_distance + 1;
    for (int y = -max_distance; y <= max_distance; ++y) {
        for (int x = -max_distance; x <= max_distance; ++x) {
            if (x * x + y * y >= best_length || is_blocked(Vec2i{x, y})) continue;
            best = {x, y};
            best_length = x * x + y * y;
        }
    }
    return best;
}

inline std::optional<Vec2i> separate(Placed shape, Placed solid, int max_distance) {
    return nearest_free(max_distance, [&](Vec2i by) { return overlaps(shape.mask->at(shape.position + by), solid); });
}

// The offsets in order, found by sorting the times at which the segment crosses a pixel edge.
inline std::vector<Vec2i> path(Vec2i motion) {
    const std::int64_t across = std::abs(motion.x), down = std::abs(motion.y);
    std::vector<std::pair<std::int64_t, Vec2i>> crossings;
    for (int i = 0; i < across; ++i)
        crossings.emplace_back((2 * i + 1) * std::max<std::int64_t>(down, 1), Vec2i{motion.x > 0 ? 1 : -1, 0});
    for (int i = 0; i < down; ++i)
        crossings.emplace_back((2 * i + 1) * std::max<std::int64_t>(across, 1), Vec2i{0, motion.y > 0 ? 1 : -1});
    std::sort(crossings.begin(), crossings.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Vec2i> offsets(1);
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        if (i == 0 || crossings[i].first != crossings[i - 1].first) offsets.push_back(offsets.back());
        offsets.back() += crossings[i].second;
    }
    return offsets;
}

template <class IsFree>
bool on_straight_edge(Vec2i into, IsFree is_free) {
    const auto free = [&](int along, int depth) {
        return is_free(Vec2i{into.y * along + into.x * depth, into.x * along + into.y * depth});
    };
    int length = 1;
    bool ends_sharply = false;
    for (const int way : {-1, 1}) {
        int t = way;
        for (; std::abs(t) <= 6 && free(t, 0) && !free(t, 1); t += way) ++length;
        if (std::abs(t) > 6) continue;
        ends_sharply |= free(t, 0) ? free(t, 2) && free(t, 3) : !free(t, -1) && !free(t, -2);
    }
    return !free(0, 1) && length >= 4 && ends_sharply;
}

template <class IsFree>
Vec2i normal(Vec2i step, IsFree is_free) {
    const bool wall = step.x != 0 && on_straight_edge({step.x, 0}, is_free);
    const bool floor = step.y != 0 && on_straight_edge({0, step.y}, is_free);
    if (wall != floor) return wall ? Vec2i{-step.x, 0} : Vec2i{0, -step.y};
    std::vector<Vec2i> reached(1);
    Vec2i sum;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        sum += reached[i];
        for (const Vec2i way : {Vec2i{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const Vec2i p = reached[i] + way;
            if (p.x * p.x + p.y * p.y <= 42 && std::find(reached.begin(), reached.end(), p) == reached.end() &&
                is_free(p))
                reached.push_back(p);
        }
    }
    return sum.x * step.x + sum.y * step.y < 0 ? sum : -step;
}

inline bool reads_before(Vec2i a, Vec2i b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

struct Contact {
    Vec2i position, pixel, normal;
};

// first_pixel(position) is the first solid pixel that the shape covers there.
template <class FirstPixel>
std::optional<Contact> first_contact(Vec2i start, Vec2i motion, FirstPixel first_pixel) {
    if (const auto pixel = first_pixel(start)) return Contact{start, *pixel, {}};
    const std::vector<Vec2i> offsets = path(motion);
    for (std::size_t i = 1; i < offsets.size(); ++i) {
        const Vec2i here = start + offsets[i - 1], step = offsets[i] - offsets[i - 1];
        std::optional<Vec2i> pixel = first_pixel(here + step);
        if (!pixel && step.x != 0 && step.y != 0) {
            const auto a = first_pixel(here + Vec2i{step.x, 0}), b = first_pixel(here + Vec2i{0, step.y});
            if (a && b) pixel = std::min(*a, *b, reads_before);
        }
        if (pixel) return Contact{here, *pixel, normal(step, [&](Vec2i by) { return !first_pixel(here + by); })};
    }
    return std::nullopt;
}

inline std::optional<Contact> sweep(Placed shape, Vec2i motion, Placed solid) {
    return first_contact(shape.position, motion, [&](Vec2i p) { return overlap_point(shape.mask->at(p), solid); });
}

inline bool agrees(const std::optional<pixhit::Hit>& hit, const std::optional<Contact>& expected) {
    if (!hit || !expected) return !hit && !expected;
    const Vec2i a = hit->exact_normal, b = expected->normal;
    const bool same_way = b == Vec2i{} ? a == b : a.x * b.y == a.y * b.x && a.x * b.x + a.y * b.y > 0;
    return hit->position == expected->position && hit->pixel == expected->pixel && same_way &&
           hit->started_inside == (b == Vec2i{});
}

} // namespace model
