#pragma once

#include <pixhit/simd/kernels.hpp>

#if PIXHIT_HAS_AVX2
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ <= 15 && !defined(_IMMINTRIN_H_INCLUDED)
// GCC's <immintrin.h> takes as long to parse as all the standard headers here, mostly for AVX-512. Its parts ask only
// for its guard.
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
inline constexpr std::size_t kernel_number = 2;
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

// Hides the shared version, and is three times as quick.
PIXHIT_KERNEL void transpose_tile(Word* rows) {
    const Vector by_byte = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, //
                                            0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    Vector eights[4]; // byte 0 of eight rows, then byte 1, and so on
    PIXHIT_UNROLL
    for (std::ptrdiff_t i = 0; i < 4; ++i)
        eights[i] = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(load(rows + 8 * i), by_byte),
                                                _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const Vector upper_even = _mm256_unpacklo_epi64(eights[0], eights[1]),
                 upper_odd = _mm256_unpackhi_epi64(eights[0], eights[1]),
                 lower_even = _mm256_unpacklo_epi64(eights[2], eights[3]),
                 lower_odd = _mm256_unpackhi_epi64(eights[2], eights[3]);
    const Vector bytes[4] = {
        _mm256_permute2x128_si256(upper_even, lower_even, 0x20), _mm256_permute2x128_si256(upper_odd, lower_odd, 0x20),
        _mm256_permute2x128_si256(upper_even, lower_even, 0x31), _mm256_permute2x128_si256(upper_odd, lower_odd, 0x31)};
    for (Vector bits : bytes) {
        PIXHIT_UNROLL
        for (int bit = 7; bit >= 0; --bit, bits = _mm256_add_epi8(bits, bits))
            rows[bit] = static_cast<Word>(_mm256_movemask_epi8(bits));
        rows += 8;
    }
}

// Each group uses those before it.
#include <pixhit/simd/body/avx2_normal.inl>
#include <pixhit/simd/body/window.inl>

#include <pixhit/simd/body/scan.inl>

#include <pixhit/simd/body/blocks.inl>

#include <pixhit/simd/body/overlap.inl>
#include <pixhit/simd/body/spread.inl>
#include <pixhit/simd/body/write.inl>

#include <pixhit/simd/body/table.inl>

} // namespace pixhit::detail::avx2

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
#endif
