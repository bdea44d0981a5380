#pragma once

#include <pixhit/core/list.hpp>
#include <pixhit/mask/bitmask.hpp>

namespace pixhit {

/// A mask at evenly spaced angles, worked out once, so that a turning sprite costs a look-up.
class RotationSet {
public:
    /// Turns `shape` about its pivot to `count` angles (1 to 3,600), starting at 0. Each result is trimmed.
    RotationSet(const Bitmask& shape, int count) {
        detail::require_range("RotationSet", "count", count, 1, 3600);
        masks_.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) {
            const std::int64_t angle = detail::full_turn * i / count;
            masks_.push_back(shape.rotated(static_cast<float>(angle) * 0x1p-16F).trimmed());
        }
    }

    /// How many angles there are.
    int size() const noexcept { return static_cast<int>(masks_.size()); }
    /// The index of the angle nearest to `degrees`, clockwise. Halfway rounds up. NaN is misuse.
    int index_of(float degrees) const {
        return static_cast<int>((detail::angle_of("RotationSet", degrees) * size() + detail::full_turn / 2) /
                                detail::full_turn) %
               size();
    }
    /// The mask for `index` x 360 / size() degrees. Any index is valid: it wraps round.
    const Bitmask& operator[](int index) const {
        return masks_[static_cast<std::size_t>((index % size() + size()) % size())];
    }
    /// The mask nearest to `degrees`, clockwise. It lives as long as the set.
    const Bitmask& nearest(float degrees) const { return (*this)[index_of(degrees)]; }

private:
    detail::List<Bitmask> masks_;
};

} // namespace pixhit
