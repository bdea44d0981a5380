#pragma once

#include <pixhit/mask/detail/stamp.hpp>
#include <pixhit/nav/detail/sector.hpp>

namespace pixhit::detail {

// Shadowcasting in one quadrant, by runs of pixels and with exact slopes. Coordinates are from the viewpoint, and
// mirrored to be positive. A pixel shades the open range of slopes between its corners, so light is closed ranges,
// which may be a single slope.
template <int WayX>
class QuadrantLight {
public:
    // The viewpoint is air, and is given from the eye, which is the middle of the sector and of `lit`.
    QuadrantLight(const Stamp& solid, Point eye, Vec2i viewpoint, int way_y, const Sector& sector, Plane& lit)
        : solid_(*solid.plane), origin_(eye + widen(viewpoint) - solid.corner), viewpoint_(viewpoint), way_y_(way_y),
          radius_(sector.radius() + magnitude(viewpoint.x) + magnitude(viewpoint.y)), sector_(sector), lit_(lit) {}

    void run() {
        const int wall = next(true, 0, 0, radius_);
        light(0, 0, wall - 1);
        follow({1, {0, 1}, {2 * wall - 1, 1}});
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
        if ((2 * first - 1) * beam.low.y == beam.low.x * (2 * row - 1) && is_shut(first, row)) return none;
        const int wall = next(true, first, row, last);
        light(row, first_lit, lesser(last_lit, wall - 1));
        if (wall > last) return {row + 1, beam.low, beam.high};

        const int gap = next(false, wall, row, last);
        if (gap <= last) rest = {row, {2 * gap - 1, 2 * row - 1}, beam.high};
        return {row + 1, beam.low, lesser(beam.high, Slope{2 * wall - 1, 2 * row + 1})};
    }

    // Whether the corner of a pixel that faces the eye is between two solid ones.
    bool is_shut(int x, int y) const { return is_solid(x - 1, y) && is_solid(x, y - 1); }
    bool is_solid(int x, int y) const { return solid_.get(origin_ + widen(Vec2i{WayX * x, way_y_ * y})); }

    // The first column from x on that is solid, or is not; or last + 1.
    int next(bool solid, int x, int y, int last) const {
        for (; x <= last; x += 32) {
            const Word word =
                solid_.word_at(WayX > 0 ? origin_.x + x : origin_.x - x - 31, origin_.y + std::int64_t{way_y_} * y) ^
                (solid ? 0 : all_bits);
            if (word != 0) return lesser(last + 1, x + (WayX > 0 ? std::countr_zero(word) : std::countl_zero(word)));
        }
        return last + 1;
    }

    // Each axis belongs to one of the quadrants beside it.
    void light(int y, int first, int last) {
        if (WayX < 0) first = greater(first, 1);
        if (first > last || (y == 0 && way_y_ < 0)) return;
        const int row = viewpoint_.y + way_y_ * y, middle = sector_.radius();
        const Sector::Run run{viewpoint_.x + (WayX > 0 ? first : -last), viewpoint_.x + (WayX > 0 ? last : -first)};
        sector_.for_each_part(row, run, [&](Sector::Run part) {
            if (part.first <= part.last) mark_run(lit_, middle + row, middle + part.first, middle + part.last + 1);
        });
    }

    const Plane& solid_;
    Point origin_;
    Vec2i viewpoint_;
    int way_y_, radius_;
    const Sector& sector_;
    Plane& lit_;
};

} // namespace pixhit::detail
