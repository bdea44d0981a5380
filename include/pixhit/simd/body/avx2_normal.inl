// The rule in core/detail/normal_rule.hpp. This body is for the AVX2 kernel alone.

// Bit `bit` of each byte.
PIXHIT_KERNEL_INLINE Word column_of(__m128i bytes, int bit) {
    return static_cast<Word>(_mm_movemask_epi8(_mm_sll_epi64(bytes, _mm_cvtsi32_si128(7 - bit))));
}

// Floods `open` from the centre. Each half of a vector has the middle row, through which the two are joined.
PIXHIT_KERNEL_INLINE Vector connected(Vector open, Vector centre) {
    for (Vector reached = centre;;) {
        const Vector before = reached;
        for (int step = 0; step < 4; ++step) {
            const Vector sideways = either(_mm256_slli_epi16(reached, 1), _mm256_srli_epi16(reached, 1));
            const Vector upright = either(_mm256_slli_si256(reached, 2), _mm256_srli_si256(reached, 2));
            reached = both(either(either(sideways, upright), reached), open);
        }
        const Vector halves_swapped = _mm256_permute4x64_epi64(reached, 0x4E);
        reached =
            either(reached, _mm256_shuffle_epi8(halves_swapped, _mm256_setr_epi16(-1, -1, -1, -1, -1, -1, 0x0302, -1, //
                                                                                  -1, 0x0D0C, -1, -1, -1, -1, -1, -1)));
        if (!any_bit(differ(reached, before))) return reached;
    }
}

PIXHIT_KERNEL_INLINE int on_straight_column(Vector rows, int into) {
    const Vector middles = both(_mm256_srli_epi16(rows, 3), _mm256_set1_epi16(0xFF));
    const __m128i bytes =
        _mm_shuffle_epi8(_mm_packus_epi16(_mm256_castsi256_si128(middles), _mm256_extracti128_si256(middles, 1)),
                         _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13, 14, 15, -1, -1, -1));
    return disc::on_straight_edge({column_of(bytes, 3), column_of(bytes, 3 + into), column_of(bytes, 3 + 2 * into),
                                   column_of(bytes, 3 + 3 * into), column_of(bytes, 3 - into),
                                   column_of(bytes, 3 - 2 * into)});
}

PIXHIT_NOINLINE PIXHIT_KERNEL Vec2i normal_for_any_step(const Word* blocked, int shift, Vector rows, Vec2i sum,
                                                        Vec2i step) {
    return disc::choose_normal(sum, step, step.x != 0 ? on_straight_column(rows, step.x) : 0,
                               step.y != 0 ? disc::on_straight_row(blocked, shift, step.y) : 0);
}

// Hides the scalar version. The 13 rows fit in one vector, 16 bits to a row.
PIXHIT_KERNEL Vec2i surface_normal(const Word* blocked, int shift, Vec2i step) {
    const Shift by = shift_down_by(shift);
    const Vector upper = both(shift_down(load(blocked), by), splat(0x1FFF)),
                 lower = both(shift_down(load(blocked + 5), by), splat(0x1FFF));
    const Vector rows = _mm256_permute4x64_epi64(_mm256_packus_epi32(upper, lower), 0xD8); // 0 to 7, then 5 to 12
    const Vector open = without(_mm256_setr_epi16(0x01F0, 0x07FC, 0x0FFE, 0x0FFE, 0x1FFF, 0x1FFF, 0x1FFF, 0, //
                                                  0, 0x1FFF, 0x1FFF, 0x1FFF, 0x0FFE, 0x0FFE, 0x07FC, 0x01F0),
                                rows);

    const Vector toward_centre =
        _mm256_shuffle_epi8(open, _mm256_setr_epi8(2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, -1, -1, -1, -1, //
                                                   -1, -1, -1, -1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13));
    const Vector beside = either(both(_mm256_slli_epi16(open, 1), _mm256_set1_epi16(0x1F80)),
                                 both(_mm256_srli_epi16(open, 1), _mm256_set1_epi16(0x003F)));
    const Vector centre = _mm256_setr_epi16(0, 0, 0, 0, 0, 0, 0x40, 0, 0, 0x40, 0, 0, 0, 0, 0, 0);
    const bool all_lead_in = _mm256_testc_si256(either(either(toward_centre, beside), centre), open) != 0;
    const Vector reached = all_lead_in ? open : connected(open, centre);
    const Vector low = both(reached, splat(0x0F0F0F0FU)),
                 high = both(_mm256_srli_epi16(reached, 4), splat(0x0F0F0F0FU));
    const Vector bits = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, //
                                         0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const Vector indices = _mm256_setr_epi8(0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, //
                                            0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6);
    const Vector high_count = _mm256_shuffle_epi8(bits, high),
                 count = _mm256_add_epi8(_mm256_shuffle_epi8(bits, low), high_count);
    const Vector in_byte =
        _mm256_add_epi8(_mm256_add_epi8(_mm256_shuffle_epi8(indices, low), _mm256_shuffle_epi8(indices, high)),
                        _mm256_slli_epi16(high_count, 2));
    const Vector x =
        _mm256_add_epi16(_mm256_maddubs_epi16(in_byte, _mm256_set1_epi8(1)),
                         _mm256_maddubs_epi16(count, _mm256_set1_epi16(0x02FA))); // bytes start at -6 and 2
    const Vector y =
        _mm256_maddubs_epi16(count, _mm256_setr_epi8(-6, -6, -5, -5, -4, -4, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, //
                                                     0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6));
    const Vector pairs =
        _mm256_packs_epi32(_mm256_madd_epi16(x, _mm256_setr_epi16(1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1)),
                           _mm256_madd_epi16(y, _mm256_set1_epi16(1)));
    const __m128i quads = _mm_madd_epi16(
        _mm_add_epi16(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1)), _mm_set1_epi16(1));
    const __m128i sums = _mm_add_epi32(quads, _mm_srli_epi64(quads, 32));
    const Vec2i sum{_mm_cvtsi128_si32(sums), _mm_extract_epi32(sums, 2)};

    // The mover gives columns as rows, so this is a floor. Knowing the step saves a fifth of the time.
    if (step == Vec2i{1, 0}) return disc::choose_normal(sum, {1, 0}, on_straight_column(rows, 1), 0);
    return normal_for_any_step(blocked, shift, rows, sum, step);
}
