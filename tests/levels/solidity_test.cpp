// What is solid, and of which material.

#include "files.hpp"

namespace {

std::string described(int id, const std::string& inside) { return text("<tile id='", id, "'>", inside, "</tile>"); }

std::string shapes(const std::string& objects) { return "<objectgroup>" + objects + "</objectgroup>"; }

} // namespace

TEST_CASE("a layer's name marks it, opts it out, or decides nothing") {
    const auto beside_art = [](const std::string& name) {
        return strip_map(strip("Art", "1,0,0") + strip(name, "0,1,0"));
    };
    for (const char* name :
         {"Collision", "collisions", "COLLIDERS", "Solid", "Collision 2", "collision_layer", "GroundCollision"})
        CHECK(top_row(beside_art(name)) == "....####....");
    for (const char* name :
         {"Decor (no collision)", "NoCollide", "non-solid", "decor_nocollision", "Trees without collisions"})
        CHECK(top_row(beside_art(name)) == "####........");
    for (const char* name : {"Collision triggers", "Collision sounds", "Volcano collision", "Waterfall", "Water level"})
        CHECK(top_row(beside_art(name)) == "########....");
    CHECK(top_row(beside_art("Water")) == "####wwww....");
    CHECK(top_row(beside_art("Ladders")) == "####LLLL....");
    for (const char* name : {"One-way platforms", "OneWay", "jump_through", "Semisolid"})
        CHECK(top_row(beside_art(name)) == "####----....");
    CHECK(top_row(beside_art("No collision"), {{"no collision"}}) == "....####....");
    CHECK(top_row(strip_map("<group name='Collision'>" + strip("a", "1,0,0") +
                            strip("b", "0,1,0", property("collides", "false")) + "</group>")) == "####........");
}

TEST_CASE("a property marks a tile, opts it out, or decides nothing") {
    const auto second_tile = [](const std::string& properties) {
        return top_row(strip_map(strip("Art", "4,1,0"),
                                 described(3, property("collides", "true")) + described(0, properties)))
            .substr(4, 4);
    };
    for (const char* value : {"true", "True", "1", "", "slope", "2"})
        CHECK(second_tile(property("solid", value)) == "####");
    CHECK(second_tile(property("walkable", "false")) == "####");
    for (const char* name : {"collisionSound", "collisionMask", "onCollide", "noCollision"})
        CHECK(second_tile(property(name, "true")) == "....");
    CHECK(second_tile(property("noCollision", "false")) == "....");
    for (const char* name : {"oneway", "one_way", "engine:isOneWayPlatform", "jumpThru"})
        CHECK(second_tile(property(name, "true")) == "----");
    CHECK(second_tile(property("collision", "one way")) == "----");
    CHECK(second_tile(property("type", "ladder")) == "LLLL");

    const auto with_both = [&](const std::string& first, const std::string& second) {
        return second_tile(replaced(first + second, "</properties><properties>", ""));
    };
    CHECK(with_both(property("collides", "true"), property("collisionSound", "false")) == "####");
    CHECK(with_both(property("collides", "true"), property("trigger", "1")) == "####");
    CHECK(with_both(property("collides", "true"), property("isSensor", "true")) == "....");
    CHECK(with_both(property("solid", "false"), property("oneway", "true")) == "----");
    CHECK(with_both(property("solid", "false"), property("water", "true")) == "wwww");
}

TEST_CASE("what blocks nobody never replaces what blocks, and the later wall wins") {
    const std::string water = strip("water", "1,1,0"), ground = strip("ground", "0,1,1"),
                      stone = strip("stone", "1,1,0");
    CHECK(top_row(strip_map(water + ground)) == "wwww########");
    CHECK(top_row(strip_map(ground + water)) == "wwww########");
    CHECK(top_row(strip_map(stone + ground), {.materials = {{"stone", materials::rock}}}) == "RRRR########");
    CHECK(top_row(strip_map(ground + stone), {.materials = {{"stone", materials::rock}}}) == "RRRRRRRR####");
}

TEST_CASE("each collision shape has its own material and opt-out, wherever its tile is") {
    const std::string tile = described(
        0, shapes("<object width='1' height='4'/><object x='1' width='1' height='4' type='one way'/>"
                  "<object x='2' width='1' height='4'>" +
                  property("collides", "false") + "</object><object x='3' width='1' height='4' name='ladder'/>"));
    CHECK(top_row(strip_map(strip("Ground", "1,0,2147483649"), tile)) == "#-.L....L.-#");
    CHECK(top_row(strip_map("<objectgroup><object gid='1' x='4' y='4' width='8' height='4'/></objectgroup>", tile)) ==
          "....##--..LL");
    CHECK(top_row(strip_map(strip("Ground", "1,0,0") + strip("No collision", "0,1,0"), tile)) == "#-.L........");
    CHECK(top_row(strip_map(strip("Ground", "1,0,0"), tile), {.tile_shape = TileShape::cells}) == "####........");
}

