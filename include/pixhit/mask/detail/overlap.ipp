#pragma once

#include <pixhit/mask/overlap.hpp>

namespace pixhit {

PIXHIT_API std::size_t overlaps_each(const Bitmask& shape, std::span<const Vec2i> positions, Placed solid,
                                     std::span<std::uint8_t> hits) {
    if (hits.size() != positions.size())
        detail::fail("overlaps_each", "there are ", positions.size(), " positions but room for ", hits.size(),
                     " hits; pass as many of each");
    const detail::Existing existing(detail::stamp_of(solid));
    const detail::Stamp& stamp = existing.stamp();
    return detail::run_overlaps_each(detail::plane_of(shape), *stamp.plane, stamp.corner + detail::widen(shape.pivot()),
                                     positions.data(), positions.size(), hits.data());
}

PIXHIT_API std::optional<Vec2i> overlap_point(Placed a, Placed b) {
    const auto pixel = detail::first_shared_pixel(detail::Existing(detail::stamp_of(a)).stamp(), detail::stamp_of(b));
    if (!pixel) return std::nullopt;
    return detail::narrow(*pixel);
}

PIXHIT_API Patch overlap_mask(Placed a, Placed b) {
    const detail::Stamp first = detail::stamp_of(a), second = detail::stamp_of(b);
    const detail::Box area = first.hull() & second.hull() & detail::int_range;
    if (area.empty() || !detail::touches(first, second)) return {};
    const detail::Point in_first = area.corner() - first.corner, in_second = area.corner() - second.corner;
    const auto shared = detail::Bits::from_words("overlap_mask", area.width(), area.height(), [&](int x, int y) {
        return first.plane->word_at(in_first.x + x, in_first.y + y) &
               second.plane->word_at(in_second.x + x, in_second.y + y);
    });
    const detail::Stamp all{&shared.plane(), area.corner()};
    const detail::Box bounds = all.bounds();
    if (bounds.empty()) return {};
    return {detail::mask_of(detail::cut_out("overlap_mask", all, bounds)), detail::narrow(bounds.corner())};
}

} // namespace pixhit
