#include "files.hpp"

TEST_CASE("plain tiles make a terrain") {
    const std::vector<std::vector<LevelTile>> tilesets{{{Bitmask::from_ascii({"#.", "##"})}},
                                                       {{Bitmask::box(2, 2), materials::water}}};
    std::vector<PlacedTile> tiles{{0, 0, {-2, 0}, TileMap::flip_x}, {1, 0, {-2, 0}}};
    const Terrain terrain = build_terrain(tilesets, tiles, {-2, 0, 3, 2}).value();
    CHECK(terrain.pixels_on(layers::terrain) == Bitmask::from_ascii({".#.", "##."}));
    CHECK(terrain.pixels_on(layers::water).count() == 1);
    tiles.push_back({1, 4, {}});
    CHECK_THAT(build_terrain(tilesets, tiles, {0, 0, 3, 2}).error().message, mentions("no tile 4 in tileset 1"));
}

TEST_CASE("stacked materials follow their precedence, and then their order") {
    constexpr Material lava{layers::user}, hard_plank{layers::terrain, false, true};
    const std::vector<std::pair<Material, int>> ranked{
        {materials::dirt, 4},   {materials::rock, 4}, {materials::platform, 3}, {hard_plank, 3}, {lava, 2},
        {materials::ladder, 1}, {materials::water, 0}};
    std::vector<std::vector<LevelTile>> tilesets(1);
    for (const auto& [material, rank] : ranked) tilesets[0].push_back({Bitmask::box(3, 1), material});
    Random random(26);
    for (int round = 0; round < 200; ++round) {
        std::vector<PlacedTile> tiles;
        std::array<std::optional<std::size_t>, 12> model;
        for (int i = 0; i < 8; ++i) {
            const auto kind = static_cast<std::size_t>(random.between(0, 6));
            tiles.push_back({0, kind, {random.between(0, 9), 0}});
            for (auto& pixel : std::span(model).subspan(static_cast<std::size_t>(tiles.back().position.x), 3)) {
                if (!pixel || ranked[kind].second >= ranked[*pixel].second) pixel = kind;
            }
        }
        const Terrain terrain = build_terrain(tilesets, tiles, {0, 0, 12, 1}).value();
        for (int x = 0; const auto& pixel : model) {
            const std::optional<MaterialId> id = terrain.material_at({x++, 0});
            REQUIRE(id.has_value() == pixel.has_value());
            if (id) REQUIRE(terrain.material(*id) == ranked[*pixel].first);
        }
    }
}
