#!/usr/bin/env bash
# The headers keep to the layout, stand alone, and live with other people's macros.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../include"
flags=(-std=c++20 -fsyntax-only -Wall -Wextra -Werror -I. -x c++)

# refuse MESSAGE: fails if its input has any line.
refuse() { if grep .; then echo "$1" && exit 1; fi; }

# in_layers PARENT FOLDER...: of the folders in PARENT, each includes only itself and those before it.
in_layers() {
    local folder allowed=
    for folder in "${@:2}"; do
        allowed+=${allowed:+|}$folder
        { grep -rnE "#include <$1/[a-z]+/" "$1/$folder" | grep -vE "<$1/($allowed)/" || true; } |
            refuse "$1/$folder may include only $allowed"
    done
}
in_layers pixhit core simd mask grid resolve nav world io
in_layers pixhit/world terrain state index mover calls clearance
in_layers pixhit/world/mover space rules apply

mover=pixhit/world/mover
{ grep -rnE "#include <$mover/[a-z_]+\.hpp" $mover/*/ || true; } | refuse "the mover's folders may not include what is above them"
{
    grep -rn '#include <pixhit/' $mover/rules |
        grep -vE "<pixhit/(core/|world/(move|bounce)\.hpp|world/mover/(rules/|space/(window|units|frame)\.hpp))" || true
    grep -rnwE 'Scene|Body|ObstacleSet|Selection|Stamp|Terrain[A-Za-z]*' $mover/rules || true
} | refuse "the rules may see the world only through the Window"
{ grep -rnE '\.(place|reshelve)\(' $mover | grep -vE "^$mover/apply/(move_body|journal)\.hpp" || true; } |
    refuse "only move_body() may move a body, and only the journal put it back"
if grep -rnE 'intrin\.h|arm_neon\.h|wasm_simd128\.h|_mm(256)?_' pixhit --exclude-dir=simd; then echo "intrinsics belong in simd/" && exit 1; fi

jobs=$(getconf _NPROCESSORS_ONLN)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Every header stands alone. The public ones are checked in both modes, and the rest without the definitions, which is quicker.
for header in $(find pixhit -mindepth 3 -name '*.hpp') pixhit/simd/*.hpp; do
    echo "-DPIXHIT_COMPILED -include $header /dev/null"
done | xargs -P "$jobs" -L 1 g++ "${flags[@]}"
for header in $(find pixhit -maxdepth 2 -name '*.hpp' ! -path 'pixhit/simd/*') pixhit/simd/dispatch.hpp; do
    printf '%s\n' "-DPIXHIT_NO_SIMD -include $header /dev/null" "-DPIXHIT_COMPILED -include $header /dev/null"
done | xargs -P "$jobs" -L 1 g++ "${flags[@]}"

# The opt-in headers may come first: none of their internal names hides a public one.
printf '#include <pixhit/%s.hpp>\n' io/tiled io/ldtk resolve/tether io/debug_draw pixhit | g++ "${flags[@]}" -DPIXHIT_NO_SIMD -

# Flags and idioms that other people's programs have.
echo '#include <pixhit/io/stb_image.hpp>' | g++ "${flags[@]}" -DPIXHIT_NO_SIMD -fno-char8_t -
printf '%s\n' '#include <pixhit/pixhit.hpp>' 'void take(auto) {}' 'void use() { take(&pixhit::centroid); take(&pixhit::load_world); }' |
    clang++ "${flags[@]}" -DPIXHIT_NO_SIMD -
{
    echo '#include <pixhit/io/stb_image.hpp>
          #include <pixhit/pixhit.hpp>
          #include <cassert>
          struct Image {}; struct Color {}; // as in raylib
          void game(pixhit::ImageView image, bool jump_pressed, pixhit::Vec2f& velocity) {'
    sed -n '/^```cpp/,/^```$/{/^```\|^#include/!p}' ../README.md | tee "$work/readme"
    echo '}'
    grep '^using' "$work/readme"
    echo 'Image picture; Color tint;'
} | g++ "${flags[@]}" -DPIXHIT_COMPILED -

# Clang warns of each borrow from a temporary. It reads the mark from a call's last declaration, so both modes are tried.
borrows=(
    'Bitmask().at({})' 'Placed(Bitmask())' 'Placed(Terrain().pixels_on(1))' 'RotationSet({}, 1)[0]' 'RotationSet({}, 1).nearest(0)'
    'SoftPush().between({})' 'TerrainClearance(Bitmask()).update(terrain)' 'TerrainClearance(Bitmask()).map()'
    'TerrainClearance(Bitmask()).update(make<World>())'
    'ClearanceMap().shape()' 'make<CrossMask>().mask()' 'Terrain().solid()' 'Terrain().dirty()'
    'make<OccupancyGrid<>>().cells()' 'make<OccupancyGrid<>>().shape(1)'
    'SmallList<int, 2>()[0]' 'SmallList<int, 2>().begin()' 'SmallList<int, 2>().end()'
    'make<Result<Patch>>().error()' 'make<Result<Patch>>().operator->()' 'make<const Result<Patch>>().operator->()'
    'make<const Result<Patch>>().value()' '*make<const Result<Patch>>()'
    'World().terrain()' 'make<const World>().terrain()' 'World().shape({})' 'World().placed({})'
    'World().overlapping_pairs()' 'World().begin_events()' 'World().end_events()'
)
for mode in -DPIXHIT_NO_SIMD -DPIXHIT_COMPILED; do
    {
        echo '#include <pixhit/pixhit.hpp>
              using namespace pixhit; template <class T> T make(); void use(const auto&); void game(const Terrain& terrain) {'
        printf '{ decltype(auto) kept = %s; use(kept); } // expected-warning {{will be destroyed}}\n' "${borrows[@]}"
        echo '}'
    } >"$work/borrows.cpp"
    clang++ "${flags[@]}" -Wno-error -Xclang -verify $mode "$work/borrows.cpp"
done

# A kernel with too many lanes is refused.
sed 's/int lanes = 1;/int lanes = 16;/' pixhit/simd/scalar.hpp | { g++ "${flags[@]}" -w - 2>&1 || true; } | grep 'need 1, 2, 4 or 8 lanes' >/dev/null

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
program=$work/program
printf '%s\n' '#define PIXHIT_FAIL(message) (std::puts(message), std::exit(0))' '#include <pixhit/mask/bitmask.hpp>' \
    'int main() { return pixhit::Bitmask(-1, 1).height(); }' | g++ -std=c++20 -fno-exceptions -DPIXHIT_NO_SIMD -I. -x c++ - -o "$program"
"$program" | grep -q '^pixhit::Bitmask: size -1x1 is negative'

# So does a failed assertion.
printf '%s\n' '#define PIXHIT_ASSERT(condition) ((condition) ? void() : std::exit(7))' '#include <cstdlib>' '#include <pixhit/core/small_list.hpp>' \
    'int main() { return pixhit::SmallList<int, 2>()[0]; }' | g++ -std=c++20 -I. -x c++ - -o "$program"
[ "$("$program" || echo $?)" = 7 ]
printf '%s\n' '#include <pixhit/pixhit.hpp>' 'int main() { pixhit::World world; world.add({pixhit::Bitmask::box(1, 1)});' \
    'world.query_point({}, {}, [&](pixhit::Target found) { world.remove(found.body); }); }' |
    g++ -std=c++20 -DPIXHIT_ASSERTIONS -DPIXHIT_NO_SIMD -I. -x c++ - -o "$program"
{ "$program" 2>&1 || true; } | grep -q visitor_left_the_bodies_alone
echo "the headers keep to the layout, stand alone and survive platform macros"
