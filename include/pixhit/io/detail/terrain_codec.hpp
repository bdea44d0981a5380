#pragma once
// A terrain is its occupied pixels, all as material 0, and then the tiles that hold other materials.

#include <pixhit/io/detail/mask_codec.hpp>
#include <pixhit/world/terrain.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

#include <algorithm>

namespace pixhit::detail {

using MaterialPlane = PagedPlane<MaterialId>;

inline void write_page(ByteWriter& out, const MaterialPlane::Page& page) {
    MaterialPlane::Cells ids{};
    for_each_pixel(page.used, [&](int x, int y) { ids.data()[32 * y + x] = page.id_at(x, y); });
    for (auto run = ids.begin(); run != ids.end();) {
        const auto end = std::find_if(run, ids.end(), [&](MaterialId id) { return id != *run; });
        out.numbers(*run, end - run - 1);
        run = end;
    }
}

inline void write_terrain(ByteWriter& out, const Terrain& terrain) {
    const Ground& ground = TerrainAccess::data(terrain).ground;
    out.vector(terrain.origin());
    out.numbers(terrain.material_count() - 1);
    for (const Material& material : ground.materials())
        out.numbers(material.layer, material.destructible, material.one_way);
    const Bits occupied = Bits::build("save", ground.extent().right, ground.extent().bottom, [&](Plane& plane) {
        for_each_tile(ground.extent(), [&](Point corner) { store_tile(plane, corner, ground.occupied(corner)); });
    });
    write_pixels(out, occupied.plane());
    std::int64_t distance = 0;
    for_each_tile(ground.extent(), [&](Point corner) {
        ++distance;
        const MaterialPlane::Page* page = ground.ids().find(corner);
        if (!page || !page->used.any()) return;
        out.numbers(std::exchange(distance, 0));
        write_page(out, *page);
    });
    out.numbers(0);
}

inline void read_page(ByteReader& in, Ground& ground, Point corner) {
    List<std::pair<MaterialId, Tile>> tiles;
    for (int start = 0; start < 1024 && in.ok();) {
        const auto id = in.number("a pixel's material", static_cast<MaterialId>(ground.materials().size() - 1));
        const int end = start + 1 + in.number("the length of a material run", 1023 - start);
        auto tile = std::find_if(tiles.begin(), tiles.end(), [&](const auto& entry) { return entry.first == id; });
        if (tile == tiles.end()) {
            tiles.push_back({id, {}});
            tile = &tiles.back();
        }
        for (int y = start / 32; 32 * y < end; ++y)
            tile->second.rows.data()[y] |= bits_between(start - 32 * y, end - 32 * y);
        start = end;
    }
    const auto* const kept =
        std::remove_if(tiles.begin(), tiles.end(), [](const auto& entry) { return entry.first == 0; });
    tiles.resize(static_cast<std::size_t>(kept - tiles.begin()));
    const std::size_t cell_bytes = tiles.size() > 1 ? sizeof(MaterialPlane::Cells) : 0;
    in.afford(2 * sizeof(MaterialPlane::Page) + cell_bytes, "the terrain's materials");
    for (const auto& [id, pixels] : tiles) {
        if ((pixels & ~ground.occupied(corner)).any())
            in.reject("air has a material in the tile at (", corner.x, ", ", corner.y, ")");
        if (!in.ok()) return;
        ground.prepare(corner, pixels, id);
        ground.write(corner, pixels, id);
    }
}

inline Terrain read_terrain(ByteReader& in) {
    const Vec2i origin = in.vector("the terrain's origin", limits::world);
    List<Material> all(in.number<std::size_t>("the number of materials", limits::materials - 1) + 1);
    std::array<std::uint64_t, 2> sheets{layers::terrain, 0}; // a bit for each that the materials need
    for (Material& material : all) {
        material = {in.number("a material's layer", layers::all), in.number("a flag", true), in.number("a flag", true)};
        sheets[material.one_way ? 1 : 0] |= material.layer != 0 ? material.layer : std::uint64_t{1} << 32;
    }
    // The other sheets are paid for before the first is made, so that a refusal comes before any large allocation.
    ByteReader ahead = in;
    const int width = ahead.number("a width", limits::side), height = ahead.number("a height", limits::side);
    const auto copies =
        static_cast<std::uint64_t>(std::popcount(sheets[0]) + std::popcount(sheets[1]) -
                                   (all.size() == 1 && all[0].layer == layers::terrain && !all[0].one_way ? 1 : 0));
    in.afford(copies * Bits::bytes_for(width, height), "the terrain");
    Bits pixels = read_pixels(in);
    if (!in.ok()) return {};

    Terrain terrain(mask_of(std::move(pixels)), origin, all[0]);
    for (std::size_t id = 1; id < all.size(); ++id) terrain.add_material(all[id]);
    const std::int64_t across = tiles_for(width), tiles = across * tiles_for(height);
    for (std::int64_t next = 0; in.ok();) {
        const std::int64_t distance = in.number("the distance to a material tile", tiles - next);
        if (distance == 0) break;
        next += distance;
        read_page(in, TerrainAccess::data(terrain).ground, {(next - 1) % across * 32, (next - 1) / across * 32});
    }
    return terrain;
}

} // namespace pixhit::detail
