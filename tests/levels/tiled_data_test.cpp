// What a game gets from Tiled's files besides the terrain.

#include "files.hpp"

TEST_CASE("layers come with all that their groups add, and tiles with their frames") {
    const Level level =
        load(strip_map("<group offsetx='10' opacity='0.5' parallaxx='0.5' tintcolor='#ff0000' visible='0'>" +
                           property("z", "3") +
                           replaced(strip("Art", "0,2147483650,1"), "name=", "opacity='0.5' name=") + "</group>",
                       "<tile id='1' type='torch'><animation><frame tileid='3' duration='80'/><frame tileid='4' "
                       "duration='90'/></animation></tile>"),
             "m.tmx")
            .value();
    REQUIRE(level.layers.size() == 1);
    const LevelLayer& layer = level.layers[0];
    CHECK(!layer.visible);
    CHECK(layer.opacity == 0.25F);
    CHECK(layer.parallax == Vec2f{0.5F, 1});
    CHECK(layer.tint.g == 0);
    CHECK(layer.properties.at("z") == "3");
    REQUIRE(layer.tiles.size() == 2);
    CHECK(layer.tiles[0].position == Vec2i{14, 0});
    const LevelSprite& sprite = level.sprites.at(layer.tiles[0].sprite);
    CHECK(sprite.source == Rect{12, 0, 4, 4});
    CHECK(sprite.flips == TileMap::flip_x);
    const LevelTileInfo& tile = level.tilesets.at(sprite.tileset.value()).tiles.at(sprite.id);
    CHECK(tile.class_name == "torch");
    CHECK(tile.animation.at(1).source == Rect{16, 0, 4, 4});
    CHECK(tile.animation.at(1).milliseconds == 90);
    CHECK(level.rooms.at(0).bounds == Rect{0, 0, 12, 4});
}

TEST_CASE("tiles are listed in the map's render order") {
    const std::map<std::string, std::string> orders{{"right-down", "00 80 08 88 "},
                                                    {"left-down", "80 00 88 08 "},
                                                    {"right-up", "08 88 00 80 "},
                                                    {"left-up", "88 08 80 00 "}};
    for (const auto& [order, expected] : orders) {
        Files files = small_map(tile_layer("art", "1,1,0,1,1,0"));
        files["m.tmx"] = replaced(files["m.tmx"], "<map ", "<map renderorder='" + order + "' ");
        const Level level = load(files, "m.tmx").value();
        std::string positions;
        for (const LayerTile& tile : level.layers.at(0).tiles) positions += text(tile.position.x, tile.position.y, " ");
        CHECK(positions == expected);
    }
}

TEST_CASE("classes, lists and references read alike from TMX and JSON") {
    Files files = strip_map(
        "<objectgroup offsetx='5'><object id='1'><properties>"
        "<property name='lock' type='class'><properties><property name='key' type='int' value='3'/><property "
        "name='code' value='12'/>"
        "<property name='tries' type='list'><item type='bool' value='true'/></property></properties></property>"
        "<property name='opens' type='list'><item type='object' value='2'/><item type='object' value='9'/></property>"
        "<property name='speed' type='float' value='0.5'/></properties></object>"
        "<object id='2' x='1' y='2' rotation='90'><polyline points='0,0 3,0'/></object></objectgroup>");
    files["m.tmj"] =
        R"({"orientation":"orthogonal","width":3,"height":1,"tilewidth":4,"tileheight":4,"layers":[{"offsetx":5,"objects":[
        {"id":1,"properties":[{"name":"lock","type":"class","value":{"key":3,"code":"12","tries":[{"type":"bool","value":true}]}},
        {"name":"opens","type":"list","value":[{"type":"object","value":2},{"type":"object","value":9}]},
        {"name":"speed","type":"float","value":0.5}]},
        {"id":2,"x":1,"y":2,"rotation":90,"polyline":[{"x":0,"y":0},{"x":3,"y":0}]}]}]})";
    for (const char* name : {"m.tmx", "m.tmj"}) {
        const std::vector<LevelObject> objects = load(files, name)->objects;
        CHECK(objects.at(0).properties == LevelProperties{{"lock", R"({"code":"12","key":3,"tries":[true]})"},
                                                          {"opens", "[2,9]"},
                                                          {"speed", "0.5"}});
        const std::vector<LevelReference>& targets = objects[0].references.at("opens");
        CHECK(targets.at(0).object == 1U);
        CHECK(targets.at(0).position == Vec2i{6, 2});
        CHECK(!targets.at(1).object);
        CHECK(objects.at(1).path == std::vector<Vec2i>{{6, 2}, {6, 5}});
    }
}

