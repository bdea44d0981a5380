#!/usr/bin/env bash
# Runs the kernel tests on WebAssembly SIMD under Node, and then times that kernel against the scalar one.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
mkdir -p "$root/build/wasm" && cd "$root/build/wasm"
export NODE_PATH=/usr/share/nodejs
flags=(-std=c++20 -O2 -msimd128 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -I"$root/include" -I"$root/tests")

printf '#include "%s"\n' "$root"/tests/simd/*_test.cpp >kernels.cpp
em++ "${flags[@]}" -fexceptions -DPIXHIT_BARE_RUNNER kernels.cpp -o kernels.js
node kernels.js
em++ "${flags[@]}" "$root/bench/wasm/main.cpp" -o ratio.js
node ratio.js
