#!/usr/bin/env bash
# Installs what a job needs, builds it and runs it.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

usage() {
    cat >&2 <<'END'
usage: ./run.sh quickstart [LEVEL.png SPRITE.png [OUT.png]]
       ./run.sh play sandbox|platformer|artillery|bullets|rts|quest [LEVEL]
       ./run.sh web
       ./run.sh web-test [PYTEST_OPTIONS]
       ./run.sh test [ART_FOLDER]
       ./run.sh bench [ART_FOLDER] [OPTIONS]
       ./run.sh growth [OPTIONS]
       ./run.sh compile-time
       ./run.sh platforms
       ./run.sh fuzz [SECONDS]
       ./run.sh install DEBIAN_PACKAGE...
END
    exit 2
}

# Installs the missing Debian packages. Without apt it names them and lets CMake find what is there.
install() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. This job needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build PRESET TARGET [CMAKE_OPTION...]
build() {
    local version
    version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p' || true)
    if [ "$(printf '3.25\n%s\n' "${version:-0}" | sort -V | head -n 1)" != 3.25 ]; then
        echo "Install CMake 3.25 or later (found: ${version:-none}), Ninja and a C++20 compiler." >&2
        exit 1
    fi
    cmake -S "$root" --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
    cmake --build "$root/build/$1" --target "$2" >&2
}

art_folder() {
    [ -d "$1/sprites" ] && [ -d "$1/terrains" ] || { echo "$1: not a folder with sprites/ and terrains/" >&2; exit 1; }
    (cd "$1" && pwd)
}

tools=(g++ cmake ninja-build libstb-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev)
export NODE_PATH=/usr/share/nodejs # Debian keeps the modules that Emscripten needs there
job=${1:-}
[ $# -eq 0 ] || shift
case $job in
quickstart)
    install "${tools[@]}"
    build examples quickstart
    exec "$root/build/examples/bin/quickstart" "$@"
    ;;
play)
    case ${1:-} in sandbox | platformer | artillery | bullets | rts | quest) ;; *) usage ;; esac
    install "${tools[@]}" libsdl2-dev
    build examples "$1"
    exec "$root/build/examples/bin/$1" "${@:2}"
    ;;
web)
    install cmake ninja-build emscripten nodejs doxygen dpkg-dev libstb-dev nlohmann-json3-dev
    "$root/examples/web/fetch_sources.sh" "$root/build/web/sources"
    emcmake cmake -S "$root/examples/web" -B "$root/build/web" -G Ninja "-DPIXHIT_WERROR=${PIXHIT_WERROR:-OFF}" >/dev/null
    cmake --build "$root/build/web" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" >&2
    echo "Serve it with: python3 -m http.server --bind 127.0.0.1 -d $root/build/web/site"
    ;;
web-test)
    "$root/run.sh" web
    install chromium chromium-driver python3-selenium python3-pytest python3-pil
    exec /usr/bin/python3 -m pytest -p no:cacheprovider "$root/tests/web" "$@"
    ;;
test)
    [ $# -eq 0 ] || PIXHIT_ART=$(art_folder "$1")
    export PIXHIT_ART
    install "${tools[@]}" catch2 libsdl2-dev
    build tests all "-DPIXHIT_WERROR=${PIXHIT_WERROR:-OFF}"
    cd "$root" && exec ctest --preset tests -j "$(getconf _NPROCESSORS_ONLN)"
    ;;
bench)
    if [ $# -gt 0 ] && [[ $1 != -* ]]; then PIXHIT_ART=$(art_folder "$1") && shift; fi
    export PIXHIT_ART
    install "${tools[@]}" libbenchmark-dev python3-pygame libpython3-dev chipmunk-dev libtcod-dev
    build bench pixhit_bench
    exec "$root/build/bench/bin/pixhit_bench" "$@"
    ;;
growth)
    install "${tools[@]}" libbenchmark-dev
    build bench pixhit_growth
    exec "$root/build/bench/bin/pixhit_growth" "$@"
    ;;
compile-time)
    install g++
    exec "$root/bench/compile_time.sh"
    ;;
platforms)
    install g++ g++-i686-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 emscripten nodejs
    "$root/tests/packaging/plugins.sh" windows
    "$root/tests/packaging/browser.sh"
    "$root/tests/simd/wasm.sh"
    exec "$root/tests/determinism/check.sh" x86-32 windows windows-O0 wasm wasm-simd
    ;;
fuzz)
    install clang libclang-rt-dev
    exec "$root/tests/fuzz/run.sh" "${1:-600}"
    ;;
install) install "$@" ;;
*) usage ;;
esac
