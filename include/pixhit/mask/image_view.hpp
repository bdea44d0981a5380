#pragma once

#include <pixhit/core/geometry.hpp>
#include <pixhit/core/limits.hpp>

#include <cstddef>
#include <cstdint>

namespace pixhit {

/// The order of a pixel's bytes in memory.
enum class PixelFormat {
    rgba,  ///< Four bytes.
    bgra,  ///< Four bytes.
    argb,  ///< Four bytes.
    rgb,   ///< Three bytes; opaque.
    grey,  ///< One byte; opaque.
    alpha, ///< One byte of alpha; the colour is black.
};

/// Eight bits a channel, not premultiplied.
struct Color {
    std::uint8_t r = 0;   ///< Red.
    std::uint8_t g = 0;   ///< Green.
    std::uint8_t b = 0;   ///< Blue.
    std::uint8_t a = 255; ///< Opacity.

    /// Compares all four channels.
    friend constexpr bool operator==(Color, Color) = default;
};

/// Borrows the pixels of an image. Calls that take one refuse a null pointer, a short stride or a bad size.
struct ImageView {
    const std::uint8_t* pixels = nullptr;   ///< The first byte of the top row.
    int width = 0;                          ///< In pixels.
    int height = 0;                         ///< In pixels.
    std::ptrdiff_t stride = 0;              ///< Bytes to the row below: 0 if tight, negative if stored bottom-up.
    PixelFormat format = PixelFormat::rgba; ///< The order of a pixel's bytes.

    /// 4, 3 or 1.
    constexpr int bytes_per_pixel() const {
        return format <= PixelFormat::argb ? 4 : format == PixelFormat::rgb ? 3 : 1;
    }
    /// Bytes to the row below, with a stride of 0 worked out.
    constexpr std::ptrdiff_t row_step() const {
        return stride != 0 ? stride : std::ptrdiff_t{width} * bytes_per_pixel();
    }
    /// The colour of a pixel, which must be inside.
    Color at(Vec2i pixel) const;
    /// A part of the image, with no copy. A rectangle that is not wholly inside is misuse.
    ImageView sub(Rect area) const;
};

namespace detail {

void require_image(const char* call, const ImageView& image);

inline const std::uint8_t* pixel_address(const ImageView& image, int x, int y) {
    return image.pixels + y * image.row_step() + std::ptrdiff_t{x} * image.bytes_per_pixel();
}

inline Color read_color(const std::uint8_t* p, PixelFormat format) {
    switch (format) {
    case PixelFormat::rgba: return {p[0], p[1], p[2], p[3]};
    case PixelFormat::bgra: return {p[2], p[1], p[0], p[3]};
    case PixelFormat::argb: return {p[1], p[2], p[3], p[0]};
    case PixelFormat::rgb: return {p[0], p[1], p[2], 255};
    case PixelFormat::grey: return {p[0], p[0], p[0], 255};
    case PixelFormat::alpha: break;
    }
    return {0, 0, 0, p[0]};
}

} // namespace detail

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/image_view.ipp>
#endif
