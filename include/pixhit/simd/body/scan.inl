// The loops that AND two planes, for overlap.inl to choose among.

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
    constexpr int rows = Counting ? 16 : 32;
    return scan<Counting, rows>(a.words + (left >> 5) * a.stride + top, a.stride, window_inside(b, left - dx, top - dy),
                                area.right - left, area.height(), !Counting);
}

// Out of line, so that the probe before it saves no registers.
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t hulls_overlap(const Plane& a, const Plane& b, int dx, int dy) {
    return scan_hulls<false>(a, b, dx, dy);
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

PIXHIT_KERNEL std::int64_t count(const Plane& plane) {
    std::int64_t total = 0;
    for (int column = 0; column < plane.columns(); ++column) {
        for (int band = 0; band < plane.tile_rows; ++band) {
            const unsigned summary = plane.summary(column, band);
            total += summary == has_set ? 1024 : 0;
            if (summary != (has_set | has_clear)) continue;
            const Word* rows = plane.column(column) + std::ptrdiff_t{32} * band;
            Vector counts = splat(0);
            PIXHIT_UNROLL
            for (int row = 0; row < 32; row += lanes) counts = add_counts(counts, load(rows + row));
            total += total_of<true>(counts);
        }
    }
    return total;
}
