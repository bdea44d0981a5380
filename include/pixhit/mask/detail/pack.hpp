#pragma once
// From image pixels to bits.

#include <pixhit/mask/detail/bits.hpp>
#include <pixhit/mask/image_view.hpp>

#include <concepts>

namespace pixhit::detail {

// Packs pixels from `left` to the end of row `y`.
template <class IsSolid>
void pack_row_by(const ImageView& image, int left, int y, Plane& plane, IsSolid& is_solid) {
    const int step = image.bytes_per_pixel();
    for (int x = left; x < image.width; x += 32) {
        const std::uint8_t* pixel = pixel_address(image, x, y);
        Word word = 0;
        for (int bit = 0, end = lesser(32, image.width - x); bit < end; ++bit, pixel += step) {
            word |= (is_solid(read_color(pixel, image.format), Vec2i{x + bit, y}) ? 1U : 0U) << bit;
        }
        plane.column(x >> 5)[y] = word;
    }
}

template <class IsSolid>
Bits pack_by(const char* call, const ImageView& image, IsSolid is_solid) {
    require_image(call, image);
    return Bits::build(call, image.width, image.height, [&](Plane& plane) {
        for (int y = 0; y < image.height; ++y) pack_row_by(image, 0, y, plane, is_solid);
    });
}

template <class IsSolid>
Bits pack_predicate(const ImageView& image, IsSolid& is_solid) {
    return pack_by("Bitmask::from_predicate", image, [&](Color color, [[maybe_unused]] Vec2i pixel) -> bool {
        if constexpr (std::invocable<IsSolid&, Color>) {
            return is_solid(color);
        } else {
            return is_solid(color, pixel);
        }
    });
}

// Visible pixels that are within `tolerance` of `wanted` in red, green and blue, or those that are not.
inline Bits pack_color(const char* call, const ImageView& image, Color wanted, int tolerance, bool matching) {
    require_range(call, "tolerance", tolerance, 0, 255);
    return pack_by(call, image, [=](Color c, Vec2i /*pixel*/) {
        const int difference =
            greater(magnitude(c.r - wanted.r), greater(magnitude(c.g - wanted.g), magnitude(c.b - wanted.b)));
        return c.a > 127 && (difference <= tolerance) == matching;
    });
}

inline Bits pack_alpha(const char* call, const ImageView& image, std::uint8_t threshold) {
    require_image(call, image);
    const auto is_solid = [threshold](Color color, Vec2i /*pixel*/) { return color.a > threshold; };
    const int whole_words = image.bytes_per_pixel() == 4 ? image.width / 32 : 0;
    const int channel = image.format == PixelFormat::argb ? 0 : 3;
    return Bits::build(call, image.width, image.height, [&](Plane& plane) {
        if (whole_words > 0) run_pack_channel(image.pixels, image.row_step(), channel, threshold, plane);
        for (int y = 0; y < image.height; ++y) pack_row_by(image, 32 * whole_words, y, plane, is_solid);
    });
}

} // namespace pixhit::detail
