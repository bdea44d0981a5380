#pragma once
// Works out the fields of a Plane that follow from its pixels.

#include <pixhit/mask/detail/coarse.hpp>
#include <pixhit/simd/dispatch.hpp>

#include <bit>

namespace pixhit::detail {

// The tight box of the set pixels among `count` rows, whose first pixel is at `corner`.
PIXHIT_NOINLINE inline Box bounds_of_rows(const Word* rows, int count, Point corner) {
    Word columns = 0;
    int top = count, bottom = 0;
    for (int y = 0; y < count; ++y) {
        if (rows[y] == 0) continue;
        columns |= rows[y];
        top = lesser(top, y);
        bottom = y + 1;
    }
    return Box{std::countr_zero(columns), top, 32 - std::countl_zero(columns), bottom}.moved(corner);
}

// Reads only the tiles that could widen the answer. The summaries must be current.
PIXHIT_NOINLINE inline Box tight_bounds(const Plane& plane) {
    if (plane.hull_is_tight) return plane.hull;
    Box bounds;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int row = 0; row < plane.tile_rows; ++row) {
            const Point corner{std::int64_t{32} * column, std::int64_t{32} * row};
            if ((plane.summary(column, row) & has_set) == 0 || bounds.contains(box_at(corner, 32, 32))) continue;
            const bool full = plane.summary(column, row) == has_set;
            bounds =
                bounds | (full ? box_at(corner, 32, 32) : bounds_of_rows(plane.column(column) + corner.y, 32, corner));
        }
    }
    return bounds;
}

// Only sprites get one: on a level it would rule nothing out.
inline Octagon octagon_of(const Plane& plane) {
    if (plane.span > 1024) return any_octagon;
    Octagon octagon;
    octagon.fill(-far_out);
    for (int x = 0; x < plane.width; x += 32) {
        const Word* rows = plane.column(x >> 5);
        for (int y = 0; y < plane.height; ++y) {
            if (rows[y] == 0) continue;
            const int first = x + std::countr_zero(rows[y]), last = x + 31 - std::countl_zero(rows[y]);
            const Octagon row{last,       y,         last + y, last - y, -first,   -y,
                              -first - y, y - first, last,     y,        last + y, last - y};
            for (std::size_t i = 0; i < row.size(); ++i) octagon[i] = greater(octagon[i], row[i]);
        }
    }
    return octagon;
}

inline void summarise_tile_of(Plane& plane, int column, int band) {
    plane.summary(column, band) = kernels().summarise_tile(plane.column(column) + std::ptrdiff_t{32} * band);
}

inline void summarise_tiles(Plane& plane) {
    for (int column = 0; column < plane.columns(); ++column) {
        for (int band = 0; band < plane.tile_rows; ++band) summarise_tile_of(plane, column, band);
    }
}

inline void measure_all(Plane& plane) {
    summarise_tiles(plane);
    plane.hull = tight_bounds(plane);
    plane.hull_is_tight = true;
    plane.pixels = run_count(plane);
    plane.octagon = octagon_of(plane);
    write_coarse_forms(plane);
}

} // namespace pixhit::detail
