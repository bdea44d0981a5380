#pragma once

#include <pixhit/core/detail/list.hpp>
#include <pixhit/mask/bitmask.hpp>

namespace pixhit {

/// A mask at evenly spaced angles, worked out once, so that a turning sprite costs a look-up.
/// A look-up in a set that was moved from is misuse.
class RotationSet {
public:
    /// Turns `shape` about its pivot to `count` angles (1 to 3,600), starting at 0. Each result is trimmed.
    /// A set past limits::rotation_pixels is misuse; a 1024x1024 shape at 360 angles is well within it.
    RotationSet(const Bitmask& shape, int count);

    /// How many angles there are.
    int size() const noexcept { return static_cast<int>(masks_.size()); }
    /// The index of the angle nearest to `degrees`, clockwise. Halfway rounds up. NaN is misuse.
    int index_of(float degrees) const;
    /// The mask for `index` x 360 / size() degrees. Any index is valid: it wraps round.
    const Bitmask& operator[](int index) const PIXHIT_LIFETIMEBOUND;
    /// The mask nearest to `degrees`, clockwise. It lives as long as the set.
    const Bitmask& nearest(float degrees) const PIXHIT_LIFETIMEBOUND { return (*this)[index_of(degrees)]; }
    /// Every pixel that a turn covers, with the same pivot: the shape at every angle between the two, however few masks
    /// the set has, and on to the nearest mask at either end. As in World::turn(), the angles are not wrapped, and may
    /// differ by up to 3,600 degrees and 32,767 pixels at the rim.
    Bitmask swept(float from_degrees, float to_degrees) const;

private:
    void require_masks() const;

    detail::List<Bitmask> masks_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/rotation_set.ipp>
#endif
