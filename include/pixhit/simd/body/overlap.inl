// Overlap tests. A mispredicted branch costs more than a tile of ANDs, so the choice of path depends on the masks'
// sizes, not on their positions, and a small mask is tested whole.

// A one-tile mask is read in steps of this many rows. Counting a row costs more, so it is worth stopping sooner.
template <bool Counting>
inline constexpr int small_step = Counting ? 8 : 16;

// What the loops gather: the OR of all shared bits, or their count.
template <bool Counting, int Rows>
PIXHIT_KERNEL_INLINE Vector gather(Vector so_far, const Word* straight, const Window& shifted, std::ptrdiff_t offset) {
    PIXHIT_KERNEL_UNROLL
    for (int row = 0; row < Rows; row += lanes) {
        const Vector shared = both(load(straight + row), read(shifted, offset + row));
        so_far = Counting ? add_counts(so_far, shared) : either(so_far, shared);
    }
    return so_far;
}

// Adds a block's result to a running total, which for counts is in wider lanes.
template <bool Counting>
PIXHIT_KERNEL_INLINE Vector add_block(Vector total, Vector gathered) {
    return Counting ? add_to_total(total, gathered) : either(total, gathered);
}

// Any number that is not 0 stands for "they overlap".
template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t result_of(Vector total) {
    return Counting ? sum_total(total) : static_cast<std::int64_t>(any_bit(total));
}

template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t total_of(Vector gathered) {
    return result_of<Counting>(add_block<Counting>(splat(0), gathered));
}

// Scans `width` x `height` pixels from the start of `straight`. It rounds both up, which reads only zeros more.
template <bool Counting, int Rows>
PIXHIT_KERNEL_INLINE std::int64_t scan(const Word* straight, std::ptrdiff_t straight_stride, Window shifted,
                                       std::int64_t width, std::int64_t height, bool stop_early) {
    const std::ptrdiff_t shifted_stride = shifted.high - shifted.low;
    Vector total = splat(0);
    do {
        std::ptrdiff_t y = 0;
        do {
            total = add_block<Counting>(total, gather<Counting, Rows>(splat(0), straight + y, shifted, y));
        } while ((y += Rows) < height);
        straight += straight_stride;
        shifted.low = shifted.high;
        shifted.high += shifted_stride;
    } while ((width -= 32) > 0 && !(stop_early && any_bit(total)));
    return result_of<Counting>(total);
}

// Scans where the hulls meet.

template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t scan_hulls(const Plane& a, const Plane& b, int dx, int dy) {
    const Box area = a.hull & b.hull.moved({dx, dy});
    if (((area.left - area.right) & (area.top - area.bottom)) >= 0) return 0;
    const auto left = static_cast<std::ptrdiff_t>(area.left & ~31), top = static_cast<std::ptrdiff_t>(area.top);
    return scan < Counting,
           Counting ? 16
                    : 32 > (a.words + (left >> 5) * a.stride + top, a.stride, window_inside(b, left - dx, top - dy),
                            area.right - left, area.height(), !Counting);
}

// Out of line, so that the probe before it saves no registers.
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t hulls_overlap(const Plane& a, const Plane& b, int dx, int dy) {
    return scan_hulls<false>(a, b, dx, dy);
}

// Two sprites mostly overlap in the middle of where their boxes meet, or miss by their corners. One branch settles
// both.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_sprites(const Plane& a, const Plane& b, int dx, int dy) {
    const int apart = static_cast<int>(octagons_apart(a.octagon, b.octagon, dx, dy));
    if (Counting) return apart != 0 ? 0 : scan_hulls<true>(a, b, dx, dy);
    const int x = ((greater(0, dx) + lesser(a.width, dx + b.width) - 1) >> 1) & ~31;
    const int y = ((greater(0, dy) + lesser(a.height, dy + b.height)) >> 1) - 8;
    const int hit = any_bit(gather<false, 16>(splat(0), a.column(x >> 5) + y, window_inside(b, x - dx, y - dy), 0));
    return hit + apart != 0 ? hit : hulls_overlap(a, b, dx, dy);
}

// `a` lies wholly inside `b`. The loops' lengths depend on its size alone, so they are predicted.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_whole(const Plane& a, const Plane& b, int dx, int dy) {
    return scan<Counting, 16>(a.words, a.stride, window_inside(b, -dx, -dy), a.width, a.height, false);
}

// Visits only the tiles of `b` that hold a pixel, 8x8 at a time. It starts at the bottom, where ground usually is.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_used_tiles(const Plane& a, const Plane& b, int dx, int dy) {
    const int first_column = greater(-dx, 0) >> 5, last_column = (lesser(a.width - dx, b.width) - 1) >> 5;
    const int first_row = greater(-dy, 0) >> 5, last_row = (lesser(a.height - dy, b.height) - 1) >> 5;
    std::int64_t total = 0;
    for (int top = first_row; top <= last_row; top += 8) {
        const std::uint64_t wanted = first_bytes(lesser(last_row - top + 1, 8)) & 0x0101010101010101U;
        for (int left = first_column; left <= last_column; left += 8) {
            std::uint64_t used = 0;
            for (int column = lesser(left + 7, last_column); column >= left; --column) {
                used = used * 2 + (eight_bytes(&b.summary(column, top)) & wanted);
            }
            while (used != 0) {
                const int tile = 63 - std::countl_zero(used);
                used ^= std::uint64_t{1} << tile;
                const int column = left + (tile & 7), y = 32 * (top + (tile >> 3));
                total += total_of<Counting>(gather<Counting, 32>(splat(0), b.column(column) + y,
                                                                 window_inside(a, 32 * column + dx, y + dy), 0));
                if (!Counting && total != 0) return 1;
            }
        }
    }
    return total;
}

