#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <cstdint>
#include <optional>

namespace pixhit {
namespace detail {

// Out of line, so that the common case carries no clean-up code.
PIXHIT_COLD inline std::int64_t shared_pixels_at_range_end(Placed a, Placed b) {
    return shared_pixels(Existing(stamp_of(a)).stamp(), stamp_of(b));
}

} // namespace detail

/// True if the two share a set pixel.
PIXHIT_INLINE bool overlaps(Placed a, Placed b) {
    const detail::Stamp first = detail::stamp_of(a);
    if (!detail::Existing::is_whole(first)) return detail::shared_pixels_at_range_end(a, b) != 0;
    return detail::touches(first, detail::stamp_of(b));
}

/// How many set pixels the two share.
PIXHIT_INLINE std::int64_t overlap_area(Placed a, Placed b) {
    const detail::Stamp first = detail::stamp_of(a);
    if (!detail::Existing::is_whole(first)) return detail::shared_pixels_at_range_end(a, b);
    return detail::shared_pixels(first, detail::stamp_of(b));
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
