#pragma once

#include <pixhit/core/detail/box.hpp>
#include <pixhit/mask/image_view.hpp>

namespace pixhit {

PIXHIT_API void detail::require_image(const char* call, const ImageView& image) {
    require_size(call, image.width, image.height);
    require_range(call, "format", static_cast<int>(image.format), 0, static_cast<int>(PixelFormat::alpha));
    if (image.width == 0 || image.height == 0) return;
    if (!image.pixels) fail(call, "the pixel pointer is null; check that the image was loaded");
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{image.width} * image.bytes_per_pixel();
    if (image.row_step() < row_bytes && image.row_step() > -row_bytes) {
        fail(call, "stride ", image.stride, " is shorter than a row of ", row_bytes, " bytes; give it in bytes");
    }
}

PIXHIT_API Color ImageView::at(Vec2i pixel) const {
    detail::require_image("ImageView::at", *this);
    if (!Rect{0, 0, width, height}.contains(pixel)) {
        detail::fail<std::out_of_range>("ImageView::at", "(", pixel.x, ", ", pixel.y, ") is outside the ", width, "x",
                                        height, " image");
    }
    return detail::read_color(detail::pixel_address(*this, pixel.x, pixel.y), format);
}

PIXHIT_API ImageView ImageView::sub(Rect area) const {
    detail::require_image("ImageView::sub", *this);
    if (area.w < 0 || area.h < 0 || !detail::Box{0, 0, width, height}.contains(detail::widen(area))) {
        detail::fail<std::out_of_range>("ImageView::sub", "the ", area.w, "x", area.h, " rectangle at (", area.x, ", ",
                                        area.y, ") is not inside the ", width, "x", height, " image");
    }
    return {area.empty() ? pixels : detail::pixel_address(*this, area.x, area.y), area.w, area.h, row_step(), format};
}

} // namespace pixhit
