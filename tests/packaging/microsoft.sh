#!/usr/bin/env bash
# The branches for MSVC and clang-cl, as nearly as Clang on Linux can try them. It needs MinGW's headers, and a CPU with
# AVX2. It cannot show what Microsoft's compiler or standard library would refuse.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"
compiler=(clang++ -std=c++20 -Wall -Wextra -Wconversion -Wshadow -Werror -DPIXHIT_ASSERTIONS -Iinclude -Itests)

# MSVC: the system's headers are read under the true macros, and ours under MSVC's.
{
    grep -rhE '^#include <[a-z_]+>' include tests/support tests/determinism | sort -u
    echo '#include <immintrin.h>'
    printf '#undef %s\n' __GNUC__ __clang__ __cpp_exceptions __x86_64__ __SSE2__ __AVX2__
    printf '#define %s\n' '_MSC_VER 1940' '_CPPUNWIND 1' '_M_X64 100'
} >"$work/msvc.hpp"
# Clang's own intrin.h needs a long of 32 bits.
cat >"$work/intrin.h" <<'END'
inline void cpuid_of(int info[4], int leaf, int subleaf) {
    asm("cpuid" : "=a"(info[0]), "=b"(info[1]), "=c"(info[2]), "=d"(info[3]) : "a"(leaf), "c"(subleaf));
}
#define __cpuid(info, leaf) cpuid_of(info, leaf, 0)
#define __cpuidex cpuid_of
END
# MSVC allows every intrinsic in every function, and knows msvc::lifetimebound.
"${compiler[@]}" -fms-extensions -march=haswell -Wno-unknown-attributes -I"$work" -include "$work/msvc.hpp" \
    tests/determinism/scenes.cpp -o "$work/scenes"
"$work/scenes" | diff - <(echo "scalar sse2 avx2 gave the recorded hashes")
echo "MSVC's branches give the recorded hashes"

# clang-cl: its true target, with Microsoft's layouts and mangling, on MinGW's standard library.
mingw=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
for cpu in x86-64 haswell; do
    "${compiler[@]}" --target=x86_64-pc-windows-msvc -march=$cpu -fms-compatibility-version=19.40 -fno-ms-compatibility \
        -fgnuc-version=12 -ffreestanding -D_UCRT -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32" \
        -idirafter /usr/x86_64-w64-mingw32/include -c cmake/pixhit.cpp -o "$work/$cpu.obj"
done
echo "clang-cl's branches compile"
