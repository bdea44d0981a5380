#!/usr/bin/env bash
# Builds the determinism scenes in each named way, and runs them.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
out=$root/build/determinism
mkdir -p "$out"

if [ $# -gt 1 ]; then
    printf '%s\n' "$@" | xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 "${BASH_SOURCE[0]}"
    exit
fi

program=$out/$1
runner=()
case $1 in
gcc-O0) compiler=(g++ -O0) ;;
gcc-O2) compiler=(g++ -O2) ;;
clang-O0) compiler=(clang++ -O0) ;;
clang-O2) compiler=(clang++ -O2) ;;
fast-math) compiler=(g++ -O2 -ffast-math -march=native) ;;
no-exceptions) compiler=(clang++ -O1 -fno-exceptions -fno-rtti -DPIXHIT_NO_SIMD) ;;
aarch64) compiler=(aarch64-linux-gnu-g++ -O2 -static) runner=(qemu-aarch64) ;;
x86-32) compiler=(i686-linux-gnu-g++ -O2 -static) runner=(qemu-i386 -cpu max) ;;
windows | windows-O0)
    compiler=(x86_64-w64-mingw32-g++-posix "$([ "$1" = windows ] && echo -O2 || echo -O0)" -static)
    program+=.exe runner=(env "WINEPREFIX=$out/wine-$1" WINEDEBUG=-all wine)
    ;;
wasm | wasm-simd)
    # One file, because Debian's Emscripten would load a second with fetch(), which Node refuses for local paths.
    compiler=(em++ -O2 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH) program+=.js runner=(node)
    [ "$1" = wasm ] || compiler+=(-msimd128)
    export NODE_PATH=/usr/share/nodejs
    ;;
*) echo "$1 is not a known way to build" >&2 && exit 2 ;;
esac

"${compiler[@]}" -std=c++20 -Wall -Wextra -Wconversion -Werror -I"$root/include" -I"$root/tests" \
    "$root/tests/determinism/scenes.cpp" -o "$program"
report=$("${runner[@]}" "$program") || { echo "$1: $report" >&2; exit 1; }
echo "$1: $report"
