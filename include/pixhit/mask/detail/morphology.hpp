#pragma once
// Growing and shrinking, as ORs of shifted copies.

#include <pixhit/core/detail/integer_math.hpp>
#include <pixhit/mask/brush.hpp>
#include <pixhit/mask/detail/stamp.hpp>

namespace pixhit::detail {

inline Bits complement(const char* call, const Stamp& source, const Box& area) {
    const Point start = area.corner() - source.corner;
    return Bits::from_words(call, area.width(), area.height(),
                            [&](int x, int y) { return ~source.plane->word_at(start.x + x, start.y + y); });
}

// Blends `source`, grown by `radius`, into `target`. Rows of the brush go from narrowest to widest, so one copy of the
// source is widened step by step.
inline void blend_grown(const char* call, Bits& target, const Stamp& source, int radius, Brush brush, Blend how) {
    const Box area = Box{0, source.extent().top, target.plane().width, source.extent().bottom};
    Bits widened = cut_out(call, source, area);
    std::int64_t reach = 0;
    for (std::int64_t y = radius; y >= 0; --y) {
        const auto wanted = brush == Brush::square
                                ? radius
                                : static_cast<std::int64_t>(
                                      square_root(static_cast<std::uint64_t>(std::int64_t{radius} * radius - y * y)));
        while (reach < wanted) {
            const std::int64_t by = lesser(reach + 1, wanted - reach);
            const Bits narrower = widened;
            for (const std::int64_t x : {-by, by}) blend(widened, {&narrower.plane(), {x, 0}}, Blend::draw);
            reach += by;
        }
        for (const std::int64_t shift : {-y, y}) blend(target, {&widened.plane(), {0, area.top + shift}}, how);
    }
}

inline Bits grow(const Plane& from, int radius, Brush brush) {
    const char* const call = "Bitmask::grown";
    require_range(call, "radius", radius, 0, limits::distance);
    Bits grown(call, from.width + 2 * radius, from.height + 2 * radius);
    blend_grown(call, grown, {&from, {radius, radius}}, radius, brush, Blend::draw);
    grown.measure();
    return grown;
}

// Erases what is near a clear pixel, after the rim that is near the outside.
inline Bits shrink(const Plane& from, int radius, Brush brush) {
    const char* const call = "Bitmask::shrunk";
    require_range(call, "radius", radius, 0, limits::distance);
    const Box core = from.extent().grown(-radius);
    Bits shrunk = Bits::from_words(call, from.width, from.height, [&](int x, int y) {
        return y >= core.top && y < core.bottom ? from.column(x >> 5)[y] & bits_between(core.left - x, core.right - x)
                                                : 0;
    });
    if (core.empty()) return shrunk;
    const Bits clear = complement(call, {&from, {}}, from.extent());
    blend_grown(call, shrunk, {&clear.plane(), {}}, radius, brush, Blend::erase);
    shrunk.measure();
    return shrunk;
}

} // namespace pixhit::detail
