#pragma once

#include <pixhit/simd/kernels.hpp>

#if PIXHIT_HAS_WASM
#include <wasm_simd128.h>

#define PIXHIT_KERNEL inline
#define PIXHIT_KERNEL_INLINE PIXHIT_INLINE

namespace pixhit::detail::wasm {

inline constexpr const char* kernel_name = "wasm";
inline constexpr std::size_t kernel_number = 3;
inline constexpr int lanes = 4;
using Vector = v128_t;

// The instructions take their count modulo 32, and a shift by 32 must give 0.
struct Shift {
    std::uint32_t bits;
    Vector kept;
};

PIXHIT_KERNEL_INLINE Vector load(const void* from) { return wasm_v128_load(from); }
PIXHIT_KERNEL_INLINE void store(void* to, Vector v) { wasm_v128_store(to, v); }
PIXHIT_KERNEL_INLINE Vector splat(Word word) { return wasm_u32x4_splat(word); }
PIXHIT_KERNEL_INLINE Vector either(Vector a, Vector b) { return wasm_v128_or(a, b); }
PIXHIT_KERNEL_INLINE Vector both(Vector a, Vector b) { return wasm_v128_and(a, b); }
PIXHIT_KERNEL_INLINE Vector without(Vector a, Vector b) { return wasm_v128_andnot(a, b); }
PIXHIT_KERNEL_INLINE Vector differ(Vector a, Vector b) { return wasm_v128_xor(a, b); }
PIXHIT_KERNEL_INLINE Shift shift_down_by(int bits) {
    return {static_cast<std::uint32_t>(bits), splat(bits < 32 ? all_bits : 0)};
}
PIXHIT_KERNEL_INLINE Shift shift_up_by(int bits) { return shift_down_by(bits); }
PIXHIT_KERNEL_INLINE Vector shift_down(Vector v, Shift by) { return both(wasm_u32x4_shr(v, by.bits), by.kept); }
PIXHIT_KERNEL_INLINE Vector shift_up(Vector v, Shift by) { return both(wasm_i32x4_shl(v, by.bits), by.kept); }
PIXHIT_KERNEL_INLINE bool any_bit(Vector v) { return wasm_v128_any_true(v); }
PIXHIT_KERNEL_INLINE bool every_bit(Vector v) { return !any_bit(wasm_v128_not(v)); }
PIXHIT_KERNEL_INLINE Word used_lanes(Vector v) { return wasm_i32x4_bitmask(wasm_i32x4_ne(v, splat(0))); }
PIXHIT_KERNEL_INLINE Vector add_counts(Vector counts, Vector v) { return wasm_i8x16_add(counts, wasm_i8x16_popcnt(v)); }

PIXHIT_KERNEL_INLINE Vector add_to_total(Vector total, Vector counts) {
    return wasm_i32x4_add(total, wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(counts)));
}

PIXHIT_KERNEL_INLINE Word sum_total(Vector total) {
    Word parts[lanes];
    store(parts, total);
    return parts[0] + parts[1] + parts[2] + parts[3];
}

PIXHIT_KERNEL_INLINE Vector load_bytes(const std::uint8_t* from) { return load(from); }
PIXHIT_KERNEL_INLINE Word lanes_above(Vector v, int limit) {
    return used_lanes(wasm_i32x4_gt(v, wasm_i32x4_splat(limit)));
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

} // namespace pixhit::detail::wasm

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
#endif
