#pragma once

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/motion.hpp>
#include <pixhit/mask/polygons.hpp>

#include <algorithm>

namespace pixhit {
namespace detail {

// Douglas-Peucker on a loop, with a stack, and then more corners wherever two edges would meet.
class Simplifier {
public:
    // In 1/256 of a pixel.
    explicit Simplifier(std::int64_t tolerance) : tolerance_(tolerance) {}

    const Outline& simplify(const Outline& exact) {
        if (exact.points.size() <= 4) return exact;
        points_ = &exact.points;
        kept_.clear();
        kept_.resize(exact.points.size());
        for (const Vec2i way :
             {Vec2i{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) { // four distinct corners, so it keeps an area
            const auto before = [&](Vec2i a, Vec2i b) { return (a.x - b.x) * way.x + (a.y - b.y) * way.y < 0; };
            kept_[static_cast<std::size_t>(std::max_element(exact.points.begin(), exact.points.end(), before) -
                                           exact.points.begin())] = true;
        }
        list_edges();
        for (const Edge& edge : edges_) refine(edge, false);
        do {
            list_edges();
        } while (split_meeting_edges());
        simple_.hole = exact.hole;
        simple_.points.clear();
        for (const Edge& edge : edges_) simple_.points.push_back(narrow(at(edge.from)));
        return simple_;
    }

private:
    struct Edge {
        std::size_t from, to; // `to` may count past the end, round the loop
        int depth = 0;
    };

    std::size_t wrapped(std::size_t index) const { return index < kept_.size() ? index : index - kept_.size(); }
    Point at(std::size_t index) const { return widen((*points_)[wrapped(index)]); }
    static std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
    static std::int64_t length(Point v) {
        return static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(inner(v, v)) << 16));
    }

    void list_edges() {
        edges_.clear();
        for (std::size_t i = 0; i < kept_.size(); ++i) {
            if (!kept_[i]) continue;
            if (!edges_.empty()) edges_.back().to = i;
            edges_.push_back({i, 0});
        }
        edges_.back().to = edges_[0].from + kept_.size();
    }

    void refine(Edge whole, bool must_split) {
        for (stack_.push_back(whole); !stack_.empty(); must_split = false) {
            const Edge edge = stack_.back();
            stack_.pop_back();
            if (edge.to - edge.from < 2) continue;
            const Point start = at(edge.from), along = at(edge.to) - start;
            const std::int64_t span = length(along);
            std::int64_t worst = -1;
            std::size_t corner = 0;
            for (std::size_t i = edge.from + 1; i < edge.to; ++i) { // distances are rounded up
                const Point p = at(i) - start;
                const std::int64_t distance = inner(p, along) <= 0 ? length(p) + 1
                                              : inner(p, along) >= inner(along, along)
                                                  ? length(p - along) + 1
                                                  : ceil_div(magnitude(cross(along, p)) << 16, span);
                if (distance <= worst) continue;
                worst = distance;
                corner = i;
            }
            if (worst <= tolerance_ && span > 0 && !must_split) continue;
            // A spiral or a comb would peel off one corner at a time, which is quadratic.
            if (edge.depth > 24) corner = (edge.from + edge.to) / 2;
            kept_[wrapped(corner)] = true;
            stack_.push_back({edge.from, corner, edge.depth + 1});
            stack_.push_back({corner, edge.to, edge.depth + 1});
        }
    }

    bool meet(const Edge& first, const Edge& second) const {
        const Point a = at(first.from), b = at(first.to), c = at(second.from), d = at(second.to);
        return !((box_at(a) | box_at(b)) & (box_at(c) | box_at(d))).empty() &&
               sign(cross(b - a, c - a)) * sign(cross(b - a, d - a)) <= 0 &&
               sign(cross(d - c, a - c)) * sign(cross(d - c, b - c)) <= 0;
    }

    // Lists each edge under the 16-pixel cells that it may pass.
    void list_cells() {
        cells_.clear();
        for (std::size_t e = 0; e < edges_.size(); ++e) {
            const Point start = at(edges_[e].from), along = at(edges_[e].to) - start;
            const std::int64_t parts = greater(magnitude(along.x), magnitude(along.y)) / 16 + 1;
            const auto part_end = [&](std::int64_t i) {
                return box_at(start + Point{floor_div(along.x * i, parts), floor_div(along.y * i, parts)});
            };
            for (std::int64_t i = 0; i < parts; ++i) {
                const Box part = part_end(i) | part_end(i + 1);
                for (std::int64_t y = part.top >> 4; y <= (part.bottom - 1) >> 4; ++y) {
                    for (std::int64_t x = part.left >> 4; x <= (part.right - 1) >> 4; ++x)
                        cells_.push_back(static_cast<std::uint64_t>(y << 13 | x) << 32 | e);
                }
            }
        }
        std::sort(cells_.begin(), cells_.end());
        cells_.resize(static_cast<std::size_t>(std::unique(cells_.begin(), cells_.end()) - cells_.begin()));
    }

    bool split_meeting_edges() {
        if (edges_.size() == kept_.size()) return false;
        list_cells();
        const auto can_split = [&](std::size_t e) { return edges_[e].to - edges_[e].from > 1 && edges_[e].depth == 0; };
        bool any = false;
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            for (std::size_t j = i + 1; j < cells_.size() && cells_[j] >> 32 == cells_[i] >> 32; ++j) {
                const std::size_t a = static_cast<std::uint32_t>(cells_[i]), b = static_cast<std::uint32_t>(cells_[j]);
                if (b == a + 1 || b - a == edges_.size() - 1 || !(can_split(a) || can_split(b)) ||
                    !meet(edges_[a], edges_[b]))
                    continue;
                for (const std::size_t e : {a, b}) {
                    if (can_split(e)) refine(edges_[e], true);
                    edges_[e].depth = 1; // done for this round
                }
                any = true;
            }
        }
        return any;
    }

    std::int64_t tolerance_;
    const std::vector<Vec2i>* points_ = nullptr;
    List<bool> kept_;
    List<Edge> edges_, stack_;
    List<std::uint64_t> cells_;
    Outline simple_;
};

PIXHIT_API void visit_polygons(const Bitmask& mask, float tolerance, Connectivity connectivity,
                               FunctionRef<void(const Outline&)> visit) {
    const std::int64_t fixed = to_fixed("polygons", "the tolerance", tolerance, 17);
    if (fixed < 0) fail("polygons", "tolerance ", tolerance, " is negative; pass 0 or more");
    Simplifier simplifier(fixed >> 8);
    for_each_outline(
        mask, [&](const Outline& exact) { visit(simplifier.simplify(exact)); }, connectivity);
}

} // namespace detail

PIXHIT_API std::vector<Outline> polygons(const Bitmask& mask, float tolerance, Connectivity connectivity) {
    std::vector<Outline> all;
    for_each_polygon(
        mask, [&](const Outline& outline) { all.push_back(outline); }, tolerance, connectivity);
    return all;
}

} // namespace pixhit
