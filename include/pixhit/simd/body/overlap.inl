// Overlap tests. A mispredicted branch costs more than a tile of ANDs, so paths are chosen by what a predictor can
// learn, such as that one mask is terrain, and a small mask is tested whole.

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

    return compare_sprites<Counting>(a, b, dx, dy);
}

// A game has another pair of sprites in each call, so this has no branch on their sizes. It tests the first tile of
// where their boxes meet, which is mostly all of it, or else has an overlap.
PIXHIT_KERNEL_INLINE std::int64_t overlap_sprites(const Plane& first, const Plane& second, int dx, int dy) {
    // `a` is the one that starts further right, so that only `b` needs shifting.
    const std::ptrdiff_t swapped = std::ptrdiff_t{-dx} >> 31;
    const Plane &a = select_by_mask(swapped, second, first), &b = select_by_mask(swapped, first, second);
    const std::ptrdiff_t b_left = (-dx ^ swapped) - swapped, y = (dy ^ swapped) - swapped;
    const std::ptrdiff_t a_top = y & ~(y >> 31), b_top = a_top - y;
    const std::ptrdiff_t longer_side =
        greater(lesser<std::ptrdiff_t>(a.width, b.width - b_left), lesser(a.height - a_top, b.height - b_top));
    const int hit = any_bit(gather<false, 32>(splat(0), a.words + a_top, window_inside(b, b_left, b_top), 0));
    return (longer_side & (hit - 1)) <= 32
               ? hit
               : compare_sprites<false>(a, b, static_cast<int>(-b_left), static_cast<int>(y));
}

template <bool Counting>
PIXHIT_KERNEL std::int64_t compare(const Plane& a, const Plane& b, int dx, int dy) {
    constexpr unsigned surely_a_sprite = 512;
    if (!Counting && static_cast<unsigned>((a.span - 1) | (b.span - 1)) < surely_a_sprite)
        return overlap_sprites(a, b, dx, dy);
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
