// pack_word() for the kernels of four lanes, from their lanes_above().

PIXHIT_KERNEL_INLINE Word pack_word(const std::uint8_t* pixels, int channel, int threshold) {
    Word word = 0;
    PIXHIT_UNROLL
    for (int x = 0; x < 32; x += lanes, pixels += sizeof(Vector))
        word |= lanes_above(both(shift_down(load_bytes(pixels), shift_down_by(8 * channel)), splat(0xFFU)), threshold)
                << x;
    return word;
}
