#!/usr/bin/env bash
# Builds and runs a small game outside the source tree, once for each way of getting pixhit.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/tests/packaging/game" "$work/game"
cd "$work"

check() { [ "$("$2")" = "0 -2 scalar" ] && echo "$1 works"; }

# with_cmake NAME HOW FROM [CMAKE_OPTION...]
with_cmake() {
    "${cmake:-cmake}" -S game -B "build-$1" -G Ninja -DHOW="$2" -DFROM="$3" "${@:4}" >/dev/null
    "${cmake:-cmake}" --build "build-$1" >/dev/null
    # It built its own two files and nothing of ours, and looked for none of our test dependencies.
    [ "$(find "build-$1" -name '*.o' | wc -l)" -eq 2 ]
    if grep -qE 'Catch2_DIR|SDL2_DIR|PIXHIT_STB_DIR' "build-$1/CMakeCache.txt"; then return 1; fi
    check "$1" "build-$1/game"
    "${cmake:-cmake}" --build "build-$1" --target compiled_game >/dev/null
    check "$1, compiled once," "build-$1/compiled_game"
}

by_hand() {
    printf '%s\n' game/*.cpp | xargs -P 2 -n 1 "${CXX:-g++}" -std=c++20 -c "${@:2}"
    "${CXX:-g++}" main.o second.o -o "$1.bin"
    check "$1" "./$1.bin"
}

cmake -S "$root" -B configured >/dev/null
cmake --install configured --prefix installed >/dev/null
mv installed moved
if grep -q 'CMAKE_SIZEOF_VOID_P" STREQUAL "[48]' moved/share/cmake/pixhit/pixhitConfigVersion.cmake && ! grep -q 'if("TRUE")' moved/share/cmake/pixhit/pixhitConfigVersion.cmake; then
    echo "the version file depends on the architecture" && exit 1
fi
with_cmake find_package find_package "$work/moved"
by_hand pkg-config $(PKG_CONFIG_PATH=moved/share/pkgconfig pkg-config --cflags pixhit)
# PIXHIT_OLD_CMAKE may name the oldest CMake that we support.
cmake=${PIXHIT_OLD_CMAKE:-} with_cmake add_subdirectory add_subdirectory "$root" -DPIXHIT_INSTALL=OFF
cmake --install build-add_subdirectory --prefix shipped >/dev/null
[ "$(find shipped -type f)" = shipped/bin/game ]
cmake -S game -B relative -DHOW=add_subdirectory -DFROM="$root" -DCMAKE_INSTALL_PREFIX:STRING=out/here >/dev/null
grep -q 'pcfiledir}/../../include' relative/pixhit/pixhit.pc

cmake --build configured --target package_source >/dev/null
mkdir archive && tar -xzf configured/pixhit-*.tar.gz -C archive --strip-components=1
[ ! -e archive/build ]
[ ! -e archive/.git ]

git -C archive init -q -b main
git -C archive add -A
git -C archive -c user.name=test -c user.email=test@example.invalid commit -qm "Import the archive"
with_cmake FetchContent FetchContent "file://$work/archive"
git -c core.autocrlf=true clone -q archive crlf
if grep -q $'\r' crlf/run.sh crlf/.ci/run; then echo "scripts must keep LF" && exit 1; fi

cmake -DOUTPUT=single/pixhit/pixhit.hpp -P "$root/cmake/single_header.cmake"
diff <(sed -n 's,^// ---- ,,p' single/pixhit/pixhit.hpp | sort) <(cd "$root/include" && find pixhit -type f | sort)
by_hand single-header -Isingle
"${CXX:-g++}" -std=c++20 -Isingle -DPIXHIT_COMPILED -DPIXHIT_IMPLEMENTATION -c game/main.cpp
"${CXX:-g++}" -std=c++20 -Isingle -DPIXHIT_COMPILED game/second.cpp main.o -o single-compiled.bin
check "single-header, compiled once," ./single-compiled.bin

# The way that examples/README.md gives for starting a game from an example.
mkdir my_game && cp -r "$root/examples/common" "$root/examples/platformer" my_game/
(
    cd my_game
    "${CXX:-g++}" -std=c++20 -DPIXHIT_COMPILED -I"$root/include" -c "$root/cmake/pixhit.cpp"
    "${CXX:-g++}" -std=c++20 -DPIXHIT_COMPILED -I"$root/include" platformer/main.cpp pixhit.o $(pkg-config --cflags --libs sdl2 stb) -o game
)
printf 'frames 5\nreport\n' >script.txt
my_game/game --headless script.txt | grep -q 'on the floor' && echo "a copied example works"
