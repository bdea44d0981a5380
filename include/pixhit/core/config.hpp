#pragma once
/// \file
/// Version and build switches. Define a switch the same way in every file of a program.
///
/// - `PIXHIT_COMPILED`: the headers only declare, and one file includes `<pixhit/implementation.hpp>`.
/// - `PIXHIT_NO_SIMD`: use only the scalar kernel and include no intrinsics header.
/// - `PIXHIT_ASSERTIONS`: check the library's own preconditions, and abort if one fails.
/// - `PIXHIT_ASSERT(condition)`: the same checks, through a macro of yours.
/// - `PIXHIT_FAIL(message)`: called on misuse, with a `const char*`, when exceptions are off. It must not return.

/// The first part of the version.
#define PIXHIT_VERSION_MAJOR 0
/// The second part of the version.
#define PIXHIT_VERSION_MINOR 2
/// The third part of the version.
#define PIXHIT_VERSION_PATCH 0
/// The version as one number, for `#if`: 1.2.3 is 10203.
#define PIXHIT_VERSION (PIXHIT_VERSION_MAJOR * 10000 + PIXHIT_VERSION_MINOR * 100 + PIXHIT_VERSION_PATCH)

/// \cond
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define PIXHIT_EXCEPTIONS 1
#else
#define PIXHIT_EXCEPTIONS 0
#endif

#if defined(__clang__)
#define PIXHIT_LIFETIMEBOUND [[clang::lifetimebound]]
#elif defined(_MSC_VER) && _MSC_VER >= 1937
#define PIXHIT_LIFETIMEBOUND [[msvc::lifetimebound]]
#else
#define PIXHIT_LIFETIMEBOUND
#endif

// Marks the definition of something that a public header declares.
#ifdef PIXHIT_COMPILED
#define PIXHIT_API
#else
#define PIXHIT_API inline
#endif

#if defined(PIXHIT_ASSERTIONS) && !defined(PIXHIT_ASSERT)
#include <cstdio>
#include <cstdlib>
#define PIXHIT_ASSERT(condition)                                                                                       \
    ((condition)                                                                                                       \
         ? void()                                                                                                      \
         : (std::fprintf(stderr, "%s:%d: pixhit expected %s\n", __FILE__, __LINE__, #condition), std::abort()))
#endif
#ifndef PIXHIT_ASSERT
#define PIXHIT_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif

// <cmath> is slow to compile, and only sqrt and fmod are needed.
#if defined(__GNUC__) || defined(__clang__)
#define PIXHIT_MATH(function) __builtin_##function
#else
#include <cmath>
#define PIXHIT_MATH(function) std::function
#endif

#if defined(__GNUC__) || defined(__clang__)
#define PIXHIT_INLINE __attribute__((always_inline)) inline
// Without `hot`, GCC takes what follows many early returns for cold, and optimises it for size.
#define PIXHIT_FLATTEN __attribute__((flatten, hot))
#define PIXHIT_NOINLINE __attribute__((noinline))
#define PIXHIT_COLD __attribute__((cold, noinline))
#define PIXHIT_PURE __attribute__((pure))
#define PIXHIT_PREFETCH(address) __builtin_prefetch(address)
#define PIXHIT_TARGET(features) __attribute__((target(features)))
#define PIXHIT_UNROLL _Pragma("GCC unroll 8")
#else
#define PIXHIT_INLINE __forceinline
#define PIXHIT_FLATTEN
#define PIXHIT_NOINLINE __declspec(noinline)
#define PIXHIT_COLD __declspec(noinline)
#define PIXHIT_PREFETCH(address) static_cast<void>(address)
#define PIXHIT_PURE
#define PIXHIT_TARGET(features)
#define PIXHIT_UNROLL
#endif

#if !defined(PIXHIT_NO_SIMD) && !defined(_M_ARM64EC) &&                                                                \
    (defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86))
#define PIXHIT_HAS_SSE2 1
#else
#define PIXHIT_HAS_SSE2 0
#endif

// Before version 19, clang-cl declares the AVX2 intrinsics only under /arch:AVX2.
#if PIXHIT_HAS_SSE2 && !(defined(_MSC_VER) && defined(__clang__) && __clang_major__ < 19 && !defined(__AVX2__))
#define PIXHIT_HAS_AVX2 1
#else
#define PIXHIT_HAS_AVX2 0
#endif

#if !defined(PIXHIT_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64)) && !defined(__AARCH64EB__)
#define PIXHIT_HAS_NEON 1
#else
#define PIXHIT_HAS_NEON 0
#endif

#if !defined(PIXHIT_NO_SIMD) && defined(__wasm_simd128__)
#define PIXHIT_HAS_WASM 1
#else
#define PIXHIT_HAS_WASM 0
#endif
/// \endcond
