#!/usr/bin/env bash
# Runs the fuzzers side by side for the given number of seconds, under ASan, UBSan and a memory cap.
# Inputs that once found a fault are kept in finds/, and are run first.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

fuzz() {
    local out=$root/build/fuzz/$1 seeds=("$root/tests/data")
    mkdir -p "$out/corpus"
    [ ! -d "$root/tests/fuzz/finds/$1" ] || seeds+=("$root/tests/fuzz/finds/$1")
    clang++ -std=c++20 "${PIXHIT_FUZZ_OPTIMISE:--O1}" -gline-tables-only -Wall -Wextra -Wconversion -Werror -fsanitize=fuzzer,address,undefined \
        -fno-sanitize-recover=all -DPIXHIT_ASSERTIONS -I"$root/include" "$root/tests/fuzz/$1.cpp" "${@:3}" -o "$out/fuzzer"
    "$out/fuzzer" -max_total_time="$2" -max_len=600 -rss_limit_mb=2048 -malloc_limit_mb=512 -timeout=60 -seed=1 \
        -artifact_prefix="$out/" "$out/corpus" "${seeds[@]}" >"$out/log" 2>&1 || { tail -n 60 "$out/log"; return 1; }
    echo "$1: $(tail -n 1 "$out/log")"
}

# With exceptions off, misuse inside a level loader ends the run.
{ fuzz loaders "$1" && fuzz levels "$1" -fno-exceptions -DPIXHIT_NO_SIMD -lstb -lpugixml -lz -lzstd; } &
loaders=$!
fuzz calls "$1" &
wait $! || { wait $loaders; exit 1; }
wait $loaders
