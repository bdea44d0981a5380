// Overlap tests. A mispredicted branch costs more than a tile of ANDs, so the choice of path depends on the masks'
// sizes, not on their positions, and a small mask is tested whole.

// A one-tile mask is read in steps of this many rows. Counting a row costs more, so it is worth stopping sooner.
template <bool Counting>
inline constexpr int small_step = Counting ? 8 : 16;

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

// A sprite on terrain is mostly in open air or deep in rock. One branch on the tile summaries settles both.
template <bool Counting>
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t compare_on_terrain(const Plane& a, const Plane& b, int dx, int dy) {
    const int right = a.width - dx, bottom = a.height - dy;
    if ((a.pixels | (-dx | -dy | (b.width - right) | (b.height - bottom))) >= 0) {
        const unsigned summary = summarise(b, -dx, -dy, right, bottom);
        if (summary != (has_set | has_clear)) return a.pixels * (summary & has_set);
        if (a.width * std::int64_t{a.height} <= most_read_whole<Counting>) return compare_whole<Counting>(a, b, dx, dy);
    }
    return compare_used_tiles<Counting>(a, b, dx, dy);
}

// For a mask of two tiles, one above or beside the other. It makes pairs of small sprites 1.25x as quick.
PIXHIT_KERNEL PIXHIT_NOINLINE std::int64_t overlap_two_tiles(const Plane& a, const Plane& b, int dx, int dy) {
    Vector gathered;
    if (a.width <= 32) {
        const Window upper = window_inside(b, -dx, greater(-dy, -32)),
                     lower = window_inside(b, -dx, lesser(32 - dy, b.height));
        gathered = gather<false, 16>(gather<false, 32>(splat(0), a.words, upper, 0), a.words + 32, lower, 0);
        if (a.height > 48) gathered = gather<false, 16>(gathered, a.words + 48, lower, 16);
    } else {
        // Past b, the right tile reads the zero column; by masking, since a branch would be a coin toss.
        const Window left = window_inside(b, greater(-dx, -32), -dy),
                     right = window_inside(b, ((64 - dx) & ((32 - dx - b.width) >> 31)) - 32, -dy);
        gathered = gather<false, 16>(gather<false, 16>(splat(0), a.words, left, 0), a.words + a.stride, right, 0);
        if (a.height > 16)
            gathered = gather<false, 16>(gather<false, 16>(gathered, a.words + 16, left, 16), a.words + a.stride + 16,
                                         right, 16);
    }
    return total_of<false>(gathered);
}

template <bool Counting>
PIXHIT_KERNEL_INLINE std::int64_t compare_ordered(const Plane& a, const Plane& b, int dx, int dy) {
    PIXHIT_ASSERT(a.span <= b.span);
    if (a.span <= 32) { // one tile: 1.4x on small sprites
        const Window shifted = window_inside(b, -dx, -dy);
        Vector gathered = splat(0);
        PIXHIT_UNROLL
        for (int row = 0; row < 32; row += small_step<Counting>) {
            gathered = gather<Counting, small_step<Counting>>(gathered, a.words + row, shifted, row);
            if (a.height <= row + small_step<Counting>) break;
        }
        return total_of<Counting>(gathered);
    }

    if (b.span > largest_sprite || lesser(b.width, b.height) > terrain_ratio * a.span) {
        if (!Counting && a.has_probe && b.has_map) return overlap_by_blocks(a, b, dx, dy); // 1.5x on real terrain
        return compare_on_terrain<Counting>(a, b, dx, dy);
    }

    if (!Counting && a.span <= 64 && lesser(a.width, a.height) <= 32) return overlap_two_tiles(a, b, dx, dy);
    return compare_sprites<Counting>(a, b, dx, dy);
}

template <bool Counting>
PIXHIT_KERNEL std::int64_t compare(const Plane& a, const Plane& b, int dx, int dy) {
    if (a.span == 0 || b.span == 0) return 0;
    return a.span <= b.span ? compare_ordered<Counting>(a, b, dx, dy) : compare_ordered<Counting>(b, a, -dx, -dy);
}

PIXHIT_KERNEL std::size_t overlaps_each(const Plane& a, const Plane& b, Point shift, const Vec2i* positions,
                                        std::size_t count, std::uint8_t* hits) {
    const Plane shape = a, solid = b; // copies, which the stores cannot alias
    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Point d = shift - widen(positions[i]);
        const bool meets = shape.span > 0 && solid.span > 0 && d.x < shape.width && d.y < shape.height &&
                           d.x > -solid.width && d.y > -solid.height;
        const int dx = static_cast<int>(d.x), dy = static_cast<int>(d.y);
        hits[i] =
            static_cast<std::uint8_t>(meets && (shape.span <= solid.span ? compare_ordered<false>(shape, solid, dx, dy)
                                                                         : compare<false>(a, b, dx, dy)) != 0);
        total += hits[i];
    }
    return total;
}
