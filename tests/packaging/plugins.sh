#!/usr/bin/env bash
# Masks, grids and worlds pass between modules that each have their own pixhit. `windows` runs a DLL under Wine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

if [ "${1:-}" = windows ]; then
    compiler=(x86_64-w64-mingw32-g++-posix -static) runner=(env "WINEPREFIX=$root/build/wine" WINEDEBUG=-all wine)
else
    compiler=(g++ -fPIC -fvisibility=hidden -fno-gnu-unique) runner=()
fi
compiler+=(-std=c++20 -Wall -Wextra -Werror -I"$root/include")
mkdir -p "$root/build"
"${compiler[@]}" -shared "$root/tests/packaging/plugin/plugin.cpp" -o plugin.dll
"${compiler[@]}" "$root/tests/packaging/plugin/host.cpp" -o host.exe
[ "$("${runner[@]}" ./host.exe ./plugin.dll | tr -d '\r')" = "-4 0 1" ]
echo "objects pass between modules${1:+ on $1}"
