#pragma once

#include <pixhit/simd/kernels.hpp>

#if PIXHIT_HAS_AVX2
#if defined(__GNUC__) && !defined(__clang__) && !defined(_IMMINTRIN_H_INCLUDED)
// GCC's immintrin.h is mostly AVX-512, and would be a quarter of our compile time. Its parts have guards of their own,
// so a later include of the whole still works.
#include <smmintrin.h>
#define _IMMINTRIN_H_INCLUDED
#include <avxintrin.h>

#include <avx2intrin.h>
#undef _IMMINTRIN_H_INCLUDED
#else
#include <immintrin.h>
#endif

#define PIXHIT_KERNEL PIXHIT_TARGET("avx2,bmi,bmi2,popcnt") inline
#define PIXHIT_KERNEL_INLINE PIXHIT_TARGET("avx2,bmi,bmi2,popcnt") PIXHIT_INLINE

namespace pixhit::detail::avx2 {

inline constexpr const char* kernel_name = "avx2";
inline constexpr int lanes = 8;
using Vector = __m256i;
using Shift = __m256i; // a count for each lane is one micro-op; a shared count is two

PIXHIT_KERNEL_INLINE Vector load(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
PIXHIT_KERNEL_INLINE void store(void* to, Vector v) { _mm256_storeu_si256(static_cast<__m256i*>(to), v); }
PIXHIT_KERNEL_INLINE Vector splat(Word word) { return _mm256_set1_epi32(static_cast<int>(word)); }
PIXHIT_KERNEL_INLINE Vector either(Vector a, Vector b) { return _mm256_or_si256(a, b); }
PIXHIT_KERNEL_INLINE Vector both(Vector a, Vector b) { return _mm256_and_si256(a, b); }
PIXHIT_KERNEL_INLINE Vector without(Vector a, Vector b) { return _mm256_andnot_si256(b, a); }
PIXHIT_KERNEL_INLINE Vector differ(Vector a, Vector b) { return _mm256_xor_si256(a, b); }
PIXHIT_KERNEL_INLINE Shift shift_down_by(int bits) { return _mm256_set1_epi32(bits); }
PIXHIT_KERNEL_INLINE Shift shift_up_by(int bits) { return _mm256_set1_epi32(bits); }
PIXHIT_KERNEL_INLINE Vector shift_down(Vector v, Shift by) { return _mm256_srlv_epi32(v, by); }
PIXHIT_KERNEL_INLINE Vector shift_up(Vector v, Shift by) { return _mm256_sllv_epi32(v, by); }
PIXHIT_KERNEL_INLINE Word lane_signs(Vector v) { return static_cast<Word>(_mm256_movemask_ps(_mm256_castsi256_ps(v))); }
PIXHIT_KERNEL_INLINE Word used_lanes(Vector v) { return lane_signs(_mm256_cmpeq_epi32(v, splat(0))) ^ 0xFFU; }
PIXHIT_KERNEL_INLINE bool any_bit(Vector v) { return _mm256_testz_si256(v, v) == 0; }
PIXHIT_KERNEL_INLINE bool every_bit(Vector v) { return _mm256_testc_si256(v, splat(all_bits)) != 0; }

PIXHIT_KERNEL_INLINE Vector add_counts(Vector counts, Vector v) {
    const Vector bits_in_nibble = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, //
                                                   0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const Vector low = _mm256_shuffle_epi8(bits_in_nibble, both(v, splat(0x0F0F0F0FU)));
    const Vector high = _mm256_shuffle_epi8(bits_in_nibble, both(_mm256_srli_epi32(v, 4), splat(0x0F0F0F0FU)));
    return _mm256_add_epi8(counts, _mm256_add_epi8(low, high));
}

PIXHIT_KERNEL_INLINE Vector add_to_total(Vector total, Vector counts) {
    return _mm256_add_epi32(total, _mm256_sad_epu8(counts, splat(0)));
}

PIXHIT_KERNEL_INLINE Word sum_total(Vector total) {
    const __m128i halves = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    return static_cast<Word>(_mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))));
}

// Hides the scalar version, which the other kernels use.
PIXHIT_KERNEL_INLINE bool octagons_apart(const Octagon& a, const Octagon& b, int dx, int dy) {
    const Vector by_x = _mm256_sign_epi32(_mm256_set1_epi32(dx), _mm256_setr_epi32(-1, 0, -1, -1, 1, 0, 1, 1));
    const Vector by_y = _mm256_sign_epi32(_mm256_set1_epi32(dy), _mm256_setr_epi32(0, -1, -1, 1, 0, 1, 1, -1));
    return lane_signs(_mm256_add_epi32(_mm256_add_epi32(load(a.data()), load(b.data() + 4)),
                                       _mm256_add_epi32(by_x, by_y))) != 0;
}

PIXHIT_KERNEL_INLINE Word pack_word(const std::uint8_t* pixels, int channel, int threshold) {
    const Shift up = shift_up_by(24 - 8 * channel);
    Vector values[4];
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 4; ++i) values[i] = _mm256_srli_epi32(shift_up(load(pixels + 32 * i), up), 24);
    const Vector bytes =
        _mm256_packus_epi16(_mm256_packus_epi32(values[0], values[1]), _mm256_packus_epi32(values[2], values[3]));
    const Vector ordered = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const Vector excess = _mm256_subs_epu8(ordered, _mm256_set1_epi8(static_cast<char>(threshold)));
    return ~static_cast<Word>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, splat(0))));
}

// Bit `bit` of each byte.
PIXHIT_KERNEL_INLINE Word column_of(__m128i bytes, int bit) {
    return static_cast<Word>(_mm_movemask_epi8(_mm_sll_epi64(bytes, _mm_cvtsi32_si128(7 - bit))));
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
    Vec2i sum;
    if (_mm256_testc_si256(either(either(toward_centre, beside), centre), open) != 0) {
        const Vector low = both(open, splat(0x0F0F0F0FU)), high = both(_mm256_srli_epi16(open, 4), splat(0x0F0F0F0FU));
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
        sum.x = _mm_cvtsi128_si32(sums);
        sum.y = _mm_extract_epi32(sums, 2);
    } else {
        sum = disc::connected_sum(blocked, shift);
    }

    int wall = 0;
    if (step.x != 0) {
        const Vector middles = both(_mm256_srli_epi16(rows, 3), _mm256_set1_epi16(0xFF));
        const __m128i bytes =
            _mm_shuffle_epi8(_mm_packus_epi16(_mm256_castsi256_si128(middles), _mm256_extracti128_si256(middles, 1)),
                             _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13, 14, 15, -1, -1, -1));
        wall = disc::on_straight_edge({column_of(bytes, 3), column_of(bytes, 3 + step.x),
                                       column_of(bytes, 3 + 2 * step.x), column_of(bytes, 3 + 3 * step.x),
                                       column_of(bytes, 3 - step.x), column_of(bytes, 3 - 2 * step.x)});
    }
    return disc::choose_normal(sum, step, wall, step.y != 0 ? disc::on_straight_row(blocked, shift, step.y) : 0);
}

#include <pixhit/simd/body/window.inl>

#include <pixhit/simd/body/overlap.inl>
#include <pixhit/simd/body/spread.inl>
#include <pixhit/simd/body/write.inl>

#include <pixhit/simd/body/table.inl>

} // namespace pixhit::detail::avx2

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
#endif
