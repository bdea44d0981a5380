// Overlap tests. A mispredicted branch costs more than a tile of ANDs, so the path for small masks depends on their
// sizes alone, never on their positions or pixels.

// Where two planes meet. `straight` is the one that starts further right, so that its words need no shift.
struct Meeting {
    const Plane* straight;
    const Plane* shifted;
    int x;                         // straight's left edge in shifted
    int straight_top, shifted_top; // the first shared row in each
    int width, height;
};

PIXHIT_KERNEL_INLINE Meeting meet(const Plane& a, const Plane& b, int dx, int dy) {
    // Arithmetic, because compilers turn several selects on one condition back into a branch.
    const Plane* const planes[2] = {&b, &a};
    const int a_is_right = static_cast<int>(dx < 0), flip = -a_is_right;
    const Plane& straight = *planes[a_is_right];
    const Plane& shifted = *planes[1 - a_is_right];
    const int x = (dx ^ flip) - flip, y = (dy ^ flip) - flip;
    const int shifted_top = y & ~(y >> 31), straight_top = shifted_top - y;
    return {&straight,
            &shifted,
            x,
            straight_top,
            shifted_top,
            lesser(straight.width, shifted.width - x),
            lesser(straight.height - straight_top, shifted.height - shifted_top)};
}

// What the tile loops gather: the OR of all shared bits, or their count in each byte.
template <bool Counting>
PIXHIT_KERNEL_INLINE Vector gather(Vector so_far, const Word* straight, const Window& shifted, std::ptrdiff_t offset) {
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) {
        const Vector shared = both(load(straight + row), read(shifted, offset + row));
        so_far = Counting ? add_counts(so_far, shared) : either(so_far, shared);
    }
    return so_far;
}

// Up to 64x64. A second column or band that the meeting does not reach is read from padding, which is zero.
template <bool Counting>
PIXHIT_KERNEL_INLINE Vector gather_small(const Meeting& m, bool wide, bool tall) {
    const Word* straight = m.straight->words + m.straight_top;
    const Window shifted = window_inside(*m.shifted, m.x, m.shifted_top);
    const int band = lesser(m.height, 32);
    Vector result = gather<Counting>(splat(0), straight, shifted, 0);
    if (tall) result = gather<Counting>(result, straight + band, shifted, band);
    if (wide) {
        const int reaches = static_cast<int>(m.width > 32);
        const std::ptrdiff_t next = std::ptrdiff_t{reaches} * m.shifted->stride;
        straight += std::ptrdiff_t{2 * reaches - 1} * m.straight->stride;
        result = gather<Counting>(result, straight, shifted, next);
        if (tall) result = gather<Counting>(result, straight + band, shifted, next + band);
    }
    return result;
}

// The part of `a` where both hulls lie, or nothing if the tile summaries of a much larger plane show it empty.
PIXHIT_KERNEL_INLINE Box shared_area(const Plane& a, const Plane& b, int dx, int dy) {
    const Box area = a.hull & b.hull.moved({dx, dy});
    if (area.empty()) return {};
    if (b.width > 2 * a.width && (summarise(b, area.moved({-dx, -dy})) & has_set) == 0) return {};
    return area;
}

// `a` is the narrower plane. The middle is tried first: masks that overlap mostly do so there.
PIXHIT_KERNEL PIXHIT_NOINLINE bool overlaps_large(const Plane& a, const Plane& b, int dx, int dy) {
    const Box area = shared_area(a, b, dx, dy);
    if (area.empty()) return false;
    const int top = static_cast<int>(area.top), bottom = static_cast<int>(area.bottom);
    const int first = static_cast<int>(area.left >> 5), last = static_cast<int>((area.right - 1) >> 5);
    const int middle = static_cast<int>((area.left + area.right - 1) >> 6);
    const int middle_top = greater(top, (top + bottom) / 2 - 16);
    if (any_bit(gather<false>(splat(0), a.column(middle) + middle_top,
                              window_inside(b, 32 * middle - dx, middle_top - dy), 0))) {
        return true;
    }
    const Window shifted = window_inside(b, 32 * first - dx, -dy + top);
    for (int y = top; y < bottom; y += 32) {
        Vector shared = splat(0);
        std::ptrdiff_t offset = y - top;
        for (int column = first; column <= last; ++column, offset += b.stride) {
            shared = gather<false>(shared, a.column(column) + y, shifted, offset);
        }
        if (any_bit(shared)) return true;
    }
    return false;
}

PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t overlap_area_large(const Plane& a, const Plane& b, int dx, int dy) {
    const Box area = shared_area(a, b, dx, dy);
    if (area.empty()) return 0;
    const int top = static_cast<int>(area.top), bottom = static_cast<int>(area.bottom);
    const int first = static_cast<int>(area.left >> 5), last = static_cast<int>((area.right - 1) >> 5);
    const Window shifted = window_inside(b, 32 * first - dx, -dy + top);
    std::int64_t total = 0;
    for (int y = top; y < bottom; y += 32) {
        std::ptrdiff_t offset = y - top;
        for (int column = first; column <= last;) {
            Vector counts = splat(0);
            for (const int end = lesser(last, column + countable_tiles - 1); column <= end;
                 ++column, offset += b.stride) {
                counts = gather<true>(counts, a.column(column) + y, shifted, offset);
            }
            total += sum_counts(counts);
        }
    }
    return total;
}

PIXHIT_KERNEL bool overlaps(const Plane& a, const Plane& b, int dx, int dy) {
    const int width = lesser(a.width, b.width), height = lesser(a.height, b.height);
    if (width > 64 || height > 64)
        return a.width <= b.width ? overlaps_large(a, b, dx, dy) : overlaps_large(b, a, -dx, -dy);
    return any_bit(gather_small<false>(meet(a, b, dx, dy), width > 32, height > 32));
}

PIXHIT_KERNEL std::int64_t overlap_area(const Plane& a, const Plane& b, int dx, int dy) {
    static_assert(countable_tiles >= 1);
    const int width = lesser(a.width, b.width), height = lesser(a.height, b.height);
    if (width > 64 || height > 64 || (countable_tiles < 4 && (width > 32 || height > 32))) {
        return a.width <= b.width ? overlap_area_large(a, b, dx, dy) : overlap_area_large(b, a, -dx, -dy);
    }
    return sum_counts(gather_small<true>(meet(a, b, dx, dy), width > 32, height > 32));
}

PIXHIT_KERNEL bool first_overlap(const Plane& a, const Plane& b, int dx, int dy, Vec2i& pixel) {
    const Box area = a.hull & b.hull.moved({dx, dy});
    if (area.empty()) return false;
    for (int y = static_cast<int>(area.top); y < area.bottom; y += 32) {
        int best_row = 32;
        for (int column = static_cast<int>(area.left >> 5); column <= (area.right - 1) >> 5; ++column) {
            const Word* straight = a.column(column) + y;
            const Window shifted = window_inside(b, 32 * column - dx, y - dy);
            Word used = 0;
            PIXHIT_UNROLL
            for (int row = 0; row < 32; row += lanes)
                used |= used_lanes(both(load(straight + row), read(shifted, row))) << row;
            const int row = std::countr_zero(used);
            if (row >= best_row) continue;
            best_row = row;
            pixel = {32 * column + std::countr_zero(straight[row] & b.word_at(32 * column - dx, y + row - dy)),
                     y + row};
        }
        if (best_row < 32) return true;
    }
    return false;
}

PIXHIT_KERNEL std::int64_t count(const Plane& plane) { return overlap_area_large(plane, plane, 0, 0); }
