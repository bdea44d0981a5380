#pragma once

#include <pixhit/mask/detail/validate.hpp>
#include <pixhit/world/calls/world_data.hpp>
#include <pixhit/world/validate.hpp>

namespace pixhit::detail {

// Each sheet holds exactly the pixels of its materials, and the hash is the sum of its terms.
inline const char* validate(const Ground& ground) {
    for (const Sheet& sheet : ground.sheets()) {
        if (const char* fault = validate(plane_of(sheet.pixels))) return fault;
    }
    bool sheets_agree = true;
    std::uint64_t hash = 0;
    for_each_tile(ground.extent(), [&](Point corner) {
        const Tile occupied = ground.occupied(corner);
        for (const Sheet& sheet : ground.sheets()) {
            const MaterialSet is_held =
                MaterialSet::where(ground.materials(), [&](const Material& material) { return sheet.holds(material); });
            sheets_agree &= sheet.pixels.tile(narrow(corner)) == ground.select(corner, occupied, is_held);
        }
        hash += hash_of(occupied, corner);
        for_each_pixel(ground.ids().used(corner), [&](int x, int y) {
            hash += hash_of(ground.ids().get(corner + Point{x, y}, 0), corner + Point{x, y});
        });
    });
    if (!sheets_agree) return "a terrain's sheets disagree with its materials";
    return hash == ground.hash() ? nullptr : "a terrain's hash is out of date";
}

} // namespace pixhit::detail

namespace pixhit {

PIXHIT_API const char* debug::validate(const Bitmask& mask) { return detail::validate(detail::plane_of(mask)); }

PIXHIT_API const char* debug::validate(const Terrain& terrain) {
    return detail::validate(detail::TerrainAccess::data(terrain).ground);
}

PIXHIT_API const char* debug::validate(const World& world) {
    const detail::Scene& scene = detail::WorldAccess::data(world).scene;
    for (const detail::Body& body : scene.bodies) {
        if (const char* fault = validate(body.shape)) return fault;
    }
    if (const char* fault = validate(scene.terrain)) return fault;
    return scene.index.validate(scene.bodies);
}

} // namespace pixhit
