#pragma once

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/mask/rotation_set.hpp>

namespace pixhit {

PIXHIT_API RotationSet::RotationSet(const Bitmask& shape, int count) {
    detail::require_range("RotationSet", "count", count, 1, 3600);
    masks_.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const std::int64_t angle = detail::full_turn * i / count;
        masks_.push_back(shape.rotated(static_cast<float>(angle) * 0x1p-16F).trimmed());
    }
}

PIXHIT_API int RotationSet::index_of(float degrees) const {
    require_masks();
    return static_cast<int>((detail::angle_of("RotationSet", degrees) * size() + detail::full_turn / 2) /
                            detail::full_turn) %
           size();
}

PIXHIT_API const Bitmask& RotationSet::operator[](int index) const {
    require_masks();
    return masks_[static_cast<std::size_t>((index % size() + size()) % size())];
}

PIXHIT_API void RotationSet::require_masks() const {
    if (masks_.empty())
        detail::fail<std::logic_error>("RotationSet", "this set was moved from; assign to it before you use it");
}

} // namespace pixhit
