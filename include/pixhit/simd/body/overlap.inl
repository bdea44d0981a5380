// Overlap tests. A mispredicted branch costs more than a tile of ANDs, so the choice of path depends on the masks'
// sizes, not on their positions, and a small mask is tested whole.

// What the loops gather: the OR of all shared bits, or their count.
template <bool Counting, int Rows>
PIXHIT_KERNEL_INLINE Vector gather(Vector so_far, const Word* straight, const Window& shifted, std::ptrdiff_t offset) {
    PIXHIT_UNROLL
    for (int row = 0; row < Rows; row += lanes) {
        const Vector shared = both(load(straight + row), read(shifted, offset + row));
        so_far = Counting ? add_counts(so_far, shared) : either(so_far, shared);
    }
    return so_far;
}

// Any number that is not 0 stands for "they overlap".
template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t total_of(Vector gathered) {
    return Counting ? sum_counts(gathered) : static_cast<int>(any_bit(gathered));
}

// Scans `width` x `height` pixels from the start of `straight`. It rounds both up, which reads only zeros more.
template <bool Counting, int Rows>
PIXHIT_KERNEL_INLINE std::int64_t scan(const Word* straight, std::ptrdiff_t straight_stride, Window shifted, int width,
                                       int height) {
    const std::ptrdiff_t shifted_stride = shifted.high - shifted.low;
    const bool worth_stopping = !Counting && width * std::int64_t{height} > 4096;
    std::int64_t total = 0;
    Vector gathered = splat(0);
    int room = countable_tiles * 32;
    do {
        std::ptrdiff_t y = 0;
        do {
            gathered = gather<Counting, Rows>(gathered, straight + y, shifted, y);
            if (Counting && (room -= Rows) == 0) {
                total += sum_counts(gathered);
                gathered = splat(0);
                room = countable_tiles * 32;
            }
        } while ((y += Rows) < height);
        straight += straight_stride;
        shifted.low = shifted.high;
        shifted.high += shifted_stride;
    } while ((width -= 32) > 0 && !(worth_stopping && any_bit(gathered)));
    return total + total_of<Counting>(gathered);
}

template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_hulls(const Plane& a, const Plane& b, int dx, int dy) {
    const Box area = a.hull & b.hull.moved({dx, dy});
    if (((area.left - area.right) & (area.top - area.bottom)) >= 0) return 0;
    const int left = static_cast<int>(area.left) & ~31, top = static_cast<int>(area.top);
    return scan<Counting, 32>(a.column(left >> 5) + top, a.stride, window_inside(b, left - dx, top - dy),
                              static_cast<int>(area.right) - left, static_cast<int>(area.height()));
}

// Two sprites mostly overlap in the middle of where their boxes meet, or miss by their corners. One branch settles
// both.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_sprites(const Plane& a, const Plane& b, int dx, int dy) {
    const int apart = static_cast<int>(octagons_apart(a.octagon, b.octagon, dx, dy));
    if (Counting) return apart != 0 ? 0 : compare_hulls<true>(a, b, dx, dy);
    const int x = ((greater(0, dx) + lesser(a.width, dx + b.width) - 1) >> 1) & ~31;
    const int y = ((greater(0, dy) + lesser(a.height, dy + b.height)) >> 1) - 8;
    const int hit = any_bit(gather<false, 16>(splat(0), a.column(x >> 5) + y, window_inside(b, x - dx, y - dy), 0));
    return hit + apart != 0 ? hit : compare_hulls<false>(a, b, dx, dy);
}

// `a` lies wholly inside `b`. The loops' lengths depend on its size alone, so they are predicted.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_whole(const Plane& a, const Plane& b, int dx, int dy) {
    return scan<Counting, 16>(a.words, a.stride, window_inside(b, -dx, -dy), a.width, a.height);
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
        const unsigned summary = summarise(b, -dx, -dy, right, bottom);
        if (summary != (has_set | has_clear)) return a.pixels * (summary & has_set);
        if (a.width * std::int64_t{a.height} <= (Counting ? 300000 : 6000))
            return compare_whole<Counting>(a, b, dx, dy);
    }
    return compare_used_tiles<Counting>(a, b, dx, dy);
}

// `a` is the smaller plane.
template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t compare_ordered(const Plane& a, const Plane& b, int dx, int dy) {
    if (a.span <= 32) {
        const Window shifted = window_inside(b, -dx, -dy);
        Vector gathered = gather<Counting, 16>(splat(0), a.words, shifted, 0);
        if (a.height > 16) gathered = gather<Counting, 16>(gathered, a.words + 16, shifted, 16);
        return total_of<Counting>(gathered);
    }
    if (b.span > 4 * a.span) return compare_on_terrain<Counting>(a, b, dx, dy);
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

PIXHIT_KERNEL std::int64_t count(const Plane& plane) { return compare_hulls<true>(plane, plane, 0, 0); }
