#pragma once

#include <pixhit/resolve/cross_mask.hpp>
#include <pixhit/resolve/detail/way_out.hpp>

namespace pixhit {

PIXHIT_API CrossMask::CrossMask(int width, int height, int arm) : arm_(arm) {
    detail::require_size("CrossMask", width, height);
    if (arm < 1 || arm > (detail::lesser(width, height) - 1) / 2) {
        detail::fail("CrossMask", "arm ", arm, " does not fit a ", width, "x", height,
                     " cross; it must be at least 1 and less than half of each side");
    }
    mask_ = detail::mask_of(detail::Bits::from_words("CrossMask", width, height, [&](int x, int y) {
        return y < arm || y >= height - arm ? detail::bits_between(arm - x, width - arm - x) : detail::all_bits;
    }));
}

PIXHIT_API CrossContact CrossMask::contact(Vec2i top_left, Placed solid) const {
    return contact(top_left, solid, detail::clamped(2 * arm_, 16, limits::distance));
}

PIXHIT_API CrossContact CrossMask::contact(Vec2i top_left, Placed solid, int max_distance) const {
    detail::require_distance("CrossMask::contact", max_distance);
    const detail::OneObstacle obstacle(solid);
    const detail::Stamp cross = detail::stamp_of(mask_.at(top_left));
    if (!detail::is_blocked(cross, obstacle)) return {.push = Vec2i{}};

    CrossContact found = depths(obstacle.stamp().moved(detail::Point{} - cross.corner));
    const Vec2i push{found.left - found.right, found.top - found.bottom};
    const bool frees = !found.ambiguous && !detail::is_blocked(cross.moved(detail::widen(push)), obstacle);
    found.push = frees ? push : detail::shortest_way_out(cross, obstacle, max_distance);
    return found;
}

PIXHIT_FLATTEN PIXHIT_API CrossContact CrossMask::depths(const detail::Stamp& solid) const {
    using detail::bits_between, detail::greater, detail::Word;
    const int width = mask_.width(), height = mask_.height();
    CrossContact contact;
    detail::for_each_tile(detail::plane_of(mask_).extent() & solid.hull(), [&](detail::Point corner) {
        const auto [x, y] = detail::narrow(corner);
        Tile tile = solid.tile(corner);
        const Word middle_rows = bits_between(arm_ - y, height - arm_ - y);
        const Word middle_columns = bits_between(arm_ - x, width - arm_ - x);
        const Word *const above_end = detail::ones_for(height - arm_ - y), *const above_start =
                                                                               detail::ones_for(arm_ - y);
        Word columns = 0;
        for (std::size_t row = 0; row < 32; ++row) {
            columns |= tile.rows[row] & above_end[row] & ~above_start[row];
            tile.rows[row] &= middle_columns;
        }
        const Word rows = detail::kernels().used_rows(tile.rows.data());

        contact.top = greater(contact.top, depth_from_start(rows, y));
        contact.bottom = greater(contact.bottom, depth_from_end(rows, height - y));
        contact.left = greater(contact.left, depth_from_start(columns, x));
        contact.right = greater(contact.right, depth_from_end(columns, width - x));
        if ((rows & middle_rows) != 0) contact.ambiguous = true;
    });
    if ((contact.top > 0 && contact.bottom > 0) || (contact.left > 0 && contact.right > 0)) contact.ambiguous = true;
    return contact;
}

PIXHIT_API int CrossMask::depth_from_start(detail::Word hits, int start) const {
    hits &= detail::low_bits(arm_ - start);
    return hits == 0 ? 0 : start + 32 - std::countl_zero(hits);
}

PIXHIT_API int CrossMask::depth_from_end(detail::Word hits, int end) const {
    hits &= detail::bits_between(end - arm_, end);
    return hits == 0 ? 0 : end - std::countr_zero(hits);
}

} // namespace pixhit
