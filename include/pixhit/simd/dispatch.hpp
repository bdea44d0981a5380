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

} // namespace detail
} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/simd/dispatch.ipp>
#endif
