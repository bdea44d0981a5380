#!/usr/bin/env bash
# The headers keep to the layout, stand alone, and live with other people's macros.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../include"
flags=(-std=c++20 -fsyntax-only -Wall -Wextra -Werror -I. -x c++)

allowed=
for folder in core simd mask grid resolve world io; do
    allowed+=${allowed:+|}$folder
    if grep -rn '#include <pixhit/' "pixhit/$folder" | grep -vE "<pixhit/($allowed)/"; then
        echo "$folder/ may include only $allowed" && exit 1
    fi
done
if grep -rnE 'intrin\.h|arm_neon\.h|_mm(256)?_' pixhit --exclude-dir=simd; then echo "intrinsics belong in simd/" && exit 1; fi

# The intrinsics take half the time, so only the folder that has them is compiled with them.
for header in $(find pixhit -name '*.hpp'); do
    [[ $header == pixhit/simd/* ]] && echo "-include $header /dev/null" || echo "-DPIXHIT_NO_SIMD -include $header /dev/null"
done | xargs -P "$(getconf _NPROCESSORS_ONLN)" -L 1 g++ "${flags[@]}"

# Templates are used too, because a macro can break one without being noticed where it is defined.
use='#include <pixhit/pixhit.hpp>
int main() { pixhit::OccupancyGrid<> grid(1, 1); grid.place(1, pixhit::Rect{}); return pixhit::World().query_point({}).empty(); }'
printf '#include <windows.h>\n%s\n' "$use" | x86_64-w64-mingw32-g++-posix "${flags[@]}" -
printf '#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n%s\n' "$use" | g++ "${flags[@]}" -
{
    grep -rhE '^#include <[a-z_]+>' pixhit | sort -u
    for name in near far small None Status Bool Above Below PI EPSILON RED GREEN BLUE WHITE BLACK slots signals emit; do echo "#define $name @"; done
    for name in min max check verify ensure; do echo "#define $name(...) @"; done
    echo "$use"
} | g++ "${flags[@]}" -

# With exceptions off, misuse goes to the program's own macro.
program=$(mktemp)
trap 'rm -f "$program"' EXIT
printf '%s\n' '#define PIXHIT_FAIL(message) (std::puts(message), std::exit(0))' '#include <pixhit/mask/bitmask.hpp>' \
    'int main() { return pixhit::Bitmask(-1, 1).height(); }' | g++ -std=c++20 -fno-exceptions -DPIXHIT_NO_SIMD -I. -x c++ - -o "$program"
"$program" | grep -q '^pixhit::Bitmask: size -1x1 is negative'
echo "the headers keep to the layout, stand alone and survive platform macros"
