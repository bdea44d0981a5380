#pragma once
// The inline part of overlaps() and overlap_area(). Forcing it inline lets a caller's loop reject boxes with no call.

#include <pixhit/core/motion.hpp>
#include <pixhit/mask/bitmask.hpp>

namespace pixhit::detail {

// Both are pure, which lets the compiler keep a mask's fields in registers across a caller's loop.
PIXHIT_PURE PIXHIT_COLD inline std::int64_t shared_pixels_far_out(Placed a, Placed b) noexcept {
    const Stamp first = stamp_of(a), second = stamp_of(b);
    std::int64_t total = 0;
    for_each_tile(first.hull() & second.hull() & int_range,
                  [&](Point corner) { total += (first.tile(corner) & second.tile(corner)).count(); });
    return total;
}

PIXHIT_PURE PIXHIT_NOINLINE inline std::int64_t run_overlaps(const Plane& a, const Plane& b, int dx, int dy) {
    return kernels().overlaps(a, b, dx, dy);
}

// This is the hottest call of all, so it works in 32 bits. That is exact unless a's position or a pivot is beyond
// about 2^29, which one packed test finds.
template <auto Kernel>
PIXHIT_INLINE std::int64_t compare(Placed a, Placed b) {
    const Plane &first = plane_of(*a.mask), &second = plane_of(*b.mask);
    const Vec2i offset = b.position - b.mask->pivot() - a.position + a.mask->pivot();
    const auto biased = [](Vec2i v) { return bit_cast<std::uint64_t>(v) + 0x2000'0000'2000'0000U; };
    if (((biased(a.position) | biased(a.mask->pivot()) | biased(b.mask->pivot())) & 0xC000'0000'C000'0000U) != 0) {
        return shared_pixels_far_out(a, b);
    }
    const auto meets = [](int d, int side, int other) { return d < side && d > -other; };
    if (!meets(offset.x, first.width, second.width) || !meets(offset.y, first.height, second.height)) return 0;
    return Kernel(first, second, offset.x, offset.y);
}

} // namespace pixhit::detail
