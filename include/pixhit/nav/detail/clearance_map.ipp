#pragma once

#include <pixhit/mask/detail/resample.hpp>
#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/nav/detail/nearest_open.hpp>
#include <pixhit/resolve/clearance.hpp>
#include <pixhit/resolve/detail/obstacles.hpp>
#include <pixhit/resolve/detail/steps.hpp>
#include <pixhit/resolve/detail/way_out.hpp>

namespace pixhit {

PIXHIT_API ClearanceMap::ClearanceMap(const Bitmask& shape, Placed solid)
    : shape_(shape), has_field_(false), solid_extent_(detail::stamp_of(solid).extent()) {
    const detail::Box bounds = detail::stamp_of(shape).bounds();
    const bool can_touch = !bounds.empty() && !solid_extent_.empty();
    build(solid, (can_touch ? detail::offsets_toward(bounds, solid_extent_) : detail::Box{}).grown(1));
}

PIXHIT_API ClearanceMap::ClearanceMap(const Bitmask& shape, Placed solid, Rect field) : shape_(shape) {
    using namespace detail;
    if (field.w < 0 || field.h < 0) fail("ClearanceMap", "the field's ", size_problem(field.w, field.h));
    const Box inside = widen(field), box = shape.any() ? stamp_of(shape).bounds() : box_at({});
    build(solid,
          {inside.left - box.left, inside.top - box.top, inside.right - box.right + 1, inside.bottom - box.bottom + 1});
}

PIXHIT_API void ClearanceMap::swap(ClearanceMap& other) noexcept {
    std::swap(shape_, other.shape_);
    std::swap(has_field_, other.has_field_);
    std::swap(area_, other.area_);
    std::swap(solid_extent_, other.solid_extent_);
    std::swap(rows_, other.rows_);
    std::swap(columns_, other.columns_);
}

PIXHIT_API void ClearanceMap::build(Placed solid, const detail::Box& positions) {
    using namespace detail;
    const Box stored = positions & int_range;
    if (stored.empty()) return;
    require_size("ClearanceMap", stored.width(), stored.height());
    if (stored.width() * stored.height() > limits::positions)
        fail<std::length_error>("ClearanceMap", stored.width(), "x", stored.height(), " is above the limit of ",
                                limits::positions, " positions; pass a smaller field");
    area_ = narrow(stored);
    rows_ = BitRows(area_.w, area_.h);
    columns_ = BitRows(area_.h, area_.w);
    refresh(solid, stored);
}

PIXHIT_API void ClearanceMap::refresh(Placed solid, const detail::Box& positions) {
    using namespace detail;
    const Point corner{area_.x, area_.y};
    const Box all = box_at({}, area_.w, area_.h), part = positions.moved(Point{} - corner) & all;
    if (part.empty()) return;
    const Box tiles = Box{part.left & ~31, part.top & ~31, (part.right + 31) & ~31, (part.bottom + 31) & ~31} & all;
    const Bitmask fitting = clearance(shape_, solid, narrow(tiles.moved(corner)));
    for_each_tile(tiles, [&](Point tile_corner) {
        const Vec2i at = narrow(tile_corner);
        Tile tile = fitting.tile(narrow(tile_corner - tiles.corner()));
        const Word* const words = tile.rows.data();
        for (int i = 0; i < lesser(32, area_.h - at.y); ++i) rows_.store(at.x, at.y + i, words[i]);
        if (tile.any() && (~tile).any()) run_transpose_tile(tile.rows.data());
        for (int i = 0; i < lesser(32, area_.w - at.x); ++i) columns_.store(at.y, at.x + i, words[i]);
    });
}

PIXHIT_API void ClearanceMap::update(Placed solid, Rect changed) {
    using namespace detail;
    if (!has_field_ && stamp_of(solid).extent() != solid_extent_) {
        *this = ClearanceMap(shape_, solid);
        return;
    }
    if (!changed.empty()) refresh(solid, offsets_toward(stamp_of(shape_).bounds(), widen(changed)));
}

PIXHIT_API Vec2i ClearanceMap::slide(Vec2i from, Vec2i motion) const {
    using namespace detail;
    for (const int part : {motion.x, motion.y})
        require_range("ClearanceMap::slide", "motion", part, -limits::move, limits::move);
    for (Steps steps(widen(motion)); !steps.done(); steps.advance()) {
        const Point next = widen(from) + steps.way();
        if (int_range.contains(next) && fits(narrow(next))) from = narrow(next);
    }
    return from;
}

PIXHIT_API std::optional<Vec2i> ClearanceMap::nearest_fit(Vec2i position, int max_distance) const {
    using namespace detail;
    require_distance("ClearanceMap::nearest_fit", max_distance);
    // Without a field the rim of the area is open, so nothing outside is nearer.
    return fits(position) ? position : nearest_open(*this, position, max_distance);
}

} // namespace pixhit