// A sprite on terrain is mostly in open air or deep in rock. One branch on the tile summaries settles both.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_on_terrain(const Plane& a, const Plane& b, int dx, int dy) {
    const int right = a.width - dx, bottom = a.height - dy;
    if ((a.pixels | (-dx | -dy | (b.width - right) | (b.height - bottom))) >= 0) {
        if (a.height <= 16 && a.width <= 128) return compare_whole<Counting>(a, b, dx, dy); // cheaper than its summary
        const unsigned summary = summarise(b, -dx, -dy, right, bottom);
        if (summary != (has_set | has_clear)) return a.pixels * (summary & has_set);
        if (a.width * std::int64_t{a.height} <= (Counting ? 300000 : 4096))
            return compare_whole<Counting>(a, b, dx, dy);
    }
    return compare_used_tiles<Counting>(a, b, dx, dy);
}

template <bool Counting, int Rows>
PIXHIT_KERNEL_INLINE Vector gather_columns(Vector so_far, const Word* left, const Word* right, Shift apart) {
    PIXHIT_KERNEL_UNROLL
    for (int row = 0; row < Rows; row += lanes) {
        const Vector shared = both(shift_down(load(left + row), apart), load(right + row));
        so_far = Counting ? add_counts(so_far, shared) : either(so_far, shared);
    }
    return so_far;
}

// Each is one column wide, so one shift lines them up.
template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t compare_columns(const Plane& a, const Plane& b, int dx, int dy) {
    const Word* const columns[3] = {b.words - dy, a.words,
                                    b.words - dy}; // indexed, since a branch would be a coin toss
    const Word *left = columns[1 + (dx >> 31)], *right = columns[2 + (dx >> 31)];
    const Shift apart = shift_down_by(magnitude(dx));
    Vector gathered = splat(0);
    PIXHIT_KERNEL_UNROLL
    for (int row = 0; row < 32; row += small_step<Counting>) {
        gathered = gather_columns<Counting, small_step<Counting>>(gathered, left + row, right + row, apart);
        if (a.height <= row + small_step<Counting>) break;
    }
    return total_of<Counting>(gathered);
}

// `a` is the smaller plane.
template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t compare_ordered(const Plane& a, const Plane& b, int dx, int dy) {
    if (a.span <= 32) {
        if (b.width <= 32) return compare_columns<Counting>(a, b, dx, dy);
        const Window shifted = window_inside(b, -dx, -dy);
        Vector gathered = splat(0);
        PIXHIT_KERNEL_UNROLL
        for (int row = 0; row < 32; row += small_step<Counting>) {
            gathered = gather<Counting, small_step<Counting>>(gathered, a.words + row, shifted, row);
            if (a.height <= row + small_step<Counting>) break;
        }
        return total_of<Counting>(gathered);
    }

    if (b.span > 1024 || (b.width > 4 * a.span && b.height > 4 * a.span))
        return compare_on_terrain<Counting>(a, b, dx, dy);
    return compare_sprites<Counting>(a, b, dx, dy);
}

template <bool Counting>
PIXHIT_KERNEL std::int64_t compare(const Plane& a, const Plane& b, int dx, int dy) {
    return a.span <= b.span ? compare_ordered<Counting>(a, b, dx, dy) : compare_ordered<Counting>(b, a, -dx, -dy);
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
            PIXHIT_KERNEL_UNROLL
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

PIXHIT_KERNEL std::int64_t count(const Plane& plane) {
    std::int64_t total = 0;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int band = 0; band < plane.tile_rows; ++band) {
            const unsigned summary = plane.summary(column, band);
            total += summary == has_set ? 1024 : 0;
            if (summary != (has_set | has_clear)) continue;
            const Word* rows = plane.column(column) + std::ptrdiff_t{32} * band;
            Vector counts = splat(0);
            PIXHIT_KERNEL_UNROLL
            for (int row = 0; row < 32; row += lanes) counts = add_counts(counts, load(rows + row));
            total += total_of<true>(counts);
        }
    }
    return total;
}

PIXHIT_KERNEL std::size_t overlaps_each(const Plane& a, const Plane& b, Point shift, const Vec2i* positions,
                                        std::size_t count, std::uint8_t* hits) {
    const Plane shape = a, solid = b; // copies, which the stores cannot alias
    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Point d = shift - widen(positions[i]);
        const bool meets = d.x < shape.width && d.y < shape.height && d.x > -solid.width && d.y > -solid.height;
        const int dx = static_cast<int>(d.x), dy = static_cast<int>(d.y);
        hits[i] =
            static_cast<std::uint8_t>(meets && (shape.span <= solid.span ? compare_ordered<false>(shape, solid, dx, dy)
                                                                         : compare<false>(a, b, dx, dy)) != 0);
        total += hits[i];
    }
    return total;
}
