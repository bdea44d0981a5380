#!/usr/bin/env bash
# Runs the kernel tests on WebAssembly SIMD under Node, and then times that kernel against the scalar one.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
mkdir -p "$root/build/wasm" && cd "$root/build/wasm"
export NODE_PATH=/usr/share/nodejs
flags=(-std=c++20 -O2 -msimd128 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -I"$root/include" -I"$root/tests")

printf '#include "%s"\n' "$root"/tests/simd/*_test.cpp >kernels.cpp
ln -sf /usr/include/stb/stb_image.h . # alone, since the host's other headers must stay out of sight
printf '#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n' | em++ -O1 -I. -c -x c++ - -o stb.o
em++ "${flags[@]}" -I. stb.o -fexceptions -DPIXHIT_BARE_RUNNER kernels.cpp -o kernels.js
node kernels.js
em++ "${flags[@]}" "$root/bench/wasm/main.cpp" -o ratio.js
node ratio.js