TEST_CASE("points, text and objects with no area are not walls") {
    const std::string nothing =
        "<object x='5'><point/></object><object x='6' width='3' height='4'><text>note</text></object>"
        "<object x='9'/><object x='10' height='4'/><object x='11'><polygon points='0,0 0,2 0,4'/></object>";
    const Files files =
        strip_map("<objectgroup name='Collision'><object width='4' height='4'/>" + nothing + "</objectgroup>");
    CHECK(top_row(files) == "####........");
    CHECK(load(files, "m.tmx")->objects.size() == 6);
    CHECK(top_row(strip_map(strip("Ground", "1,4,0"), described(0, shapes(nothing)))) == "######......");
}

TEST_CASE("a platform is one-way where it is solid anyway") {
    const std::string layer =
        "<objectgroup name='Collision'><object type='Platform' width='4' height='1'/></objectgroup>";
    CHECK(top_row(strip_map(layer)) == "----........");
    CHECK(top_row(strip_map(replaced(layer, "Collision", "Moving things"))) == "............");
}

TEST_CASE("markers leave no slits, and slopes keep their pixels") {
    CHECK(top_row(strip_map(strip("Collision", "2,2,0"))) == "########....");
    CHECK(top_row(strip_map(strip("Collision", "1,3,5"))) == "####.......#");
    CHECK(top_row(strip_map(strip("Collision", "3,0,3"))) == "####....####");

    const auto marked = [](const Bitmask& marker) {
        return Bitmask(load(strip_map(strip("Collision", "1"), "", 1, marker), "m.tmx")->terrain.solid());
    };
    const auto tile = [](const Bitmask& part, Vec2i position = {}) {
        Bitmask whole(16, 16);
        whole.draw(part.at(position));
        return whole;
    };
    const Bitmask cross = tile(Bitmask::line({0, 0}, {15, 15}) | Bitmask::line({15, 0}, {0, 15}));
    for (const Bitmask& sign :
         {cross, tile(Bitmask::box(15, 15)), ~tile(Bitmask::box(14, 14), {1, 1}), tile(Bitmask::circle(6), {5, 5})})
        CHECK(marked(sign).count() == 256);
    for (const Bitmask& part : {tile(Bitmask::box(16, 15), {0, 1}), tile(Bitmask::box(8, 8)),
                                tile(Bitmask::polygon({{0, 2}, {16, 0}, {16, 16}, {0, 16}}))})
        CHECK((marked(part) ^ part).count() == 0);
    const Bitmask inset_slope =
        marked(tile(Bitmask::polygon({{0, 0}, {15, 14}, {0, 14}}).cropped({0, 0, 14, 14}), {1, 1}));
    CHECK(inset_slope.bounds() == Rect{0, 0, 16, 16});
    CHECK(!inset_slope.get({12, 3}));
}

TEST_CASE("a faint marker keeps its shape") {
    Files files = strip_map(strip("Collision", "1,0,0"), "", 3, Bitmask(4, 4));
    std::string& tga = files["t.png"] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 4, 0, 32, 40};
    for (int i = 0; i < 16; ++i) tga += {0, 0, 0, i % 4 <= i / 4 ? char{60} : char{0}};
    CHECK(top_row(files) == "#...........");
    CHECK(load(files, "m.tmx")->terrain.solid().count() == 10);
}

TEST_CASE("an option forces cells, pixels or shapes") {
    const Files files =
        strip_map(strip("Collision", "2,4,1"), described(0, shapes("<object x='3' width='1' height='4'/>")));
    CHECK(top_row(files) == "######.....#");
    CHECK(top_row(files, {.tile_shape = TileShape::cells}) == "############");
    CHECK(top_row(files, {.tile_shape = TileShape::pixels}) == "....##..####");
    CHECK(top_row(files, {.tile_shape = TileShape::shapes}) == "...........#");
}

