// Reading 32x32 windows at any offset.

// The bodies step through 8 rows at the least, and count a tile's bits in the bytes of one vector.
static_assert(lanes >= 1 && 8 % lanes == 0, "the kernel bodies need 1, 2, 4 or 8 lanes");
static_assert(sizeof(Vector) == lanes * sizeof(Word), "a lane must be one row of a tile");
static_assert(lanes == 1 || 32 / lanes * 8 <= 255, "a tile's counts must fit in bytes");

struct Window {
    Shift down, up;
    const Word* low;
    const Word* high;
};

PIXHIT_KERNEL_INLINE Window window_inside(const Plane& plane, std::ptrdiff_t x, std::ptrdiff_t y) {
    PIXHIT_ASSERT(x >= -32 && x < std::ptrdiff_t{32} * plane.columns() && y >= -32 && y <= plane.height);
    const Word* low = plane.words + ((x >> 5) * plane.stride + y);
    const FunnelShift& shift = funnel_shifts[x & 31];
    return {shift_down_by(shift.down), shift_up_by(shift.up), low, low + plane.stride};
}

PIXHIT_KERNEL_INLINE Window window_anywhere(const Plane& plane, std::int64_t x, std::int64_t y) {
    const bool beside = static_cast<std::uint64_t>(x + 32) >= static_cast<std::uint64_t>(plane.width) + 32;
    return window_inside(plane, beside ? -32 : static_cast<int>(x),
                         static_cast<int>(clamped<std::int64_t>(y, -32, plane.height)));
}

PIXHIT_KERNEL_INLINE Vector read(const Window& window, std::ptrdiff_t row) {
    return either(shift_down(load(window.low + row), window.down), shift_up(load(window.high + row), window.up));
}

PIXHIT_KERNEL void read_tile(const Plane& plane, std::int64_t x, std::int64_t y, Word* rows) {
    const Window window = window_anywhere(plane, x, y);
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) store(rows + row, read(window, row));
}

PIXHIT_KERNEL Word used_rows(const Word* rows) {
    Word used = 0;
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) used |= used_lanes(load(rows + row)) << row;
    return used;
}

PIXHIT_KERNEL_INLINE std::uint8_t summary_of(Vector ored, Vector anded) {
    return static_cast<std::uint8_t>((any_bit(ored) ? has_set : 0) | (every_bit(anded) ? 0 : has_clear));
}

PIXHIT_KERNEL std::uint8_t summarise_tile(const Word* rows) {
    Vector ored = splat(0), anded = splat(all_bits);
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) {
        ored = either(ored, load(rows + row));
        anded = both(anded, load(rows + row));
    }
    return summary_of(ored, anded);
}

PIXHIT_KERNEL bool any_inside(const Plane& plane, const Box& area) {
    const unsigned summary = summarise(plane, area);
    if (summary != (has_set | has_clear)) return summary == has_set;
    const std::int64_t height = area.height(), whole = (height - 1) / lanes * lanes;
    const Vector last_rows = load(leading_ones.data() + 32 - (height - whole));
    for (std::int64_t x = area.left & ~31; x < area.right; x += 32) {
        const Word* rows = plane.column(static_cast<int>(x >> 5)) + area.top;
        Vector seen = both(load(rows + whole), last_rows);
        for (std::int64_t y = 0; y < whole; y += lanes) seen = either(seen, load(rows + y));
        if (any_bit(both(seen, splat(bits_between(area.left - x, area.right - x))))) return true;
    }
    return false;
}