TEST_CASE("each map of a world is a room, and is solid as it would be alone") {
    const std::string things = "<objectgroup><object id='1' x='2'><properties><property name='to' type='object' "
                               "value='1'/></properties></object></objectgroup>";
    Files files = strip_map(strip("Ground", "1,0,0") + things);
    files["east.tmx"] = strip_map(strip("Art", "1,0,0") + strip("Collision", "0,0,1") + things).at("m.tmx");
    files["w.world"] =
        R"({"maps":[{"fileName":"m.tmx","x":-12,"y":0},{"fileName":"east.tmx","x":0,"y":0,"width":12,"height":4}]})";
    const Level level = load(files, "w.world").value();
    CHECK(row_of(level.terrain, 0) == "####................####");
    CHECK(level.rooms.at(0).bounds == Rect{-12, 0, 12, 4});
    CHECK(level.rooms.at(1).neighbours == std::vector<std::string>{"m"});
    CHECK(level.images.size() == 1);
    CHECK(level.objects.at(0).position == Vec2i{-10, 0});
    CHECK(level.objects.at(1).references.at("to").at(0).object == 1U);
    CHECK(row_of(load(files, "w.world", {.level = "east"})->terrain, 0) == "........####");
    CHECK(error_of(load(files, "w.world", {.level = "west"})) ==
          "w.world: there is no level called 'west'; it has 'east', 'm'");

    std::string many = R"({"maps":[{})";
    for (int i = 0; i < limits::level_rooms; ++i) many += ",{}";
    CHECK_THAT(error_of(load({{"w.world", many + "]}"}}, "w.world")), mentions("more rooms than the limit"));
}

TEST_CASE("a world may find its maps by a pattern") {
    Files files = strip_map(strip("Ground", "1,0,0"));
    files["part-00-0.tmx"] = files["part-02-0.tmx"] = files["m.tmx"];
    files["w.world"] =
        R"({"patterns":[{"regexp":"part-0*(\\d+)-(-?[0-9]+)\\.tmx","multiplierX":12,"multiplierY":4,"offsetX":-12}]})";
    files["bad.world"] = R"({"patterns":[{"regexp":"part-(\\d+"}]})";
    std::filesystem::create_directories("patterned");
    for (const auto& [name, bytes] : files) std::ofstream("patterned/" + name, std::ios::binary) << bytes;
    const Level level = load_tiled("patterned/w.world").value();
    CHECK(level.terrain.origin() == Vec2i{-12, 0});
    CHECK(row_of(level.terrain, 0) == "####....................####........");
    CHECK_THAT(error_of(load_tiled("patterned/bad.world")), mentions("the pattern 'part-(\\d+' cannot be read"));
    CHECK_THAT(error_of(load(files, "w.world")), mentions("LevelOptions::read_file"));
}

TEST_CASE("text and polygons read alike from TMX and JSON") {
    Files files = strip_map("<objectgroup><object><text wrap='1'>Keep &lt;out&gt;</text></object>"
                            "<object><polygon points='0,0 3,0 0,3'/></object>"
                            "<object><polyline points='0,0 3,0 0,3'/></object></objectgroup>");
    files["m.tmj"] =
        R"({"orientation":"orthogonal","width":3,"height":1,"tilewidth":4,"tileheight":4,"layers":[{"objects":[
        {"text":{"text":"Keep <out>","wrap":true}},{"polygon":[{},{"x":3},{"y":3}]},{"polyline":[{},{"x":3},{"y":3}]}]}]})";
    for (const char* name : {"m.tmx", "m.tmj"}) {
        const std::vector<LevelObject> objects = load(files, name)->objects;
        CHECK(objects.at(0).text == "Keep <out>");
        CHECK(objects.at(1).closed);
        CHECK(!objects.at(2).closed);
    }
}

TEST_CASE("a reference does not mark the object that holds it") {
    const Files files =
        strip_map("<objectgroup><object id='1' type='ladder' width='4' height='4'/>"
                  "<object id='2' type='lever' x='8' width='4' height='4'><properties>"
                  "<property name='ladder' type='object' value='1'/></properties></object></objectgroup>");
    CHECK(top_row(files) == "LLLL........");
    CHECK(load(files, "m.tmx")->objects.at(1).references.at("ladder").at(0).object == 0U);
}
