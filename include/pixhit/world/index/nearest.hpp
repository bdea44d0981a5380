#pragma once
// The nearest set pixel. The search box grows until it holds the best so far, so a near answer comes quickly.

#include <pixhit/world/index/queries.hpp>

namespace pixhit::detail {

class NearestSearch {
public:
    NearestSearch(const Selection& selection, Point from, int max_distance)
        : selection_(selection), from_(from), max_distance_(max_distance),
          limit_(std::int64_t{max_distance} * max_distance) {}

    std::optional<Nearest> run() {
        const Scene& scene = selection_.scene();
        Box searched;
        for (std::int64_t radius = lesser(32, max_distance_);;
             radius = lesser<std::int64_t>(3 * radius, max_distance_)) {
            const Box area = box_at(from_).grown(radius);
            scene.any_body(area, selection_.wanted(), [&](std::uint32_t i) {
                const Stamp shape = scene.bodies[i].stamp();
                if (distance_to(shape.hull()) <= limit_ && (shape.hull() & searched).empty() && selection_.accepts(i))
                    search(shape, i, shape.hull(), {});
                return false;
            });
            selection_.any_sheet([&](const Obstacle& sheet) {
                search(sheet.stamp, no_index, area, searched);
                return false;
            });
            if (limit_ <= radius * radius) break;
            searched = area;
        }
        if (!pixel_) return std::nullopt;
        return Nearest{body_ != no_index ? Target{scene.id_of(body_)}
                                         : Target{{}, scene.terrain.material_at(narrow(*pixel_))},
                       narrow(*pixel_), limit_};
    }

private:
    // Squared.
    std::int64_t distance_to(const Box& box) const {
        const Point d =
            Point{clamped(from_.x, box.left, box.right - 1), clamped(from_.y, box.top, box.bottom - 1)} - from_;
        return d.x * d.x + d.y * d.y;
    }

    void search(const Stamp& solid, std::uint32_t body, const Box& area, const Box& searched) {
        const Plane& plane = *solid.plane;
        for_each_tile((area & solid.hull()).moved(Point{} - solid.corner), [&](Point tile) {
            const int column = static_cast<int>(tile.x >> 5);
            const Box box = box_at(solid.corner + tile, 32, 32);
            if ((plane.summary(column, static_cast<int>(tile.y >> 5)) & has_set) != 0 && distance_to(box) <= limit_ &&
                !searched.contains(box))
                search_tile(plane.column(column) + tile.y, box.corner(), body);
        });
    }

    // In each row, only the nearest pixel on either side can be the answer.
    void search_tile(const Word* rows, Point corner, std::uint32_t body) {
        const Word left_part = low_bits(from_.x - corner.x);
        for (Word used = kernels().used_rows(rows); used != 0; used &= used - 1) {
            const int y = std::countr_zero(used);
            const Word left = rows[y] & left_part, right = rows[y] & ~left_part;
            if (left != 0) offer(corner + Point{31 - std::countl_zero(left), y}, body);
            if (right != 0) offer(corner + Point{std::countr_zero(right), y}, body);
        }
    }

    void offer(Point pixel, std::uint32_t body) {
        const std::int64_t distance = distance_to(box_at(pixel));
        if (distance > limit_ ||
            (distance == limit_ && pixel_ && (body != body_ ? body > body_ : reads_before(*pixel_, pixel))))
            return;
        limit_ = distance;
        pixel_ = pixel;
        body_ = body;
    }

    const Selection& selection_;
    Point from_;
    int max_distance_;
    std::int64_t limit_; // squared: the best so far, or the greatest allowed
    std::optional<Point> pixel_;
    std::uint32_t body_ = no_index; // which sorts after every body, as terrain should
};

} // namespace pixhit::detail
