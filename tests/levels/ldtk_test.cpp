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
    CHECK(load(project(), "p.ldtk")->terrain.solid().count() == 16);
    CHECK(load(project(), "p.ldtk")->terrain.pixels_on(layers::ladder).count() == 16);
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
    CHECK(world.terrain.solid().count() == 32);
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

TEST_CASE("LDtk's samples load as whole worlds", "[.ldtk_samples]") {
    if (real_levels().empty()) FAIL("PIXHIT_ART has no levels/");
    for (const auto& entry : std::filesystem::directory_iterator(real_levels() / "ldtk")) {
        if (entry.path().extension() != ".ldtk") continue;
        CAPTURE(entry.path().string());
        // That one has several IntGrid layers, with values such as "first".
        const bool is_ambiguous = entry.path().stem() == "Test_file_for_API_showing_all_features";
        CHECK(load_ldtk(entry.path(), {.whole_world = true})->warnings.size() == (is_ambiguous ? 2 : 0));
    }
}

namespace {

// Levels of 12x4 pixels.
std::string ldtk_level(const std::string& name, const std::string& layers, int x = 0, int depth = 0) {
    return text(R"({"identifier":")", name, R"(","iid":"id-)", name, R"(","worldX":)", x, R"(,"worldDepth":)", depth,
                R"(,"pxWid":12,"pxHei":4,"layerInstances":[)", layers, "]}");
}

std::string int_grid(const std::string& cells, const std::string& name = "Grid") {
    return text(R"({"__identifier":")", name,
                R"(","__type":"IntGrid","layerDefUid":1,"__gridSize":4,"__cHei":1,"__cWid":)",
                1 + std::ranges::count(cells, ','), R"(,"intGridCsv":[)", cells, "]}");
}

Files ldtk_project(const std::string& levels, const std::string& tags = "") {
    return {
        {"t.png", png_of(Bitmask::box(16, 8))},
        {"p.ldtk",
         R"({"defs":{"tilesets":[{"uid":8,"identifier":"small","relPath":"t.png","tileGridSize":4,"pxWid":16,"pxHei":8,"enumTags":[)" +
             tags + R"(]},
                {"uid":9,"identifier":"large","relPath":"t.png","tileGridSize":8}],
                "layers":[{"uid":2,"tilePivotX":1,"tilePivotY":1},{"uid":1,"intGridValuesGroups":[{"uid":1,"identifier":"hard"}],
                "intGridValues":[{"value":1,"identifier":"walls"},{"value":2,"identifier":"Water"},{"value":3,"identifier":"ladders"},
                {"value":4,"identifier":"one_way"},{"value":5,"identifier":"stone","groupUid":1},{"value":6,"identifier":"lava"}]}]},
                "levels":[)" +
             levels + "]}"}};
}

const std::string two_tiles = R"({"__identifier":"Art","__type":"Tiles","__gridSize":4,"__tilesetDefUid":8,
    "gridTiles":[{"px":[0,0],"src":[0,0],"t":0},{"px":[8,0],"src":[12,4],"t":7,"f":2,"a":0.5}]})";

} // namespace

TEST_CASE("IntGrid values get materials by their names, numbers and groups") {
    CHECK(top_row(ldtk_project(ldtk_level("A", int_grid("2,3,4")))) == "wwwwLLLL----");
    Files files = ldtk_project(ldtk_level("A", int_grid("1,5,6")));
    files.erase("t.png");
    CHECK(top_row(files, {.materials = {{"hard", materials::rock}, {"6", materials::water}}}) == "####RRRRwwww");
    CHECK(top_row(files, {.ignored = {"lava", "water"}}) == "########....");
    CHECK_THAT(warnings_of(files), mentions("do not say so: 'lava';"));
    CHECK(load(files, "p.ldtk")->layers.at(0).values == std::vector{1, 5, 6});

    const std::string grids = int_grid("1,0,0", "Biomes") + "," + int_grid("0,1,0", "Collisions");
    CHECK(top_row(ldtk_project(ldtk_level("A", grids))) == "....####....");
    CHECK_THAT(warnings_of(ldtk_project(ldtk_level("A", replaced(grids, "Collisions", "Main")))),
               mentions("'Biomes', 'Main'"));
}

TEST_CASE("a tag marks tiles in the whole project") {
    CHECK(top_row(ldtk_project(ldtk_level("A", two_tiles))) == "####....####");
    CHECK(top_row(ldtk_project(ldtk_level("A", two_tiles), R"({"enumValueId":"Solid","tileIds":[0]})")) ==
          "####........");
    CHECK(top_row(ldtk_project(ldtk_level("A", two_tiles), R"({"enumValueId":"Solid","tileIds":[1]})")) ==
          "............");
    CHECK(top_row(ldtk_project(ldtk_level("A", two_tiles)), {.materials = {{"small:7", materials::rock}}}) ==
          "####....RRRR");
}