TEST_CASE("a ladder's top can be stood on, and climbed through") {
    const Level level = load(strip_map("<objectgroup><object type='ladder' y='10' width='4' height='10'/>"
                                       "<object type='ladder' x='8' width='4' height='20'/></objectgroup>"),
                             "m.tmx")
                            .value();
    CHECK(row_of(level.terrain, 0) == "........LLLL");
    CHECK(row_of(level.terrain, 10) == "TTTT....LLLL");
    CHECK(row_of(level.terrain, 11) == "LLLL....LLLL");
    CHECK(level.terrain.material_at({0, 10}) == level.material("ladder top"));
    World world(level.terrain);
    const BodyId hero = world.add({Bitmask::box(2, 4), {1, 0}});
    CHECK(world.move(hero, {0, 12}).position == Vec2i{1, 6});
    CHECK(world.overlaps(world.shape(hero).at({1, 8}), {layers::ladder}));
    CHECK(world.move(hero, {0, 4}, {.drop_through = true}).position == Vec2i{1, 10});
}

TEST_CASE("each name has its own material, and a name that matches nothing is an error") {
    const Files files = strip_map(strip("Lava", "1,0,0") + strip("Ice", "0,1,0") + strip("Ladders", "0,0,1"),
                                  "<tile id='4' type='belt'/>");
    const Level level =
        load(files, "m.tmx", {.materials = {{"lava", materials::rock}, {"ice", materials::rock}, {"belt", {}}}})
            .value();
    CHECK(level.materials ==
          std::map<std::string, MaterialId>{{"belt", 1}, {"ice", 2}, {"lava", 3}, {"ladder", 4}, {"Ladders", 4}});
    CHECK(level.terrain.material_at({0, 0}) == level.material("LAVA"));
    CHECK(level.terrain.material_at({4, 0}) == level.material("ice"));
    CHECK(!level.material("mud"));
    CHECK_THAT(top_row(files, {.materials = {{"ladder", materials::ladder}}}),
               mentions("nothing is called 'ladder'") && mentions("'Ice', 'Ladders', 'Lava', 'belt'"));
    CHECK_THAT(top_row(files, {.ignored = {"t:5"}}), mentions("LevelOptions::ignored") && mentions("'t:0-4'"));
    CHECK_THAT(top_row(files, {.level = "cave"}), mentions("no level called 'cave'; it has 'm'"));
    CHECK(top_row(strip_map(strip("Collision", "1,4,2")),
                  {.materials = {{"t:2-3", materials::platform}}, .ignored = {"t:1"}}) == "####--......");
}

TEST_CASE("an ambiguous file has a warning that names the cause and the option") {
    const auto check = [](const Files& files, const std::string& cause, const std::string& option,
                          const LevelOptions& settled) {
        CHECK_THAT(warnings_of(files), mentions(cause) && mentions("LevelOptions::" + option));
        CHECK_THAT(warnings_of(files, settled), !mentions("m.tmx"));
    };
    const std::string ground = strip("Ground", "1,0,0"), solid = described(0, property("solid", "true"));
    check(strip_map(ground + strip("Trees", "0,1,0")), "'Ground', 'Trees'", "layers", {{"Ground"}});
    check(strip_map(ground + strip("Coins", "0,4,0"), described(3, shapes("<object width='2' height='2'/>"))),
          "other tiles of the layers 'Ground'", "layers", {{"Ground"}});
    check(strip_map(ground + "<objectgroup name='Pipes'><object width='2' height='2'/></objectgroup>"), "'Pipes'",
          "layers", {{"Pipes"}});
    check(strip_map(ground + strip("Background", "0,1,0"), solid), "'Background'", "ignored",
          {.ignored = {"Background"}});
    check(strip_map(strip("Platforms", "1,0,0")), "'Platforms'", "materials",
          {.materials = {{"platforms", materials::platform}}});
    check(strip_map(strip("Collision", "1,0,0") + strip("Bridge collision", "0,1,0")), "'Bridge collision'",
          "materials", {.materials = {{"bridge collision", {}}}});
    check(strip_map(strip("Collision", "1,2,0")), "'t:0', 't:1'", "materials",
          {.materials = {{"t:1", materials::platform}}});
    check(strip_map("<objectgroup name='Collision'><object width='2' height='2'/><object type='door' width='2' "
                    "height='2'/></objectgroup>"),
          "'door'", "ignored", {.ignored = {"door"}});
    check(strip_map(ground, described(0, property("collision", "north"))), "'north'", "materials",
          {.materials = {{"north", materials::platform}}});
    Files floor = strip_map(strip("Sand", "1,0"), "", 2, Bitmask::box(32, 32));
    floor["m.tmx"] = replaced(floor["m.tmx"], "width='2' height='1' tilewidth='32' tileheight='32'",
                              "width='20' height='20' tilewidth='4' tileheight='4'");
    floor["m.tmx"] = replaced(floor["m.tmx"], "name='Sand'", "name='Sand' offsety='40'");
    check(floor, "'Sand' is one solid slab", "layers", {{"Sand"}});
    CHECK(warnings_of(strip_map(strip("Collision", "1,5,0") + strip("Collision triggers", "0,0,1") + ground)).empty());
}

