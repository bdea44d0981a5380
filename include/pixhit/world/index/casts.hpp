#pragma once
// Rays and sweeps through a world. Each obstacle near the line is tried by itself, and the earliest stop wins.

#include <pixhit/resolve/detail/ray.hpp>
#include <pixhit/world/index/queries.hpp>

#include <vector>

namespace pixhit::detail {

// Calls visit(body, stretch) for the bodies that a shape with this hull may meet, stretch by stretch, up to `until`
// major steps, which `visit` may lower. A body may come up in several stretches.
inline void for_each_body_along(const Selection& selection, const Box& hull, const PixelLine& path,
                                const std::int64_t& until, FunctionRef<void(std::uint32_t, Stretch)> visit) {
    const Scene& scene = selection.scene();
    if (!scene.index.has_any(selection.wanted())) return;
    // A stretch takes about as long as testing 100 boxes. If the whole line would take longer than testing every body,
    // it spends a tenth of that time on stretches, in the hope of an early hit, and then tests every body.
    constexpr std::int64_t length = 128, boxes_per_stretch = 100;
    const std::int64_t affordable = length * std::ssize(scene.bodies) / boxes_per_stretch;
    const auto last = [&] { return lesser(until, path.length()); };
    Stretch part{0, length};
    for (; part.from <= last() && (last() - part.from <= affordable || part.until <= affordable / 10);
         part = {part.until, part.until + length}) {
        const Box offsets = path.bounds(path.after(part.from), path.after(lesser(part.until, last() + 1)));
        scene.any_body(hull.moved(offsets.corner()) | hull.moved({offsets.right - 1, offsets.bottom - 1}),
                       selection.wanted(), [&](std::uint32_t i) {
                           if (path.may_meet(offsets_toward(hull, scene.bodies[i].stamp().hull())) &&
                               selection.accepts(i))
                               visit(i, part);
                           return false;
                       });
    }
    if (part.from > last()) return;
    const PixelLine line = path; // copies, which stay in registers
    const Box own = hull;
    for (std::uint32_t i = 0; const IndexEntry& entry : scene.index.entries().first(scene.bodies.size())) {
        if (line.may_meet(offsets_toward(own, entry.hull())) && selection.wanted().matches(scene.bodies[i]) &&
            selection.accepts(i))
            visit(i, {part.from});
        ++i;
    }
}

using FindStop = FunctionRef<std::optional<PixelLine::Place>(const Stamp&, Stretch)>;

inline std::optional<PixelLine::Place> first_stop(const Selection& selection, const Box& hull, const PixelLine& path,
                                                  FindStop stop_by) {
    std::optional<PixelLine::Place> first;
    std::int64_t until = path.length();
    const auto offer = [&](const Stamp& solid, Stretch part) {
        const std::optional<PixelLine::Place> place = stop_by(solid, {part.from, lesser(part.until, until + 1)});
        if (!place || (first && first->major + first->minor <= place->major + place->minor)) return false;
        first = place;
        until = place->major;
        return false;
    };
    selection.any_sheet([&](const Obstacle& sheet) { return offer(sheet.stamp, {}); });
    for_each_body_along(selection, hull, path, until,
                        [&](std::uint32_t i, Stretch part) { offer(selection.scene().bodies[i].stamp(), part); });
    return first;
}

inline WorldHit with_target(const Selection& selection, const Hit& hit) {
    return {hit, target_at(selection, widen(hit.pixel)).value_or(Target{})};
}

inline std::optional<WorldHit> sweep_in(const Selection& selection, Placed placed, Point motion) {
    const std::optional<Hit> hit = cast(placed, motion, selection, [&](const Stamp& shape, const PixelLine& path) {
        return first_stop(selection, shape.hull(), path, [&](const Stamp& solid, Stretch part) {
            return last_free_place(shape, path, solid, part,
                                   [&](Point offset) { return is_blocked(shape.moved(offset), selection); });
        });
    });
    return hit ? std::optional(with_target(selection, *hit)) : std::nullopt;
}

inline std::optional<WorldHit> raycast_in(const Selection& selection, Vec2i from, const PixelLine& path) {
    // With only the terrain to hit, this is 1.3x as quick.
    if (const Plane* const only = selection.only_sheet()) {
        const TerrainData& terrain = TerrainAccess::data(selection.scene().terrain);
        const std::optional<Hit> hit = cast_ray(from, path, {only, widen(terrain.origin)});
        if (!hit) return std::nullopt;
        // The pixel is known to be solid, so only its ID is read.
        return WorldHit{*hit, {{}, terrain.ground.ids().get(widen(hit->pixel) - widen(terrain.origin), 0)}};
    }
    const Point start = widen(from);
    if (const std::optional<Target> inside = target_at(selection, start))
        return WorldHit{hit_at_start(from, start, path), *inside};
    const std::optional<PixelLine::Place> place =
        first_stop(selection, box_at(start), path, [&](const Stamp& solid, Stretch part) {
            return last_free_pixel(start, path, solid, part,
                                   [&](Point offset) { return target_at(selection, start + offset).has_value(); });
        });
    if (!place) return std::nullopt;
    return with_target(selection, ray_hit_at(from, path, *place, [&](Point corner) {
                           Tile blocked;
                           const Vec2i here;
                           selection.any_of(box_at(corner, disc::side, disc::side), [&](const Stamp& solid) {
                               return kernels().add_windows(*solid.plane, corner - solid.corner, &here, 1,
                                                            blocked.rows.data());
                           });
                           return blocked;
                       }));
}

// Walks the terrain pixel by pixel, since a ray that has entered one material goes on to the next.
inline void add_material_hits(const Selection& selection, Vec2i from, const PixelLine& path,
                              std::vector<WorldHit>& hits) {
    const TerrainData& terrain = TerrainAccess::data(selection.scene().terrain);
    const auto material_at = [&](Point pixel) { return terrain.ground.material_at(pixel - widen(terrain.origin)); };
    MaterialSet unmet = MaterialSet::where(terrain.ground.materials(),
                                           [&](const Material& material) { return selection.accepts(material); });
    const auto meet = [&](std::optional<MaterialId> id, std::optional<PixelLine::Place> place) {
        if (!id || !unmet.contains(*id)) return;
        unmet.remove(*id);
        const auto tile_at = [&](Point corner) {
            Tile tile;
            for (int i = 0; i < disc::side * disc::side; ++i)
                tile.rows[static_cast<std::size_t>(i / disc::side)] |=
                    (material_at(corner + Point{i % disc::side, i / disc::side}) == id ? 1U : 0U) << i % disc::side;
            return tile;
        };
        hits.push_back(
            {place ? ray_hit_at(from, path, *place, tile_at) : hit_at_start(from, widen(from), path), {{}, id}});
    };
    const auto material_on = [&](PixelLine::Place place) { return material_at(widen(from) + path.offset(place)); };
    meet(material_on({}), std::nullopt);
    const Stretch part = stretch_within(path, terrain.area().moved(Point{} - widen(from)));
    for (PixelLine::Place place = path.after(part.from); place.major <= part.until && !path.is_end(place);
         place = path.next(place)) {
        const PixelLine::Place next = path.next(place);
        meet(material_on(next), place);
        if (next.major == place.major || next.minor == place.minor) continue;
        if (const auto beside = material_on({next.major, place.minor});
            beside == material_on({place.major, next.minor}))
            meet(beside, place);
    }
}

inline std::vector<WorldHit> raycast_all_in(const Selection& selection, Vec2i from, const PixelLine& path) {
    const Scene& scene = selection.scene();
    std::vector<WorldHit> hits;
    for_each_body_along(selection, box_at(widen(from)), path, path.length(), [&](std::uint32_t i, Stretch /*part*/) {
        if (const std::optional<Hit> hit = cast_ray(from, path, scene.bodies[i].stamp()))
            hits.push_back({*hit, {scene.id_of(i)}});
    });
    if (selection.any_sheet([](const Obstacle& /*sheet*/) { return true; }))
        add_material_hits(selection, from, path, hits);
    const auto rank = [](const WorldHit& hit) {
        const std::int64_t target =
            hit.target.body ? hit.target.body.index : limits::bodies + std::int64_t{hit.target.material.value_or(0)};
        return (hit.steps_done + (hit.started_inside ? 0 : 1)) * 2 * limits::bodies + target;
    };
    std::sort(hits.begin(), hits.end(), [&](const WorldHit& a, const WorldHit& b) { return rank(a) < rank(b); });
    hits.erase(std::unique(hits.begin(), hits.end()), hits.end());
    return hits;
}

} // namespace pixhit::detail
