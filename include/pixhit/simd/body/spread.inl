// Where does a shape touch a solid, for a whole window of positions at once? The solid's rows are dilated by each power
// of two. A run of the shape is then the OR of two shifted copies of one of them, whatever its length.

struct Dilations {
    static constexpr int levels = 5;
    alignas(32) Word low[levels][64];
    alignas(32) Word high[levels][64];
};

// Fills level 0 and returns a bit for each row that holds a pixel within reach.
PIXHIT_KERNEL_INLINE std::uint64_t read_solid(Dilations& rows, const Plane& solid, std::int64_t x, std::int64_t y,
                                              int side) {
    std::uint64_t used = 0;
    for (int top = 0; top < 64; top += 32) {
        const Window left = window_anywhere(solid, x, y + top), right = window_anywhere(solid, x + 32, y + top);
        for (int row = 0; row < lesser(32, 32 + side - top); row += lanes) {
            const Vector low = read(left, row), high = read(right, row);
            store(rows.low[0] + top + row, low);
            store(rows.high[0] + top + row, high);
            used |= std::uint64_t{used_lanes(either(low, high))} << (top + row);
        }
    }
    return used;
}

PIXHIT_KERNEL_INLINE void dilate(Dilations& rows, int first, int end) {
    for (int row = first / lanes * lanes; row < end; row += lanes) {
        Vector low = load(rows.low[0] + row), high = load(rows.high[0] + row);
        PIXHIT_UNROLL
        for (int level = 1; level < Dilations::levels; ++level) {
            const int by = 1 << (level - 1);
            low = either(low, either(shift_down(low, shift_down_by(by)), shift_up(high, shift_up_by(32 - by))));
            high = either(high, shift_down(high, shift_down_by(by)));
            store(rows.low[level] + row, low);
            store(rows.high[level] + row, high);
        }
    }
}

PIXHIT_KERNEL_INLINE void add_run(Vector* blocked, const Dilations& rows, int row, int start, int end, int side) {
    const int level = lesser(31 - std::countl_zero(static_cast<Word>(end - start)), Dilations::levels - 1);
    const FunnelShift &head = funnel_shifts[start], &tail = funnel_shifts[end - (1 << level)];
    const Shift head_down = shift_down_by(head.down), head_up = shift_up_by(head.up);
    const Shift tail_down = shift_down_by(tail.down), tail_up = shift_up_by(tail.up);
    const Word *lows = rows.low[level] + row, *highs = rows.high[level] + row;
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i) {
        if (i == 16 / lanes && side == 16) break;
        const Vector low = load(lows + i * lanes), high = load(highs + i * lanes);
        blocked[i] = either(blocked[i], either(either(shift_down(low, head_down), shift_up(high, head_up)),
                                               either(shift_down(low, tail_down), shift_up(high, tail_up))));
    }
}

PIXHIT_KERNEL_INLINE void add_row(Vector* blocked, const Dilations& rows, const Word* piece, int row, int side) {
    std::uint64_t runs = piece[row];
    do {
        const std::uint64_t carried = runs + (runs & (0 - runs)); // clears the first run, sets its end
        add_run(blocked, rows, row, std::countr_zero(runs), std::countr_zero(carried), side);
        runs &= carried;
    } while (runs != 0);
}

// -1 if all are full.
PIXHIT_KERNEL_INLINE int last_open_row(const Vector* blocked) {
    Word open = 0;
    PIXHIT_UNROLL
    for (int i = 0; i < 32 / lanes; ++i) open |= used_lanes(differ(blocked[i], splat(all_bits))) << i * lanes;
    return 31 - std::countl_zero(open);
}

