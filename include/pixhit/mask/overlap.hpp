#pragma once

#include <pixhit/core/motion.hpp>
#include <pixhit/mask/bitmask.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace pixhit {
namespace detail {

// Both are pure, which lets the compiler keep a mask's fields in registers across a caller's loop.
PIXHIT_PURE PIXHIT_COLD inline std::int64_t shared_pixels_far_out(Placed a, Placed b) noexcept {
    const Stamp first = stamp_of(a), second = stamp_of(b);
    std::int64_t total = 0;
    for_each_tile(first.hull() & second.hull() & int_range,
                  [&](Point corner) { total += (first.tile(corner) & second.tile(corner)).count(); });
    return total;
}

template <auto Kernel>
PIXHIT_PURE PIXHIT_NOINLINE std::int64_t run_kernel(const Plane& a, const Plane& b, int dx, int dy) {

    return (chosen_kernels.load(std::memory_order_relaxed)->*Kernel)(a, b, dx, dy);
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
    return run_kernel<Kernel>(first, second, offset.x, offset.y);
}

} // namespace detail

/// True if the two share a set pixel.
PIXHIT_INLINE bool overlaps(Placed a, Placed b) { return detail::compare<&detail::Kernels::overlaps>(a, b) != 0; }

/// How many set pixels the two share.
PIXHIT_INLINE std::int64_t overlap_area(Placed a, Placed b) {
    return detail::compare<&detail::Kernels::overlap_area>(a, b);
}

/// overlaps() for one shape at many positions, which saves the cost of a call on each. It sets `hits[i]` to 1 or 0, and
/// returns how many are 1. Spans of different sizes are misuse.
inline std::size_t overlaps_each(const Bitmask& shape, std::span<const Vec2i> positions, Placed solid,
                                 std::span<std::uint8_t> hits) {
    if (hits.size() != positions.size())
        detail::fail("overlaps_each", "there are ", positions.size(), " positions but room for ", hits.size(),
                     " hits; pass as many of each");
    const detail::Existing existing(detail::stamp_of(solid));
    const detail::Stamp& stamp = existing.stamp();
    return detail::kernels().overlaps_each(detail::plane_of(shape), *stamp.plane,
                                           stamp.corner + detail::widen(shape.pivot()), positions.data(),
                                           positions.size(), hits.data());
}

/// The first shared pixel in reading order: the top row, and in it the leftmost.
inline std::optional<Vec2i> overlap_point(Placed a, Placed b) {
    const auto pixel = detail::first_shared_pixel(detail::Existing(detail::stamp_of(a)).stamp(), detail::stamp_of(b));
    if (!pixel) return std::nullopt;
    return detail::narrow(*pixel);
}

/// All shared pixels. If there are none, the patch is 0x0 at (0, 0).
inline Patch overlap_mask(Placed a, Placed b) {
    const detail::Stamp first = detail::stamp_of(a), second = detail::stamp_of(b);
    const detail::Box area = first.hull() & second.hull() & detail::int_range;
    if (area.empty() || !detail::touches(first, second)) return {};
    const detail::Point in_first = area.corner() - first.corner, in_second = area.corner() - second.corner;
    const auto shared = detail::Bits::from_words("overlap_mask", area.width(), area.height(), [&](int x, int y) {
        return first.plane->word_at(in_first.x + x, in_first.y + y) &
               second.plane->word_at(in_second.x + x, in_second.y + y);
    });
    return detail::patch_of("overlap_mask", {&shared.plane(), area.corner()});
}

} // namespace pixhit
