// Where Tiled puts things.

#include "files.hpp"

namespace {

Terrain walls(const std::string& objects) {
    return load(strip_map("<objectgroup name='Collision'>" + objects + "</objectgroup>"), "m.tmx")->terrain;
}

} // namespace

TEST_CASE("shapes that share a fractional edge leave no slit, and do not overlap") {
    for (int tenths = 41; tenths < 70; ++tenths) {
        const auto decimal = [](int value) { return text(value / 10, ".", value % 10); };
        const std::string edge = decimal(tenths), reach = decimal(tenths - 4),
                          left =
                              text("<object x='0.4'><polygon points='0,0 ", reach, ",0 ", reach, ",4 0,4'/></object>"),
                          right = text("<object x='", edge, "' width='", decimal(100 - tenths), "' height='4'/>");
        CAPTURE(edge);
        CHECK(row_of(walls(left + right), 0) == "##########..");
        CHECK(walls(left).solid().count() + walls(right).solid().count() == 40);
    }
}

TEST_CASE("a polygon with whole corners is Bitmask::polygon") {
    Random random(3);
    for (int round = 0; round < 100; ++round) {
        std::vector<Vec2i> corners;
        std::string points;
        for (int i = 0; i < 5; ++i) {
            corners.push_back(random.within(20));
            points += text(corners.back().x, ",", corners.back().y, " ");
        }
        const Level level =
            load(strip_map("<objectgroup><object><polygon points='" + points + "'/></object></objectgroup>"), "m.tmx")
                .value();
        REQUIRE(level.objects.at(0).mask == Bitmask::polygon(corners));
    }
}

TEST_CASE("a capsule has round ends") {
    const Bitmask lying = Bitmask::from_ascii({".##########.", "############", "############", ".##########."});
    CHECK((walls("<object width='12' height='4'><capsule/></object>").solid() ^ lying).count() == 0);
    CHECK((walls("<object width='4' height='12'><capsule/></object>").solid() ^ lying.transposed()).count() == 0);
}

TEST_CASE("a wall outside the map is kept") {
    const Terrain terrain = walls("<object x='-2' width='2' height='4'/><object x='11' width='3' height='4'/>");
    CHECK(terrain.origin() == Vec2i{-2, 0});
    CHECK(row_of(terrain, 0) == "##...........###");
    CHECK_THAT(
        warnings_of(strip_map("<objectgroup name='Collision'><object x='99999' width='2' height='4'/></objectgroup>")),
        mentions("too far"));
}

TEST_CASE("a tile is fitted to its box, and its offset is scaled with it") {
    const auto solid = [](const std::string& attributes, const std::string& inside, const std::string& layers) {
        Files files =
            strip_map(text("<tileset firstgid='9' ", attributes, ">", inside,
                           "<tile id='0'><image source='wide.png' width='2' height='1'/></tile></tileset>", layers));
        files["wide.png"] = png_of(Bitmask::box(2, 1));
        return load(files, "m.tmx")->terrain.solid().bounds();
    };
    const std::string fit = "fillmode='preserve-aspect-fit'", grid = "tilerendersize='grid' ",
                      offset = "<tileoffset x='1' y='0'/>", cell = strip("Ground", "9,0,0"),
                      object = "<objectgroup><object type='solid' gid='9' y='4' width='4' height='4'/></objectgroup>";
    CHECK(solid("", offset, cell) == Rect{1, 3, 2, 1});
    CHECK(solid(grid, offset, cell) == Rect{2, 0, 4, 4});
    CHECK(solid(grid + fit, "", cell) == Rect{0, 1, 4, 2});
    CHECK(solid(grid + fit, "", strip("Ground", "536870921,0,0")) == Rect{1, 0, 2, 4});
    CHECK(solid(fit, offset, object) == Rect{2, 1, 4, 2});
}

TEST_CASE("an old image layer has a position") {
    const Files files = strip_map("<imagelayer name='Collision' x='4' y='1'><image source='t.png'/></imagelayer>");
    CHECK(load(files, "m.tmx")->terrain.solid().bounds() == Rect{4, 1, 7, 3});
    CHECK(load(files, "m.tmx")->layers.at(0).origin == Vec2i{4, 1});
}

TEST_CASE("a sheet that has grown since the map was saved is counted afresh") {
    Files files = strip_map(strip("Ground", "4,0,0"));
    files["m.tmx"] = replaced(files["m.tmx"], "width='20' height='4'", "width='8' height='8'");
    CHECK(top_row(files) == "##..........");
    CHECK(load(files, "m.tmx")->sprites.at(0).source == Rect{12, 0, 4, 4});
}
