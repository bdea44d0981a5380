#!/usr/bin/env bash
# What a file that uses pixhit costs to compile at -O2, against one that only includes the usual standard headers.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

plain=$(printf '#include <%s>\n' algorithm optional span string vector unordered_map stdexcept)
game='#include <pixhit/pixhit.hpp>
using namespace pixhit;
std::size_t frame(World& world, BodyId hero, const Bitmask& ball) {
    const MoveResult moved = world.move(hero, {2.5, 4});
    if (auto hit = world.raycast(moved.position, {900, 300})) world.terrain().carve(ball.at(hit->pixel));
    return overlaps(ball, world.placed(hero)) + world.overlaps(ball) + world.overlapping_pairs().size();
}'
grid='#include <pixhit/grid/occupancy_grid.hpp>
#include <pixhit/resolve/cross_mask.hpp>
using namespace pixhit;
int frame(OccupancyGrid<>& grid, const Bitmask& level, Vec2i to) {
    grid.place(1, Rect{9, 9, 24, 24});
    return grid.move(1, to).blocker + grid.owner_at(to) + CrossMask().contact(to, level).bottom;
}'

# least_milliseconds RUNS SOURCE [FLAG...]
least_milliseconds() {
    for _ in $(seq "$1"); do
        local start=$(date +%s%N)
        "${CXX:-g++}" -std=c++20 -O2 -I"$root/include" "${@:3}" -x c++ -c - -o /dev/null <<<"$2"
        echo $((($(date +%s%N) - start) / 1000000))
    done | sort -n | sed -n 1p
}

base=$(least_milliseconds 7 "$plain")
report() { awk -v name="$1" -v ms="$2" -v base="$base" 'BEGIN { printf "%s: %.2f s, %.1fx\n", name, ms / 1000, ms / base }'; }
report "Standard headers" "$base"
report "Compiled once" "$(least_milliseconds 7 "$game" -DPIXHIT_COMPILED)"
report "Header-only, the grid and the cross mask" "$(least_milliseconds 3 "$grid")"
report "Header-only" "$(least_milliseconds 2 "$game")"
