name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The versions of clang-format and clang-tidy decide what passes.
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined # the thread sanitizer runs with address randomisation off
    timeout-minutes: 90
    steps:
      # Without git, the checkout would be a plain archive.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  tests:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: macOS, Apple Clang
            os: macos-15
            install: brew install catch2 nlohmann-json pugixml sdl2 zstd
          - name: Windows, MSVC
            os: windows-2022
            install: vcpkg install --triplet x64-windows catch2 nlohmann-json pugixml sdl2 zlib zstd
            options: -DCMAKE_TOOLCHAIN_FILE=C:/vcpkg/scripts/buildsystems/vcpkg.cmake
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: nothings/stb
          path: build/stb
      - run: ${{ matrix.install }}
      - run: >-
          cmake -B build/ci -DCMAKE_BUILD_TYPE=Release -DPIXHIT_BUILD_TESTS=ON -DPIXHIT_BUILD_EXAMPLES=ON
          -DPIXHIT_STB_DIR="$GITHUB_WORKSPACE/build/stb" ${{ matrix.options }}
      - run: cmake --build build/ci --config Release --parallel 3
      - run: ctest --test-dir build/ci --build-config Release --parallel 3 --output-on-failure --no-tests=error

  conan:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    steps:
      - uses: actions/checkout@v4
      - run: pipx install "conan==2.*"
      - run: conan profile detect
      - run: conan create . -s compiler.cppstd=20
