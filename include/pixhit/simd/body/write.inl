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

PIXHIT_KERNEL void blend(Plane& target, const Plane& source, int dx, int dy, Blend how) {
    const Box brush = source.hull.moved({dx, dy});
    const Box area = brush & target.extent();
    if (area.empty()) return;
    if (how == Blend::erase) return blend_area<Blend::erase, false>(target, source, dx, dy, area);
    if (how == Blend::toggle) return blend_area<Blend::toggle, true>(target, source, dx, dy, area);
    if (brush.right > area.right || brush.bottom > area.bottom)
        return blend_area<Blend::draw, true>(target, source, dx, dy, area);
    blend_area<Blend::draw, false>(target, source, dx, dy, area);
}

PIXHIT_KERNEL void pack_channel(const std::uint8_t* pixels, int words, int channel, int threshold, Word* out,
                                int out_stride) {
    for (int word = 0; word < words; ++word, pixels += 128) {
        out[std::ptrdiff_t{word} * out_stride] = pack_word(pixels, channel, threshold);
    }
}