PIXHIT_KERNEL void spread(const Plane& shape, const Plane& solid, std::int64_t x, std::int64_t y, int side, Word* out) {
    Vector blocked[std::size_t{32 / lanes}];
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i)
        blocked[i] = i * lanes < 16 || side > 16 ? load(out + i * lanes) : splat(all_bits);
    Dilations rows;
    int last_open = side - 1;
    const Box part = shape.hull & Box{solid.hull.left - x - 31, solid.hull.top - y - (side - 1), solid.hull.right - x,
                                      solid.hull.bottom - y}; // the rest of the shape cannot reach the solid
    // Bands go up from the feet, so that a short last band is the one least likely to be near anything.
    for (std::int64_t top = part.bottom - 32; !part.empty() && top + 32 > part.top && last_open >= 0; top -= 32) {
        for (std::int64_t left = part.left; left < part.right; left += 32) {
            std::uint64_t in_reach = read_solid(rows, solid, x + left, y + top, side);
            if (in_reach == 0) continue;
            const int first_solid_row = std::countr_zero(in_reach);
            PIXHIT_UNROLL
            for (int by = 1; by < 16; by *= 2) in_reach |= in_reach >> by;
            in_reach |= in_reach >> (side - 16);
            alignas(32) Word piece[32];
            const Window window =
                window_inside(shape, static_cast<std::ptrdiff_t>(left), static_cast<std::ptrdiff_t>(top));
            Word pending = 0;
            for (int row = 0; row < 32; row += lanes) {
                store(piece + row, read(window, row));
                pending |= used_lanes(read(window, row)) << row;
            }
            // Rows that are too high to block a position that is still open are left out.
            pending &= static_cast<Word>(in_reach) & ~low_bits(first_solid_row - last_open);
            if (pending == 0) continue;
            const int lowest = 31 - std::countl_zero(pending);
            dilate(rows, std::countr_zero(pending), lowest + side);
            // The lowest row goes first. It blocks the positions in the ground, which rules out many of the others.
            for (int row = lowest; row < 32; row = std::countr_zero(pending)) {
                add_row(blocked, rows, piece, row, side);
                pending ^= 1U << row;
                if (row != lowest) continue;
                last_open = last_open_row(blocked);
                pending &= ~low_bits(first_solid_row - last_open);
            }
        }
    }
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i) {
        if (i * lanes < 16 || side > 16) store(out + i * lanes, blocked[i]);
    }
}

PIXHIT_KERNEL bool add_windows(const Plane& solid, Point origin, const Vec2i* corners, int count, Word* out) {
    Vector ored[std::size_t{32 / lanes}];
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i) ored[i] = load(out + i * lanes);
    for (const Vec2i* corner = corners; corner != corners + count; ++corner) {
        const Window window = window_anywhere(solid, origin.x + corner->x, origin.y + corner->y);
        PIXHIT_UNROLL
        for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i) ored[i] = either(ored[i], read(window, i * lanes));
    }
    Vector all = splat(all_bits);
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 32 / lanes; ++i) {
        store(out + i * lanes, ored[i]);
        all = both(all, ored[i]);
    }
    return every_bit(all);
}

PIXHIT_KERNEL bool nearest_clear(const Word* rows, Vec2i& offset) {
    std::size_t radius = 0; // by bisection, the last radius within which all is set
    PIXHIT_UNROLL
    for (std::size_t step = 8; step > 0; step /= 2) {
        Vector clear = splat(0);
        PIXHIT_UNROLL
        for (int row = 0; row < 32; row += lanes)
            clear = either(clear, without(load(discs[radius + step].data() + row), load(rows + row)));
        radius += step * static_cast<std::size_t>(!any_bit(clear));
    }
    const Word* disc = discs[radius + 1].data();
    Word used = 0;
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) used |= used_lanes(without(load(disc + row), load(rows + row))) << row;
    int least = INT_MAX; // the squared distance, the row and the column, packed
    for (; used != 0; used &= used - 1) {
        const int row = std::countr_zero(used), y = row - 16;
        const Word clear = disc[row] & ~rows[row];
        const int left = std::countl_zero(clear << 15 | 1U), right = std::countr_zero(clear >> 16 | 1U << 31);
        const int x = left <= right ? -left : right;
        least = lesser(least, (x * x + y * y) << 10 | row << 5 | (x + 16));
    }
    offset = {(least & 31) - 16, (least >> 5 & 31) - 16};
    return least != INT_MAX;
}