TEST_CASE("a level explains itself") {
    CHECK(load(strip_map(strip("Art", "1,1,0") + strip("Collision", "1,1,5") + strip("Water", "1,0,1")), "m.tmx")
              ->explanation == "layer 'Art': 2 tiles: left out, since nothing marks them\n"
                               "layer 'Collision': 3 tiles: solid as markers, since 'Collision' marks collision\n"
                               "layer 'Water': 2 tiles: 'water' as whole tiles, since 'Water' is a usual name\n");
}

TEST_CASE("a picture that no solid pixel needs is never opened") {
    const auto opens_picture = [](const std::string& layers, const std::string& tiles = "",
                                  TileShape shape = TileShape::automatic) {
        const std::string map = strip_map(layers, tiles).at("m.tmx");
        bool is_opened = false;
        const auto read = [&](const std::filesystem::path& path) -> Result<std::vector<std::byte>> {
            is_opened |= path != "m.tmx";
            const auto bytes = std::as_bytes(std::span(map));
            return std::vector(bytes.begin(), bytes.end());
        };
        return !load_tiled("m.tmx", {.read_file = read, .tile_shape = shape}) || is_opened;
    };
    const std::string wall = shapes("<object type='solid' width='4' height='4'/>"),
                      coin = shapes("<object gid='4' y='4'/>");
    CHECK(!opens_picture(strip("Art", "1,2,3") + strip("Water", "1,0,0") + wall +
                         "<imagelayer><image source='sky.png'/></imagelayer>"));
    CHECK(!opens_picture(strip("Art", "1,2,3") + shapes("<object gid='1' y='4'/>"), described(0, wall)));
    CHECK(!opens_picture(strip("Collision", "1,2,3") + coin, "", TileShape::cells));
    CHECK(opens_picture(strip("Collision", "1,2,3")));

    Files files = strip_map(wall + coin);
    CHECK(load(files, "m.tmx")->objects.at(1).mask.count() == 8);
    files.erase("t.png");
    CHECK(load(files, "m.tmx")->objects.at(1).mask.count() == 16);
    CHECK_THAT(warnings_of(files), mentions("'t.png'") && mentions("LevelOptions::tile_shape"));
}

TEST_CASE("a ladder can be climbed where it crosses one-way ground") {
    const std::string ladder = "<object type='ladder' y='10' width='4' height='30'/>",
                      floors = "<object type='one way' y='10' width='8' height='8'/>"
                               "<object type='solid' y='36' width='8' height='4'/>";
    for (const std::string& objects : {ladder + floors, floors + ladder}) {
        const Level level = load(strip_map(shapes(objects)), "m.tmx").value();
        CHECK(row_of(level.terrain, 10) == "TTTT----....");
        CHECK(row_of(level.terrain, 17) == "TTTT----....");
        CHECK(row_of(level.terrain, 18) == "LLLL........");
        CHECK(row_of(level.terrain, 36) == "########....");
        World world(level.terrain);
        const BodyId hero = world.add({Bitmask::box(2, 4), {1, 0}});
        CHECK(world.move(hero, {0, 12}).position == Vec2i{1, 6});
        for (int y = 6; y < 32; ++y) {
            CHECK(world.overlaps(world.shape(hero).at({1, y + 1}), {layers::ladder}));
            CHECK(world.move(hero, {0, 1}, {.drop_through = true}).position.y == y + 1);
        }
    }
}

TEST_CASE("the word collision may stand beside a ladder or a one-way platform") {
    const auto beside_walls = [](const std::string& name) {
        return top_row(strip_map(strip("Collision", "1,0,0") + strip(name, "0,1,0")));
    };
    for (const char* name : {"Collision_OneWay", "OneWayColliders", "collision (jump through)"})
        CHECK(beside_walls(name) == "####----....");
    for (const char* name : {"Collision Ladders", "LadderCollision"}) CHECK(beside_walls(name) == "####LLLL....");
    for (const char* name : {"Water collision", "Ladder collision sounds", "Ladders (no collision)"})
        CHECK(beside_walls(name) == "####........");
}

