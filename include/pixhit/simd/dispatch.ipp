#pragma once

#include <pixhit/simd/avx2.hpp>
#include <pixhit/simd/dispatch.hpp>
#include <pixhit/simd/neon.hpp>
#include <pixhit/simd/scalar.hpp>
#include <pixhit/simd/sse2.hpp>
#include <pixhit/simd/wasm.hpp>

#include <array>

#if PIXHIT_HAS_SSE2 && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace pixhit {
namespace detail {

#if PIXHIT_HAS_SSE2 && defined(_MSC_VER)
inline bool cpu_has_sse2() { return true; }
PIXHIT_TARGET("xsave") inline bool cpu_has_avx2() {
    int info[4] = {};
    __cpuid(info, 0);
    if (info[0] < 7) return false;
    __cpuid(info, 1);
    constexpr int popcnt_osxsave_avx = 1 << 23 | 1 << 27 | 1 << 28;
    if ((info[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx || (_xgetbv(0) & 6) != 6) return false;
    __cpuidex(info, 7, 0);
    constexpr int bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    return (info[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
}
#elif PIXHIT_HAS_SSE2
inline bool cpu_has_sse2() {
    __builtin_cpu_init(); // a mask may be built before the runtime's own initialiser has run
    return __builtin_cpu_supports("sse2");
}
inline bool cpu_has_avx2() {
    return cpu_has_sse2() && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

// Null where this CPU or build lacks one.
inline std::array<const Kernels*, 4> usable_kernels() {
    std::array<const Kernels*, 4> usable{&scalar::table};
#if PIXHIT_HAS_SSE2
    if (cpu_has_sse2()) usable[1] = &sse2::table;
#endif
#if PIXHIT_HAS_AVX2
    if (cpu_has_avx2()) usable[2] = &avx2::table;
#endif
#if PIXHIT_HAS_NEON
    usable[3] = &neon::table;
#elif PIXHIT_HAS_WASM
    usable[3] = &wasm::table;
#endif
    return usable;
}

// It does not name the scalar kernel where every CPU has a better one, so header-only files need not compile that.
inline const Kernels& fastest_kernels() {
#if PIXHIT_HAS_AVX2
    if (cpu_has_avx2()) return avx2::table;
#endif
#if PIXHIT_HAS_NEON
    return neon::table;
#elif PIXHIT_HAS_WASM
    return wasm::table;
#elif PIXHIT_HAS_SSE2 && (defined(__SSE2__) || defined(_M_X64))
    return sse2::table;
#elif PIXHIT_HAS_SSE2
    return cpu_has_sse2() ? sse2::table : scalar::table;
#else
    return scalar::table;
#endif
}

PIXHIT_COLD PIXHIT_API const Kernels& choose_kernels() {
    const Kernels* const best = &fastest_kernels();
    const Kernels* chosen = nullptr;
    return chosen_kernels.compare_exchange_strong(chosen, best, std::memory_order_relaxed) ? *best : *chosen;
}

template <auto Entry>
auto extra_kernel() {
    static constexpr auto all = [] {
        std::array<decltype(+(ExtraKernels{}.*Entry)), 4> entries{};
#if PIXHIT_HAS_SSE2
        entries[sse2::kernel_number] = sse2::extras.*Entry;
#endif
#if PIXHIT_HAS_AVX2
        entries[avx2::kernel_number] = avx2::extras.*Entry;
#endif
#if PIXHIT_HAS_NEON
        entries[neon::kernel_number] = neon::extras.*Entry;
#elif PIXHIT_HAS_WASM
        entries[wasm::kernel_number] = wasm::extras.*Entry;
#endif
        return entries;
    }();
    const Kernels& chosen = kernels();
    return chosen.extras ? chosen.extras->*Entry : all[chosen.number];
}

PIXHIT_NOINLINE PIXHIT_API std::int64_t run_overlap_area(const Plane& a, const Plane& b, int dx, int dy) {
    return extra_kernel<&ExtraKernels::overlap_area>()(a, b, dx, dy);
}
PIXHIT_API std::size_t run_overlaps_each(const Plane& a, const Plane& b, Point shift, const Vec2i* positions,
                                         std::size_t count, std::uint8_t* hits) {
    return extra_kernel<&ExtraKernels::overlaps_each>()(a, b, shift, positions, count, hits);
}
PIXHIT_API void run_blend(Plane& target, const Plane& source, int dx, int dy, Blend how) {
    return extra_kernel<&ExtraKernels::blend>()(target, source, dx, dy, how);
}
PIXHIT_API std::int64_t run_count(const Plane& plane) { return extra_kernel<&ExtraKernels::count>()(plane); }
PIXHIT_API void run_pack_channel(const std::uint8_t* pixels, std::ptrdiff_t row_step, int channel, int threshold,
                                 Plane& out) {
    return extra_kernel<&ExtraKernels::pack_channel>()(pixels, row_step, channel, threshold, out);
}
PIXHIT_API Vec2i run_surface_normal(const Word* blocked, int shift, Vec2i step) {
    return extra_kernel<&ExtraKernels::surface_normal>()(blocked, shift, step);
}
PIXHIT_API void run_transpose_tile(Word* rows) { extra_kernel<&ExtraKernels::transpose_tile>()(rows); }

} // namespace detail

PIXHIT_API std::string_view active_kernel() { return detail::kernels().name; }

PIXHIT_API bool set_kernel(std::string_view name) {
    for (const detail::Kernels* usable : detail::usable_kernels()) {
        if (usable && name == usable->name) {
            detail::chosen_kernels.store(usable, std::memory_order_relaxed);
            return true;
        }
    }
    return false;
}

} // namespace pixhit
