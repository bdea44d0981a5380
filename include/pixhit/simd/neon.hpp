#pragma once

#include <pixhit/simd/kernels.hpp>

#if PIXHIT_HAS_NEON
#include <arm_neon.h>

#define PIXHIT_KERNEL inline
#define PIXHIT_KERNEL_INLINE PIXHIT_INLINE

namespace pixhit::detail::neon {

inline constexpr const char* kernel_name = "neon";
inline constexpr std::size_t kernel_number = 3;
inline constexpr int lanes = 4;
using Vector = uint32x4_t;
using Shift = int32x4_t; // negative counts shift down

PIXHIT_KERNEL_INLINE Vector load(const Word* from) { return vld1q_u32(from); }
PIXHIT_KERNEL_INLINE void store(Word* to, Vector v) { vst1q_u32(to, v); }
PIXHIT_KERNEL_INLINE Vector splat(Word word) { return vdupq_n_u32(word); }
PIXHIT_KERNEL_INLINE Vector either(Vector a, Vector b) { return vorrq_u32(a, b); }
PIXHIT_KERNEL_INLINE Vector both(Vector a, Vector b) { return vandq_u32(a, b); }
PIXHIT_KERNEL_INLINE Vector without(Vector a, Vector b) { return vbicq_u32(a, b); }
PIXHIT_KERNEL_INLINE Vector differ(Vector a, Vector b) { return veorq_u32(a, b); }
PIXHIT_KERNEL_INLINE Shift shift_down_by(int bits) { return vdupq_n_s32(-bits); }
PIXHIT_KERNEL_INLINE Shift shift_up_by(int bits) { return vdupq_n_s32(bits); }
PIXHIT_KERNEL_INLINE Vector shift_down(Vector v, Shift by) { return vshlq_u32(v, by); }
PIXHIT_KERNEL_INLINE Vector shift_up(Vector v, Shift by) { return vshlq_u32(v, by); }
PIXHIT_KERNEL_INLINE bool any_bit(Vector v) { return vmaxvq_u32(v) != 0; }
PIXHIT_KERNEL_INLINE bool every_bit(Vector v) { return vminvq_u32(v) == all_bits; }

PIXHIT_KERNEL_INLINE Word used_lanes(Vector v) {
    const Word lane_bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(both(vtstq_u32(v, v), load(lane_bits)));
}

PIXHIT_KERNEL_INLINE Vector add_counts(Vector counts, Vector v) {
    return vreinterpretq_u32_u8(vaddq_u8(vreinterpretq_u8_u32(counts), vcntq_u8(vreinterpretq_u8_u32(v))));
}

PIXHIT_KERNEL_INLINE Vector add_to_total(Vector total, Vector counts) {
    return vpadalq_u16(total, vpaddlq_u8(vreinterpretq_u8_u32(counts)));
}
PIXHIT_KERNEL_INLINE Word sum_total(Vector total) { return vaddvq_u32(total); }

PIXHIT_KERNEL_INLINE Vector load_bytes(const std::uint8_t* from) { return vreinterpretq_u32_u8(vld1q_u8(from)); }
PIXHIT_KERNEL_INLINE Word lanes_above(Vector v, int limit) {
    return used_lanes(vcgtq_u32(v, splat(static_cast<Word>(limit))));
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

} // namespace pixhit::detail::neon

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
#endif