TEST_CASE("a name that is close to a usual one has a warning") {
    const std::string walls = strip("Collision", "1,0,0");
    for (const std::string name :
         {"Collision slopes", "Collision (hidden)", "Collision water", "Deep Water", "Rope ladders", "OneWayUp"}) {
        const Files files = strip_map(walls + strip(name, "0,1,0"));
        CHECK_THAT(warnings_of(files), mentions("'" + name + "'") && mentions("LevelOptions::materials"));
        CHECK(warnings_of(files, {.materials = {{name, materials::water}}}).empty());
        CHECK(warnings_of(files, {.ignored = {name}}).empty());
    }
    for (const char* name : {"Water bottles", "Background water", "Waterfall", "Collision sounds"})
        CHECK(warnings_of(strip_map(walls + strip(name, "0,1,0"))).empty());
    for (const std::string name : {"ladder_top", "WaterSurface"})
        CHECK_THAT(warnings_of(strip_map(strip("Ground", "1,4,0"), "<tile id='3' type='" + name + "'/>")),
                   mentions(name));

    const std::string art = strip("Art", "1,0,0"),
                      things = "<objectgroup name='Things'><object name='north' width='2' height='2'/></objectgroup>";
    CHECK(warnings_of(strip_map(art + things)).empty());
    CHECK_THAT(warnings_of(strip_map(art + replaced(things, "Things", "Walls"))), mentions("'Walls' are not solid"));
    CHECK_THAT(warnings_of(strip_map(art + replaced(things, "name='north'", "type='wall'"))),
               mentions("'Things' are not solid"));
}

TEST_CASE("choosing layers does not drop a material without a warning") {
    const Files files = strip_map(strip("Ground", "1,0,0") + strip("Ladders", "0,1,0") + strip("Lava", "0,0,1"));
    CHECK(top_row(files, {{"Ground"}}) == "####........");
    CHECK_THAT(warnings_of(files, {{"Ground"}}),
               mentions("the layers 'Ladders' have") && mentions("LevelOptions::layers"));
    CHECK_THAT(warnings_of(files, {{"Ground", "Ladders"}, {{"lava", materials::rock}}}),
               mentions("the layers 'Lava' have"));
    CHECK(top_row(files, {{"Ground", "Ladders"}}) == "####LLLL....");
    CHECK(warnings_of(files, {{"Ground", "Ladders"}}).empty());
    CHECK(warnings_of(files, {.layers = {"Ground"}, .ignored = {"Ladders"}}).empty());
}

TEST_CASE("water that is marked as colliding has a warning") {
    const std::string walls = strip("Collision", "1,0,0"), collides = property("collides", "true");
    for (const Files& files :
         {strip_map(walls + strip("Water", "0,4,0"), described(3, collides)),
          strip_map(walls + strip("Water", "0,4,0", collides)),
          strip_map(walls + shapes(text("<object type='Water' x='4' width='4' height='4'>", collides, "</object>")))}) {
        CHECK(top_row(files) == "####wwww....");
        CHECK_THAT(warnings_of(files), mentions("'Water' are marked as colliding too"));
        CHECK(warnings_of(files, {.materials = {{"water", materials::rock}}}).empty());
    }
    CHECK(warnings_of(strip_map("<group name='Collision'>" + walls + strip("Water", "0,4,0") + "</group>")).empty());
}

TEST_CASE("tiles with no shapes are explained when only shapes count") {
    const Files files = strip_map(strip("Ground", "1,0,0") + strip("Water", "0,4,4"),
                                  described(0, shapes("<object width='4' height='4'/>")));
    CHECK(top_row(files, {.tile_shape = TileShape::shapes}) == "####........");
    CHECK_THAT(load(files, "m.tmx", {.tile_shape = TileShape::shapes})->explanation,
               mentions("layer 'Water': 2 tiles: left out, since they have no collision shapes"));
}

TEST_CASE("materials overlap alike in a small map and in a large one, away from the origin") {
    const std::string objects = shapes("<object type='water' x='-8' y='-4' width='20' height='8'/>"
                                       "<object type='one way' x='-8' width='6' height='2'/>"
                                       "<object type='ladder' x='-4' y='-2' width='6' height='6'/>"
                                       "<object type='solid' x='1' width='3' height='2'/>");
    for (const int columns : {3, 1000}) {
        const Terrain terrain = load(strip_map(objects, "", columns), "m.tmx")->terrain;
        CHECK(row_of(terrain, -2).substr(0, 20) == "wwwwTTTTTTwwwwwwwwww");
        CHECK(row_of(terrain, 0).substr(0, 20) == "----TTLLL###wwwwwwww");
    }
}
