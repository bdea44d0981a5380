#pragma once
// The order in which a motion is spent.

#include <pixhit/core/config.hpp>
#include <pixhit/core/detail/box.hpp>

namespace pixhit::detail {

// A straight run of single steps.
struct Leg {
    Vec2i way;
    int length;
};

// Calls step(way, more) for each pixel of `pixels`, with x and y interleaved along the segment and x first on ties.
// `more` is false once the other axis has none left. It ends early if step() returns false.
template <class Step>
void for_each_step(Vec2i pixels, Step step) {
    const int across = magnitude(pixels.x), vertical = magnitude(pixels.y);
    const int sideways = pixels.x < 0 ? -1 : 1, upright = pixels.y < 0 ? -1 : 1;
    for (int x = across, y = vertical, lead = vertical - across; (x | y) != 0;) {
        const bool along_x = lead <= 0;
        if (!step(along_x ? Point{sideways, 0} : Point{0, upright}, (along_x ? y : x) != 0)) return;
        (along_x ? x : y) -= 1;
        lead += along_x ? 2 * vertical : -2 * across;
    }
}

} // namespace pixhit::detail
