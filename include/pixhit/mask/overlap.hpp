#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/detail/compare.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace pixhit {

/// True if the two share a set pixel.
PIXHIT_INLINE bool overlaps(Placed a, Placed b) { return detail::compare<detail::run_overlaps>(a, b) != 0; }

/// How many set pixels the two share.
PIXHIT_INLINE std::int64_t overlap_area(Placed a, Placed b) { return detail::compare<detail::run_overlap_area>(a, b); }

/// overlaps() for one shape at many positions, which saves the cost of a call on each. It sets `hits[i]` to 1 or 0, and
/// returns how many are 1. Spans of different sizes are misuse.
std::size_t overlaps_each(const Bitmask& shape, std::span<const Vec2i> positions, Placed solid,
                          std::span<std::uint8_t> hits);

/// The first shared pixel in reading order: the top row, and in it the leftmost.
std::optional<Vec2i> overlap_point(Placed a, Placed b);

/// All shared pixels. If there are none, the patch is 0x0 at (0, 0).
Patch overlap_mask(Placed a, Placed b);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/overlap.ipp>
#endif
