#pragma once

#include <pixhit/mask/detail/resample.hpp>
#include <pixhit/mask/detail/swing.hpp>
#include <pixhit/mask/rotation_set.hpp>

namespace pixhit {

PIXHIT_API RotationSet::RotationSet(const Bitmask& shape, int count) {
    detail::require_range("RotationSet", "count", count, 1, 3600);
    const auto degrees = [&](int i) { return static_cast<float>(detail::angle_of_mask(i, count)) * 0x1p-16F; };
    // Time and memory follow the boxes, which for a slanted bar are far larger than the bar.
    std::int64_t pixels = 0;
    for (int i = 0; i < count; ++i) {
        const detail::Box box =
            detail::Similarity("RotationSet", degrees(i), 1, 1).image_of(detail::plane_of(shape).extent());
        pixels += box.width() * box.height();
    }
    if (pixels > limits::rotation_pixels) {
        detail::fail<std::length_error>("RotationSet", "a ", shape.width(), "x", shape.height(), " shape at ", count,
                                        " angles takes ", pixels, " pixels, above the limit of ",
                                        limits::rotation_pixels, "; use fewer angles or a smaller shape");
    }
    masks_.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) masks_.push_back(shape.rotated(degrees(i)).trimmed());
}

PIXHIT_API int RotationSet::index_of(float degrees) const {
    require_masks();
    return static_cast<int>(detail::nearest_of(size(), detail::angle_of("RotationSet", degrees))) % size();
}

PIXHIT_API const Bitmask& RotationSet::operator[](int index) const PIXHIT_LIFETIMEBOUND {
    require_masks();
    return masks_[static_cast<std::size_t>((index % size() + size()) % size())];
}

PIXHIT_API Bitmask RotationSet::swept(float from_degrees, float to_degrees) const {
    const char* const call = "RotationSet::swept";
    return detail::swept_pixels(call, {(*this)[0], size(), detail::turn_angles(call, from_degrees, to_degrees)});
}

PIXHIT_API void RotationSet::require_masks() const {
    if (masks_.empty())
        detail::fail<std::logic_error>("RotationSet", "this set was moved from; assign to it before you use it");
}

} // namespace pixhit
