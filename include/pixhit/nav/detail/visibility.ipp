#pragma once

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/nav/visibility.hpp>

namespace pixhit {

namespace detail {

// Shadowcasting in one quadrant, by runs of pixels and with exact slopes. Coordinates are from the eye, and mirrored
// to be positive. A pixel shades the open range of slopes between its corners, so light is closed ranges, which may be
// a single slope.
template <int WayX>
class QuadrantLight {
public:
    QuadrantLight(const Stamp& solid, Point eye, int way_y, int radius, Walls walls, Plane& lit)
        : solid_(*solid.plane), eye_(eye - solid.corner), way_y_(way_y), radius_(radius), walls_(walls), lit_(lit) {}

    void run() {
        const int wall = next(true, 0, 0, radius_);
        light(0, 0, lesser(radius_, walls_ == Walls::seen ? wall : wall - 1));
        if (wall > 0) follow({1, {0, 1}, {2 * wall - 1, 1}});
    }

private:
    struct Slope {
        int x, y;

        bool operator<(Slope other) const { return x * other.y < other.x * y; }
    };
    struct Beam {
        int row;
        Slope low, high;
    };

    // Of two beams that part, the narrower is followed by recursion. Slopes are never closer than 2^-30, so the depth
    // is small.
    void follow(Beam beam) { // NOLINT(misc-no-recursion)
        int edge = static_cast<int>(
            square_root(static_cast<std::uint64_t>(greater(0, radius_ * radius_ - beam.row * beam.row))));
        for (bool goes_on = true; goes_on && beam.row <= radius_;) {
            while (edge * edge + beam.row * beam.row > radius_ * radius_) --edge;
            goes_on = false;
            Beam widest{};
            for (Beam rest = beam; !(rest.high < rest.low);) {
                Beam part = pass_gap(rest, edge);
                if (part.high < part.low) continue;
                if (!goes_on || width_of(widest) < width_of(part)) std::swap(widest, part);
                if (std::exchange(goes_on, true)) follow(part);
            }
            beam = widest;
        }
    }
    static std::int64_t width_of(const Beam& beam) {
        constexpr std::int64_t one = std::int64_t{1} << 32;
        return beam.high.x * one / beam.high.y - beam.low.x * one / beam.low.y;
    }

    // Lights the beam's row up to its first wall. Returns what passes before that wall, and leaves in `rest` what
    // passes after it.
    Beam pass_gap(Beam& rest, int edge) {
        constexpr Beam none{0, {1, 1}, {0, 1}};
        const Beam beam = std::exchange(rest, none);
        const int row = beam.row;
        const int first = (beam.low.x * (2 * row - 1) + beam.low.y) / (2 * beam.low.y);
        if (first > edge) return none;
        const int last = lesser(edge, (beam.high.x * (2 * row + 1) + beam.high.y) / (2 * beam.high.y));
        const int first_lit = (beam.low.x * row + beam.low.y - 1) / beam.low.y,
                  last_lit = lesser(edge, beam.high.x * row / beam.high.y);
        // A beam that starts exactly on a corner is stopped by the two pixels that meet there.
        const bool starts_shut = (2 * first - 1) * beam.low.y == beam.low.x * (2 * row - 1) && is_shut(first, row);
        if (starts_shut && walls_ == Walls::seen && first == row && is_solid(row, row)) light(row, row, row);
        if (starts_shut) return none;
        const int wall = next(true, first, row, last);
        light(row, first_lit, lesser(last_lit, wall - 1));
        if (wall > last) return {row + 1, beam.low, beam.high};

        const int gap = next(false, wall, row, last);
        // Past the diagonal, a ray reaches a wall's pixel only through the one before it.
        if (walls_ == Walls::seen) light(row, greater(wall, first_lit), lesser(last_lit, clamped(row, wall, gap - 1)));
        if (gap <= last) rest = {row, {2 * gap - 1, 2 * row - 1}, beam.high};
        return {row + 1, beam.low, lesser(beam.high, Slope{2 * wall - 1, 2 * row + 1})};
    }

    // Whether the corner of a pixel that faces the eye is between two solid ones.
    bool is_shut(int x, int y) const { return is_solid(x - 1, y) && is_solid(x, y - 1); }
    bool is_solid(int x, int y) const { return solid_.get(eye_ + widen(Vec2i{WayX * x, way_y_ * y})); }

    // The first column from x on that is solid, or is not; or last + 1.
    int next(bool solid, int x, int y, int last) const {
        for (; x <= last; x += 32) {
            const Word word =
                solid_.word_at(WayX > 0 ? eye_.x + x : eye_.x - x - 31, eye_.y + std::int64_t{way_y_} * y) ^
                (solid ? 0 : all_bits);
            if (word != 0) return lesser(last + 1, x + (WayX > 0 ? std::countr_zero(word) : std::countl_zero(word)));
        }
        return last + 1;
    }

    // Each axis belongs to one of the quadrants beside it.
    void light(int y, int first, int last) {
        if (WayX < 0) first = greater(first, 1);
        if (first > last || (y == 0 && way_y_ < 0)) return;
        mark_run(lit_, radius_ + way_y_ * y, radius_ + (WayX > 0 ? first : -last),
                 radius_ + (WayX > 0 ? last : -first) + 1);
    }

    const Plane& solid_;
    Point eye_;
    int way_y_, radius_;
    Walls walls_;
    Plane& lit_;
};

} // namespace detail

PIXHIT_API Patch visible_from(Vec2i eye, int radius, Placed solid, Walls walls) {
    using namespace detail;
    require_range("visible_from", "radius", radius, 0, limits::sight);
    for (const int part : {eye.x, eye.y})
        require_range("visible_from", "the eye", part, INT_MIN + radius, INT_MAX - radius);
    const auto cast = [&](Plane& lit) {
        for (const int way_y : {-1, 1}) {
            QuadrantLight<-1>(stamp_of(solid), widen(eye), way_y, radius, walls, lit).run();
            QuadrantLight<1>(stamp_of(solid), widen(eye), way_y, radius, walls, lit).run();
        }
        fill_marked_runs(lit);
    };
    return {mask_of(Bits::sketch("visible_from", 2 * radius + 1, 2 * radius + 1, cast)), eye - Vec2i{radius, radius}};
}

} // namespace pixhit
