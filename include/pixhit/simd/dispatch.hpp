#pragma once
/// \file
/// The kernel is chosen at run time, because games ship without `-march`.

#include <pixhit/simd/kernels.hpp>

#include <atomic>
#include <string_view>

namespace pixhit {

/// The kernel in use: "scalar", "sse2", "avx2", "neon" or "wasm". It is the fastest that this CPU runs, unless set.
std::string_view active_kernel();

/// Switches kernel for the whole program; a DLL with its own copy of pixhit has its own choice. All kernels give the
/// same results. Returns false, and changes nothing, if this CPU or build lacks it.
bool set_kernel(std::string_view name);

namespace detail {

// Null until the first use. Relaxed order is enough: the tables are constants.
inline constinit std::atomic<const Kernels*> chosen_kernels{nullptr};

const Kernels& choose_kernels();

inline const Kernels& kernels() {
    const Kernels* chosen = chosen_kernels.load(std::memory_order_relaxed);
    return chosen ? *chosen : choose_kernels();
}

// See ExtraKernels.
PIXHIT_PURE std::int64_t run_overlap_area(const Plane& a, const Plane& b, int dx, int dy);
std::size_t run_overlaps_each(const Plane& a, const Plane& b, Point shift, const Vec2i* positions, std::size_t count,
                              std::uint8_t* hits);
void run_blend(Plane& target, const Plane& source, int dx, int dy, Blend how);
std::int64_t run_count(const Plane& plane);
void run_pack_channel(const std::uint8_t* pixels, std::ptrdiff_t row_step, int channel, int threshold, Plane& out);
Vec2i run_surface_normal(const Word* blocked, int shift, Vec2i step);
void run_transpose_tile(Word* rows);

} // namespace detail
} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/simd/dispatch.ipp>
#endif
