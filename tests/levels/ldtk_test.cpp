#include "files.hpp"

namespace {

Files project() {
    return {{"t.png", png_of(Bitmask::box(2, 4).cropped({0, 0, 4, 4}))},
            {"p.ldtk", R"({"worldLayout":"Free","defs":{"tilesets":[{"uid":1,"relPath":"t.png","tileGridSize":4}],
               "layers":[{"uid":2,"intGridValues":[{"value":1,"identifier":"dirt"},{"value":2,"identifier":"Ladder"}]}]},
             "levels":[{"identifier":"A","worldX":-8,"worldY":4,"pxWid":8,"pxHei":8,"layerInstances":[
               {"__identifier":"Things","__type":"Entities","entityInstances":[{"__identifier":"Player","px":[4,8],
                "__pivot":[0.5,1],"width":2,"height":6,"fieldInstances":[{"__identifier":"life","__value":3}]}]},
               {"__identifier":"Grid","__type":"IntGrid","layerDefUid":2,"__gridSize":4,"__cWid":2,"__cHei":2,"intGridCsv":[0,2,1,0]}]},
              {"identifier":"B","worldX":0,"worldY":0,"pxWid":8,"pxHei":8,"layerInstances":null,"externalRelPath":"p/b.ldtkl"}]})"},
            {"p/b.ldtkl",
             R"({"layerInstances":[{"__identifier":"Art","__type":"Tiles","__tilesetDefUid":1,"__pxTotalOffsetY":1,
               "gridTiles":[{"px":[1,2],"src":[0,0],"f":0},{"px":[1,2],"src":[0,0],"f":1}]}]})"}};
}

} // namespace

TEST_CASE("IntGrid values are solid, and entities come back") {
    const Level level =
        load(project(), "p.ldtk", {.materials = {{"1", materials::rock}, {"ladder", materials::ladder}}}).value();
    CHECK(load(project(), "p.ldtk")->terrain.solid().count() == 32);
    CHECK(level.terrain.material(level.terrain.material_at({0, 4}).value()) == materials::rock);
    CHECK(level.terrain.material(level.terrain.material_at({4, 0}).value()) == materials::ladder);
    const LevelObject& player = level.objects.at(0);
    CHECK(text(player.name, player.properties.at("life")) == "Player3");
    CHECK(player.position - player.mask.pivot() == Vec2i{3, 2});
}

TEST_CASE("stacked and off-grid tiles are drawn, from a level's own file or in a whole world") {
    const Bitmask tiles = load(project(), "p.ldtk", {.level = "B"})->terrain.solid();
    CHECK(tiles.bounds() == Rect{1, 3, 4, 4});
    CHECK(tiles.count() == 16);
    const Level world = load(project(), "p.ldtk", {.layers = {"Art", "Grid"}, .whole_world = true}).value();
    CHECK(world.terrain.bounds() == Rect{-8, 0, 16, 12});
    CHECK(world.terrain.solid().count() == 48);
    CHECK(world.objects.at(0).position == Vec2i{-4, 12});
}

TEST_CASE("a bad project gives one line with the file, the place and the cause") {
    Files files = project();
    CHECK(error_of(load(files, "p.ldtk", {.level = "C"})) == "p.ldtk: there is no level called 'C'; it has 'A', 'B'");
    files["p.ldtk"] = replaced(files["p.ldtk"], "[0,2,1,0]", "[0]");
    CHECK_THAT(error_of(load(files, "p.ldtk")), mentions("p.ldtk: level 'A', layer 'Grid': its data is truncated"));
    files.erase("p/b.ldtkl");
    CHECK(error_of(load(files, "p.ldtk", {.level = "B"})) == "p.ldtk: level 'B': p/b.ldtkl: no such file");
}

TEST_CASE("LDtk's samples load as whole worlds") {
    if (real_levels().empty()) return;
    for (const auto& entry : std::filesystem::directory_iterator(real_levels() / "ldtk")) {
        if (entry.path().extension() == ".ldtk")
            CHECK(load_ldtk(entry.path(), {.whole_world = true})->warnings.empty());
    }
}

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