TEST_CASE("a large tile hangs from its layer's pivot, and is mirrored about its cell") {
    const std::string layer =
        R"({"__identifier":"Art","layerDefUid":2,"__gridSize":4,"__tilesetDefUid":9,"gridTiles":[{"px":[4,0],"src":[0,0],"f":0}]})";
    CHECK(top_row(ldtk_project(ldtk_level("A", layer))) == "########....");
    CHECK(load(ldtk_project(ldtk_level("A", layer)), "p.ldtk")->layers.at(0).tiles.at(0).position == Vec2i{0, -4});
    CHECK(top_row(ldtk_project(ldtk_level("A", replaced(layer, R"("f":0)", R"("f":1)")))) == "....########");
}

TEST_CASE("a world is loaded one depth at a time, with each level clipped") {
    const Files files =
        ldtk_project(ldtk_level("Cellar", int_grid("0,1,0"), 0, -1) + "," + ldtk_level("Hall", int_grid("1,0,0,1")) +
                     "," + ldtk_level("Yard", int_grid("0,0,1"), 12));
    CHECK(top_row(files, {.whole_world = true}) == "####................####");
    CHECK(top_row(files, {.whole_world = true, .depth = -1}) == "....####....");
    CHECK(top_row(files, {.level = "cellar", .whole_world = true}) == "....####....");
    CHECK_THAT(top_row(files, {.depth = 2}), mentions("no level at depth 2; it has '-1', '0'"));

    const Level level = load(files, "p.ldtk", {.whole_world = true}).value();
    REQUIRE(level.rooms.size() == 2);
    CHECK(level.rooms[0].neighbours == std::vector<std::string>{"Cellar", "Yard"});
    CHECK(level.rooms[1].neighbours == std::vector<std::string>{"Hall"});
    CHECK(level.rooms[1].bounds == Rect{12, 0, 12, 4});
    CHECK(level.room_at({12, 0}) == 1U);
    CHECK(!level.room_at({24, 0}));
}

TEST_CASE("entities lead to each other and to points, in the terrain's coordinates") {
    const std::string lever =
        R"({"__identifier":"Things","__gridSize":4,"entityInstances":[{"__identifier":"Lever","iid":"a",
        "px":[1,2],"width":2,"height":2,"__tile":{"tilesetUid":8,"x":4,"y":4,"w":4,"h":4},"fieldInstances":[{"__identifier":"solid","__value":null},
        {"__identifier":"patrol","__value":[{"cx":0,"cy":0},{"cx":2,"cy":0}]},
        {"__identifier":"opens","__value":{"entityIid":"b","levelIid":"id-Hall"}}]}]})";
    const std::string door =
        R"({"__identifier":"Things","entityInstances":[{"__identifier":"Door","iid":"b","px":[5,1],"width":2,"height":2}]})";
    const Files files =
        ldtk_project(ldtk_level("Hall", door + "," + two_tiles, -12) + "," + ldtk_level("Yard", lever, 100));

    const Level level = load(files, "p.ldtk", {.whole_world = true}).value();
    const LevelObject& object = level.objects.at(1);
    CHECK(text(object.id, level.rooms.at(object.room).name, level.layers.at(object.layer_index).name) == "aYardThings");
    CHECK(object.point_fields.at("patrol") == std::vector<Vec2i>{{102, 2}, {110, 2}});
    CHECK(object.references.at("opens").at(0).object == 0U);
    CHECK(object.references.at("opens").at(0).position == Vec2i{-7, 1});
    CHECK(level.sprites.at(object.sprite.value()).id == 5);
    CHECK(!level.terrain.material_at({101, 2}));

    const LayerTile tile = level.layers.at(0).tiles.at(1);
    const LevelSprite& sprite = level.sprites.at(tile.sprite);
    CHECK(tile.position == Vec2i{-4, 0});
    CHECK(sprite.source == Rect{12, 4, 4, 4});
    CHECK(sprite.flips == TileMap::flip_y);
    CHECK(sprite.opacity == 0.5F);
    CHECK(level.images.at(sprite.image).path == "t.png");

    const LevelReference away = load(files, "p.ldtk", {.level = "Yard"})->objects.at(0).references.at("opens").at(0);
    CHECK(away.room == "Hall");
    CHECK(!away.object);
}

TEST_CASE("an entity has its tags") {
    const std::string bat = R"({"entityInstances":[{"__identifier":"Bat","__tags":["enemy","flying"],"px":[1,2]}]})";
    CHECK(load(ldtk_project(ldtk_level("A", bat)), "p.ldtk")->objects.at(0).tags ==
          std::vector<std::string>{"enemy", "flying"});
}

TEST_CASE("a file of the wrong kind says what to load instead") {
    const auto fault = [](const std::string& name, const std::string& contents) {
        return error_of(load({{name, contents}}, name));
    };
    CHECK_THAT(fault("p.json", project().at("p.ldtk")), mentions("load_ldtk()"));
    CHECK_THAT(fault("a.ldtk", ldtk_level("Hall", "")), mentions("LevelOptions::level set to 'Hall'"));
    CHECK_THAT(fault("m.ldtk", R"({"orientation":"orthogonal"})"), mentions("load_tiled()"));
    CHECK_THAT(fault("t.tsx", "<tileset name='t' tilecount='4'/>"), mentions("this is a tileset"));
}
