#!/usr/bin/env bash
# Under Emscripten's default flags at -O0, every call fits the 64 KB stack, and the message of a misuse is shown.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export NODE_PATH=/usr/share/nodejs

printf '%s\n' '#include "support/every_call.hpp"' 'int main() { make_every_call(); std::puts("all ran"); pixhit::Bitmask(-1, 1); }' |
    em++ -std=c++20 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=65536 -sSTACK_OVERFLOW_CHECK=2 -I"$root/include" \
        -I"$root/tests" -x c++ - -o "$work/game.js"
node "$work/game.js" >"$work/log" 2>&1 || true
grep -q '^all ran' "$work/log" && grep -q '^pixhit::Bitmask: size -1x1' "$work/log" || { cut -c 1-200 "$work/log"; exit 1; }
echo "the default stack is enough, and misuse is shown"
