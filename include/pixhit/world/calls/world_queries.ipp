#pragma once

#include <pixhit/world/calls/world_data.hpp>
#include <pixhit/world/index/casts.hpp>
#include <pixhit/world/index/nearest.hpp>
#include <pixhit/world/world.hpp>

namespace pixhit {

PIXHIT_API Filter World::filter_of(BodyId id) const {
    data_->scene.require_body("World::filter_of", id);
    return {.layers = blocked_by(id), .ignore = id, .one_way = false, .parts = false};
}

PIXHIT_API std::optional<Target> World::first_at(Vec2i pixel, const Filter& filter) const {
    return detail::target_at({data_->scene, filter, layers::all}, detail::widen(pixel));
}

PIXHIT_API std::vector<Target> World::query_point(Vec2i pixel, const Filter& filter) const {
    return query_rect({pixel.x, pixel.y, 1, 1}, filter);
}

PIXHIT_API std::vector<Target> World::query_rect(Rect area, const Filter& filter) const {
    return detail::gather<Target>([&](auto add) { query_rect(area, filter, add); });
}

PIXHIT_API std::vector<Target> World::query_mask(Placed shape, const Filter& filter) const {
    return detail::gather<Target>([&](auto add) { query_mask(shape, filter, add); });
}

PIXHIT_API void World::visit_rect(Rect area, const Filter& filter, detail::FunctionRef<bool(Target)> visit) const {
    if (area.w < 0 || area.h < 0) detail::fail("World::query_rect", detail::size_problem(area.w, area.h));
    detail::for_each_target({data_->scene, filter, layers::all}, {detail::widen(area)}, visit);
}

PIXHIT_API void World::visit_mask(Placed shape, const Filter& filter, detail::FunctionRef<bool(Target)> visit) const {
    detail::for_each_target({data_->scene, filter, layers::all},
                            {detail::stamp_of(shape).hull(), detail::stamp_of(shape)}, visit);
}

PIXHIT_API bool World::overlaps(Placed shape, const Filter& filter) const {
    return detail::is_blocked(detail::stamp_of(shape), detail::Selection(data_->scene, filter, layers::all));
}

PIXHIT_API std::optional<WorldHit> World::raycast(Vec2i from, Vec2i to, const Filter& filter) const {
    return detail::raycast_in({data_->scene, filter, layers::tangible}, from,
                              detail::PixelLine(detail::widen(to) - detail::widen(from)));
}

PIXHIT_API std::vector<WorldHit> World::raycast_all(Vec2i from, Vec2i to, const Filter& filter) const {
    return detail::raycast_all_in({data_->scene, filter, layers::tangible}, from,
                                  detail::PixelLine(detail::widen(to) - detail::widen(from)));
}

PIXHIT_API std::optional<Nearest> World::nearest(Vec2i from, int max_distance, const Filter& filter) const {
    detail::require_range("World::nearest", "max_distance", max_distance, 0, limits::reach);
    return detail::NearestSearch({data_->scene, filter, layers::all}, detail::widen(from), max_distance).run();
}

PIXHIT_API std::optional<WorldHit> World::sweep(Placed shape, Vec2i motion, const Filter& filter) const {
    return detail::sweep_in({data_->scene, filter, layers::tangible}, shape, detail::widen(motion));
}

PIXHIT_API Separation World::separate(Placed shape, const Filter& filter, int max_distance) const {
    detail::require_distance("World::separate", max_distance);
    return detail::separate_in({data_->scene, filter, layers::tangible}, detail::stamp_of(shape), max_distance);
}

} // namespace pixhit
