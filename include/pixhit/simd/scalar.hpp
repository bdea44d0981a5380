#pragma once
// The portable kernel. Its primitives are the reference for those of the other instruction sets.

#include <pixhit/simd/kernels.hpp>

#define PIXHIT_KERNEL inline
#define PIXHIT_KERNEL_INLINE PIXHIT_INLINE
namespace pixhit::detail::scalar {

inline constexpr const char* kernel_name = "scalar";
inline constexpr std::size_t kernel_number = 0;
inline constexpr int lanes = 1;
using Vector = Word;
using Shift = int; // 0 to 32

PIXHIT_KERNEL_INLINE Vector load(const Word* from) { return *from; }
PIXHIT_KERNEL_INLINE void store(Word* to, Vector v) { *to = v; }
PIXHIT_KERNEL_INLINE Vector splat(Word word) { return word; }
PIXHIT_KERNEL_INLINE Vector either(Vector a, Vector b) { return a | b; }
PIXHIT_KERNEL_INLINE Vector both(Vector a, Vector b) { return a & b; }
PIXHIT_KERNEL_INLINE Vector without(Vector a, Vector b) { return a & ~b; }
PIXHIT_KERNEL_INLINE Vector differ(Vector a, Vector b) { return a ^ b; }
PIXHIT_KERNEL_INLINE Shift shift_down_by(int bits) { return bits; }
PIXHIT_KERNEL_INLINE Shift shift_up_by(int bits) { return bits; }
PIXHIT_KERNEL_INLINE Vector shift_down(Vector v, Shift by) { return static_cast<Word>(std::uint64_t{v} >> by); }
PIXHIT_KERNEL_INLINE Vector shift_up(Vector v, Shift by) { return static_cast<Word>(std::uint64_t{v} << by); }
PIXHIT_KERNEL_INLINE bool any_bit(Vector v) { return v != 0; }
PIXHIT_KERNEL_INLINE bool every_bit(Vector v) { return v == all_bits; }
PIXHIT_KERNEL_INLINE Word used_lanes(Vector v) { return v != 0 ? 1U : 0U; }
// add_counts() takes one tile at most, so that it may count in bytes; a total takes any mask.
PIXHIT_KERNEL_INLINE Vector add_counts(Vector counts, Vector v) { return counts + static_cast<Word>(count_bits(v)); }
PIXHIT_KERNEL_INLINE Vector add_to_total(Vector total, Vector counts) { return total + counts; }
PIXHIT_KERNEL_INLINE Word sum_total(Vector total) { return total; }

PIXHIT_KERNEL_INLINE Word pack_word(const std::uint8_t* pixels, int channel, int threshold) {
    Word word = 0;
    PIXHIT_UNROLL
    for (int x = 0; x < 32; ++x) word |= static_cast<Word>(pixels[4 * x + channel] > threshold) << x;
    return word;
}

// Each group uses those before it.
#include <pixhit/simd/body/window.inl>

#include <pixhit/simd/body/scan.inl>

#include <pixhit/simd/body/blocks.inl>

#include <pixhit/simd/body/overlap.inl>
#include <pixhit/simd/body/spread.inl>
#include <pixhit/simd/body/write.inl>

#include <pixhit/simd/body/table.inl>

} // namespace pixhit::detail::scalar

#undef PIXHIT_KERNEL
#undef PIXHIT_KERNEL_INLINE
