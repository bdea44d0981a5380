#pragma once
// Geometric shapes, drawn row by row in integers.

#include <pixhit/core/integer_math.hpp>
#include <pixhit/mask/bits.hpp>

namespace pixhit::detail {

inline Bits raster_box(const char* call, int width, int height) {
    return Bits::from_words(call, width, height, [](int /*x*/, int /*y*/) { return all_bits; });
}

// In half pixels from the centre, a pixel is inside if (u / width)^2 + (v / height)^2 <= 1.
inline Bits raster_ellipse(const char* call, int width, int height) {
    return Bits::build(call, width, height, [](Plane& plane) {
        const std::int64_t w = plane.width, h = plane.height;
        for (std::int64_t y = 0; y < h; ++y) {
            const std::int64_t v = 2 * y + 1 - h;
            const auto reach =
                static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(w * w * (h * h - v * v) / (h * h))));
            const std::int64_t left = (w - reach) / 2;
            set_run(plane, y, left, w - left);
        }
    });
}

} // namespace pixhit::detail
