// Overlap tests that start on the coarse forms of the two planes; see Coarse.

// The larger mask is taken for terrain if it is longer than any sprite, or this many times the other on both sides.
inline constexpr int largest_sprite = 1024, terrain_ratio = 4;

// Up to this many pixels, reading a whole sprite beats skipping its empty tiles. Counting cannot stop early, so it
// gains less from skipping. It makes `overlap_area` on terrain 1.5x as quick.
template <bool Counting>
inline constexpr std::int64_t most_read_whole = Counting ? 300000 : 4096;

PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t overlap_by_pixels(const Plane& a, const Plane& b, int dx, int dy) {
    if (b.span <= largest_sprite) return hulls_overlap(a, b, dx, dy);
    if (std::int64_t{a.width} * a.height <= most_read_whole<false> &&
        (-dx | -dy | (b.width + dx - a.width) | (b.height + dy - a.height)) >= 0)
        return compare_whole<false>(a, b, dx, dy);
    return compare_used_tiles<false>(a, b, dx, dy);
}

template <bool Inside>
PIXHIT_KERNEL_INLINE Vector gather_blocks(const Coarse& probe, const Coarse& map, int x, int y) {
    const FunnelShift& shift = funnel_shifts[x >> 2 & 30];
    const Shift down = shift_down_by(shift.down), up = shift_up_by(shift.up);
    const Word* straight = probe.words;
    Vector met = splat(0);
    int column = x >> 7, columns = probe.columns;
    do {
        const Word* const low = map.column(Inside ? column : clamped(column, -1, map.columns));
        const Word* const high = Inside ? low + map.stride : map.column(clamped(column + 1, -1, map.columns));
        int row = y >> 3, rows = probe.rows;
        do {
            met = gather<false, 8>(met, straight, {down, up, low, high}, Inside ? row : clamped(row, -8, map.rows));
            straight += 8;
            row += 8;
        } while ((rows -= 8) > 0);
        ++column;
    } while (--columns > 0);
    return met;
}

// ANDs a's probe with b's map. That leaves pixels to be read only where the two outlines come close.
template <bool Inside>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_blocks(const Plane& a, const Plane& b, int dx, int dy) {
    const Vector met = gather_blocks<Inside>(a.probe, b.map, -dx, -dy);
    const int must = static_cast<int>(any_bit(both(met, splat(0xAAAAAAAAU))));
    return must == static_cast<int>(any_bit(met)) ? must : overlap_by_pixels(a, b, dx, dy);
}

PIXHIT_KERNEL_INLINE std::int64_t overlap_by_blocks(const Plane& a, const Plane& b, int dx, int dy) {
    const int room =
        -dx | -dy | (b.map.columns - a.probe.columns - (-dx >> 7)) | (b.map.rows + 8 - a.probe.rows - (-dy >> 3));
    return b.span > largest_sprite && room >= 0 ? compare_blocks<true>(a, b, dx, dy)
                                                : compare_blocks<false>(a, b, dx, dy);
}
