// Writing planes: blending one into another, and packing image rows.

template <Blend How, bool Clipped>
PIXHIT_KERNEL_INLINE std::uint8_t blend_tile(Word* rows, const Window& source, std::ptrdiff_t offset, Word columns,
                                             int height) {
    Vector ored = splat(0), anded = splat(all_bits);
    PIXHIT_UNROLL
    for (int row = 0; row < 32; row += lanes) {
        Vector brush = read(source, offset + row);
        if (Clipped) brush = both(both(brush, splat(columns)), load(leading_ones.data() + 32 - height + row));
        const Vector old = load(rows + row);
        const Vector blended = How == Blend::draw    ? either(old, brush)
                               : How == Blend::erase ? without(old, brush)
                                                     : differ(old, brush);
        store(rows + row, blended);
        ored = either(ored, blended);
        anded = both(anded, blended);
    }
    return summary_of(ored, anded);
}

// Works on whole tiles of the target, which yields their summaries for free.
template <Blend How, bool Clipped>
PIXHIT_KERNEL_INLINE void blend_area(Plane& target, const Plane& source, int dx, int dy, const Box& area) {
    const int first = static_cast<int>(area.left >> 5), last = static_cast<int>((area.right - 1) >> 5);
    const int top = static_cast<int>(area.top >> 5), bands = static_cast<int>((area.bottom - 1) >> 5) - top + 1;
    const Window brush = window_inside(source, 32 * first - dx, 32 * top - dy);
    // Copies, because a store of a summary byte could alias the planes' fields.
    const int width = target.width, height = target.height - 32 * top, tile_rows = target.tile_rows;
    const std::ptrdiff_t target_stride = target.stride, source_stride = source.stride;
    Word* rows = target.column(first) + std::ptrdiff_t{32} * top;
    std::uint8_t* summaries = &target.summary(first, top);
    std::ptrdiff_t offset = 0;
    for (int column = first; column <= last;
         ++column, rows += target_stride, offset += source_stride, summaries += tile_rows) {
        for (int band = 0, y = 0; band < bands; ++band, y += 32) {
            summaries[band] = blend_tile<How, Clipped>(rows + y, brush, offset + y, low_bits(width - 32 * column),
                                                       lesser(height - y, 32));
        }
    }
}

// In pixels. A column of a small brush spans at most 8 summaries, which it widens with one write.
inline constexpr int tallest_small_brush = 192, largest_small_brush = 16384;

// For a small brush that lies wholly inside. It touches only the rows that it covers, in loops whose lengths are
// predicted, and so can only widen the summaries.
template <Blend How>
PIXHIT_KERNEL_INLINE void blend_small(Plane& target, const Plane& source, int dx, int dy) {
    const std::ptrdiff_t target_stride = target.stride, source_stride = source.stride, step = target.tile_rows;
    const int columns = source.columns(), height = source.height;
    const FunnelShift& shift = funnel_shifts[dx & 31];
    const Shift up = shift_up_by(shift.down), down = shift_down_by(shift.up);
    Word* const first = target.column(dx >> 5) + dy;
    const Word* const brush = source.words;
    std::uint8_t* const summaries = &target.summary(dx >> 5, dy >> 5);
    const std::ptrdiff_t last_summaries = (((dx + source.width - 1) >> 5) - (dx >> 5)) * step;
    // Where nothing spills into a further column, the last one is written twice, which spares a read from memory.
    const std::ptrdiff_t last_column = (((dx + source.width - 1) >> 5) - (dx >> 5)) * target_stride;
    for (int y = 0; y < height; y += lanes) {
        Vector carried = splat(0);
        Word* rows = first + y;
        for (std::ptrdiff_t column = 0; column < columns; ++column, rows += target_stride) {
            const Vector word = load(brush + column * source_stride + y), bits = either(carried, shift_up(word, up));
            store(rows, How == Blend::draw ? either(load(rows), bits) : without(load(rows), bits));
            carried = shift_down(word, down);
        }
        rows = first + y + last_column;
        store(rows, How == Blend::draw ? either(load(rows), carried) : without(load(rows), carried));
    }
    const std::uint64_t widened = first_bytes(((dy + height - 1) >> 5) - (dy >> 5) + 1) &
                                  0x0101010101010101U * (How == Blend::draw ? has_set : has_clear);
    for (std::ptrdiff_t column = 0; column <= columns; ++column) {
        std::uint8_t* const eight = summaries + lesser(column * step, last_summaries);
        const std::uint64_t merged = eight_bytes(eight) | widened;
        std::memcpy(eight, &merged, 8);
    }
}

PIXHIT_KERNEL PIXHIT_NOINLINE void blend_tiles(Plane& target, const Plane& source, int dx, int dy, Blend how) {
    const Box brush = source.hull.moved({dx, dy});
    const Box area = brush & target.extent();
    if (area.empty()) return;
    if (how == Blend::erase) return blend_area<Blend::erase, false>(target, source, dx, dy, area);
    if (how == Blend::toggle) return blend_area<Blend::toggle, true>(target, source, dx, dy, area);
    if (brush.right > area.right || brush.bottom > area.bottom)
        return blend_area<Blend::draw, true>(target, source, dx, dy, area);
    blend_area<Blend::draw, false>(target, source, dx, dy, area);
}

PIXHIT_KERNEL void blend(Plane& target, const Plane& source, int dx, int dy, Blend how) {
    PIXHIT_ASSERT(&target != &source && !source.hull.empty());
    const int room = dx | dy | (target.width - dx - source.width) | (target.height - dy - source.height);
    if ((room | (tallest_small_brush - source.height) |
         (largest_small_brush - source.columns() * 32 * lesser(source.height, tallest_small_brush + 1))) < 0 ||
        how == Blend::toggle) {
        return blend_tiles(target, source, dx, dy, how);
    }
    how == Blend::draw ? blend_small<Blend::draw>(target, source, dx, dy)
                       : blend_small<Blend::erase>(target, source, dx, dy);
}

// Several rows at once: memory is the limit here, and more streams keep more of it in flight.
PIXHIT_KERNEL void pack_channel(const std::uint8_t* pixels, std::ptrdiff_t row_step, int channel, int threshold,
                                Plane& out) {
    constexpr int band = 8;
    for (int top = 0; top < out.height; top += band) {
        const int end = lesser(top + band, out.height), columns = out.width / 32;
        for (int column = 0; column < columns; ++column) {
            Word* const rows = out.column(column);
            for (int y = top; y < end; ++y) {
                const std::uint8_t* const first = pixels + y * row_step + std::ptrdiff_t{128} * column;
                if (column + 4 < columns) {
                    PIXHIT_PREFETCH(first + 512);
                    PIXHIT_PREFETCH(first + 576);
                }
                rows[y] = pack_word(first, channel, threshold);
            }
        }
    }
}
