#pragma once

#include <pixhit/simd/kernels.hpp>

#if PIXHIT_HAS_SSE2
#include <emmintrin.h>

#define PIXHIT_KERNEL PIXHIT_TARGET("sse2") inline
#define PIXHIT_KERNEL_INLINE PIXHIT_TARGET("sse2") PIXHIT_INLINE

namespace pixhit::detail::sse2 {

inline constexpr const char* kernel_name = "sse2";
inline constexpr std::size_t kernel_number = 1;
inline constexpr int lanes = 4;
using Vector = __m128i;
using Shift = __m128i;

PIXHIT_KERNEL_INLINE Vector load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
PIXHIT_KERNEL_INLINE void store(void* to, Vector v) { _mm_storeu_si128(static_cast<__m128i*>(to), v); }
PIXHIT_KERNEL_INLINE Vector splat(Word word) { return _mm_set1_epi32(static_cast<int>(word)); }
PIXHIT_KERNEL_INLINE Vector either(Vector a, Vector b) { return _mm_or_si128(a, b); }
PIXHIT_KERNEL_INLINE Vector both(Vector a, Vector b) { return _mm_and_si128(a, b); }
PIXHIT_KERNEL_INLINE Vector without(Vector a, Vector b) { return _mm_andnot_si128(b, a); }
PIXHIT_KERNEL_INLINE Vector differ(Vector a, Vector b) { return _mm_xor_si128(a, b); }
PIXHIT_KERNEL_INLINE Shift shift_down_by(int bits) { return _mm_cvtsi32_si128(bits); }
PIXHIT_KERNEL_INLINE Shift shift_up_by(int bits) { return _mm_cvtsi32_si128(bits); }
PIXHIT_KERNEL_INLINE Vector shift_down(Vector v, Shift by) { return _mm_srl_epi32(v, by); }
PIXHIT_KERNEL_INLINE Vector shift_up(Vector v, Shift by) { return _mm_sll_epi32(v, by); }
PIXHIT_KERNEL_INLINE Word lane_signs(Vector v) { return static_cast<Word>(_mm_movemask_ps(_mm_castsi128_ps(v))); }
PIXHIT_KERNEL_INLINE Word used_lanes(Vector v) { return lane_signs(_mm_cmpeq_epi32(v, splat(0))) ^ 0xFU; }
PIXHIT_KERNEL_INLINE bool any_bit(Vector v) { return used_lanes(v) != 0; }
PIXHIT_KERNEL_INLINE bool every_bit(Vector v) { return lane_signs(_mm_cmpeq_epi32(v, splat(all_bits))) == 0xFU; }

PIXHIT_KERNEL_INLINE Vector add_counts(Vector counts, Vector v) {
    v = _mm_sub_epi8(v, both(_mm_srli_epi32(v, 1), splat(0x55555555U)));
    v = _mm_add_epi8(both(v, splat(0x33333333U)), both(_mm_srli_epi32(v, 2), splat(0x33333333U)));
    return _mm_add_epi8(counts, both(_mm_add_epi8(v, _mm_srli_epi32(v, 4)), splat(0x0F0F0F0FU)));
}

PIXHIT_KERNEL_INLINE Vector add_to_total(Vector total, Vector counts) {
    return _mm_add_epi32(total, _mm_sad_epu8(counts, splat(0)));
}

PIXHIT_KERNEL_INLINE Word sum_total(Vector total) {
    return static_cast<Word>(_mm_cvtsi128_si32(_mm_add_epi32(total, _mm_unpackhi_epi64(total, total))));
}

PIXHIT_KERNEL_INLINE Vector load_bytes(const std::uint8_t* from) { return load(from); }
PIXHIT_KERNEL_INLINE Word lanes_above(Vector v, int limit) {
    return lane_signs(_mm_cmpgt_epi32(v, _mm_set1_epi32(limit)));
}

// Each group uses those before it.
#include <pixhit/simd/body/pack_word.inl>
#include <pixhit/simd/body/window.inl>

#include <pixhit/simd/body/scan.inl>

#include <pixhit/simd/body/blocks.inl>

#include <pixhit/simd/body/overlap.inl>
#include <pixhit/simd/body/spread.inl>
#include <pixhit/simd/body/write.inl>

#include <pixhit/simd/body/table.inl>

} // namespace pixhit::detail::sse2

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
#endif
