#include "files.hpp"

namespace {

std::string base64(std::string_view bytes) {
    std::string out;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto at = [&](std::size_t i) { return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0; };
        out +=
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(at(bit / 8) << 8 | at(bit / 8 + 1)) >>
                                                                                   (10 - bit % 8) &
                                                                               63];
    }
    return out.append((4 - out.size() % 4) % 4, '=');
}

constexpr std::array<std::string_view, 6> encodings{"csv", "xml", "", "zlib", "gzip", "zstd"};

std::string encoded(const std::vector<std::uint32_t>& ids, std::string_view how) {
    std::string out, raw(reinterpret_cast<const char*>(ids.data()), 4 * ids.size()), packed(raw.size() + 100, 0);
    for (const std::uint32_t id : ids)
        out += how == "xml" ? text("<tile gid='", id, "'/>") : text(out.empty() ? "" : ",", id);
    if (how == "csv" || how == "xml") return out;
    if (how.empty()) return base64(raw);
    if (how == "zstd")
        return base64(packed.substr(0, ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size(), 1)));
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(raw.data());
    stream.avail_in = static_cast<uInt>(raw.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflateInit2_(&stream, 6, Z_DEFLATED, how == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION, sizeof(stream));
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return base64(packed.substr(0, stream.total_out));
}

// Three tilesets: one with a partial column, one with large tiles, a key and an offset, and a collection.
Files generated_map(std::uint32_t seed, std::string_view how, bool infinite) {
    Random random(seed);
    const auto noise = [&](int width, int height) {
        const Bitmask first = random.mask(width, height);
        return first ^ Bitmask::ellipse(width, height / 2);
    };
    Files files{
        {"a.png", png_of(noise(47, 32))}, {"b.png", png_of(noise(55, 43), true)}, {"c.png", png_of(noise(9, 30))}};
    const Vec2i offset = random.within(6);
    files["b.tsx"] = text("<tileset name='b' tilewidth='24' tileheight='18' margin='2' spacing='3'><tileoffset x='",
                          offset.x, "' y='", offset.y, "'/><image source='b.png' trans='ff00ff'/></tileset>");
    std::string map =
        text("<map orientation='orthogonal' width='16' height='16' tilewidth='16' tileheight='16' infinite='",
             infinite ? 1 : 0, "'>",
             "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16'><image source='a.png'/></tileset>"
             "<tileset firstgid='5' source='b.tsx'/>"
             "<tileset firstgid='9' name='c' tilewidth='9' tileheight='30'><tile id='0'><image "
             "source='c.png'/></tile></tileset>");
    for (const char* group : {"name='shown'", "name='hidden' visible='0'", "name='moved' offsetx='5' offsety='3'"}) {
        std::vector<std::uint32_t> ids(256);
        for (std::uint32_t& id : ids) {
            if (random.one_in(4)) id = static_cast<std::uint32_t>(random.between(1, 9));
            if (id != 0) id |= static_cast<std::uint32_t>(random.between(0, 7)) << 29;
        }
        const std::string cells = encoded(ids, how);
        map += text("<group ", group, "><layer name='tiles' width='16' height='16'><data ",
                    how == "xml"   ? ""
                    : how == "csv" ? "encoding='csv'"
                                   : text("encoding='base64'", how.empty() ? "" : text(" compression='", how, "'")),
                    ">", infinite ? "<chunk x='-16' y='-32' width='16' height='16'>" + cells + "</chunk>" : cells,
                    "</data></layer></group>");
    }
    files["map.tmx"] = map + "</map>";
    return files;
}

#ifdef PIXHIT_TMXRASTERIZER
Bitmask drawn_by_tiled(const std::filesystem::path& map, const std::string& flags = "") {
    const std::string command = text("QT_QPA_PLATFORM=offscreen '" PIXHIT_TMXRASTERIZER "' --no-smoothing ", flags,
                                     " '", map.string(), "' drawn.png 2>/dev/null");
    REQUIRE(std::system(command.c_str()) == 0); // NOLINT(*env33*, *mt-unsafe*): it is the reference
    return load_mask("drawn.png").value();
}

// As a game would.
Bitmask drawn_from_data(const Level& level) {
    std::vector<Bitmask> textures;
    for (const LevelImage& image : level.images) {
        const Image pixels = load_image(image.path).value();
        textures.push_back(image.color_key ? Bitmask::from_color_key(pixels.view(), *image.color_key)
                                           : Bitmask::from_alpha(pixels.view()));
    }
    Bitmask screen(level.terrain.bounds().w, level.terrain.bounds().h);
    for (const LevelLayer& layer : level.layers) {
        if (!layer.visible) continue;
        for (const LayerTile& tile : layer.tiles) {
            const LevelSprite& sprite = level.sprites[tile.sprite];
            const Bitmask flipped = detail::with_flips(textures[sprite.image].cropped(sprite.source), sprite.flips);
            screen.draw(flipped.resized(sprite.size.x, sprite.size.y).at(tile.position - level.terrain.origin()));
        }
    }
    return screen;
}
#endif

} // namespace

TEST_CASE("every encoding gives the same level") {
    for (const bool infinite : {false, true}) {
        const Level first = load(generated_map(1, "csv", infinite), "map.tmx").value();
        CHECK(first.terrain.bounds() == (infinite ? Rect{-256, -512, 261, 259} : Rect{0, 0, 261, 259}));
        CHECK(first.warnings.empty());
        for (const std::string_view how : encodings)
            CHECK(load(generated_map(1, how, infinite), "map.tmx")->terrain.hash() == first.terrain.hash());
    }
}

#ifdef PIXHIT_TMXRASTERIZER
TEST_CASE("tile layers are what Tiled draws") {
    std::filesystem::create_directories("generated");
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        for (const auto& [name, bytes] : generated_map(seed, encodings[seed % 5], seed % 2 != 0))
            std::ofstream("generated/" + name, std::ios::binary) << bytes;
        CAPTURE(seed);
        CHECK((load_tiled("generated/map.tmx")->terrain.solid() ^ drawn_by_tiled("generated/map.tmx")).count() == 0);
        CHECK(
            (drawn_from_data(load_tiled("generated/map.tmx").value()) ^ drawn_by_tiled("generated/map.tmx")).count() ==
            0);
    }
    if (real_levels().empty()) return;
    const auto folder = real_levels() / "tiled";
    CHECK(load_tiled(folder / "perspective_walls.tmx")->terrain.solid() ==
          drawn_by_tiled(folder / "perspective_walls.tmx"));
    CHECK(load_tiled(folder / "orthogonal-outside.tmx", {{"Fringe"}})->terrain.solid() ==
          drawn_by_tiled(folder / "orthogonal-outside.tmx", "--show-layer Fringe"));
    CHECK_THAT(load_tiled(folder / "desert.tmx")->warnings.at(0),
               mentions("all solid") && mentions("LevelOptions::layers"));
    for (const char* layer : {"ground", "above", "castledeco"}) {
        const auto map = folder / "sticker-knight/map/sandbox2.tmx";
        const Bitmask drawn = drawn_by_tiled(map, text("--show-layer ", layer));
        CAPTURE(layer);
        CHECK((load_tiled(map, {{layer}})->terrain.solid() ^ drawn).count() < drawn.count() / 50);
    }
}
#endif

TEST_CASE("what a map marks as collision is solid, and nothing else") {
    const std::string art = tile_layer("art", "1,2,0,0,0,0");
    const auto pixels = [](const Files& files, const LevelOptions& options = {}) {
        return load(files, "m.tmx", options)->terrain.solid().count();
    };
    CHECK(pixels(small_map(art)) == 96);
    CHECK(pixels(small_map(art + tile_layer("Collision", "0,0,0,1,0,0"))) == 32);
    CHECK(pixels(small_map(art + tile_layer("Collision", "0,0,0,1,0,0")), {{"ART"}}) == 96);
    CHECK(pixels(small_map(
              art,
              "<tile id='1'><properties><property name='collides' type='bool' value='true'/></properties></tile>")) ==
          64);
    CHECK(pixels(small_map(
              art + "<objectgroup><object class='solid' x='2' y='9' width='5' height='3'/></objectgroup>")) == 15);

    const std::string shape =
        "<tile id='0'><objectgroup><object x='1' y='2' width='3' height='2'/></objectgroup></tile>";
    CHECK(load(small_map(art, shape), "m.tmx")->terrain.solid().bounds() == Rect{1, 2, 3, 2});
    CHECK(load(small_map(tile_layer("art", "3221225473,0,0,0,0,0"), shape), "m.tmx")->terrain.solid().bounds() ==
          Rect{4, 4, 3, 2});

    const Terrain terrain = load(small_map(art + tile_layer("Water", "2,0,2,0,0,0"), "<tile id='0' type='Stone'/>"),
                                 "m.tmx", {.materials = {{"stone", materials::rock}, {"water", materials::water}}})
                                ->terrain;
    CHECK(terrain.material(terrain.material_at({5, 0}).value()) == materials::rock);
    CHECK(terrain.material(terrain.material_at({1, 0}).value()) == materials::water);
    CHECK(terrain.material(terrain.material_at({9, 0}).value()) == materials::dirt);
    CHECK_THAT(load(small_map(""), "m.tmx")->warnings.at(0), mentions("is empty"));
}

TEST_CASE("objects come back with their names, properties and masks") {
    Files files = small_map("<objectgroup name='things' offsetx='100'>"
                            "<object name='door' type='exit' x='4' y='6' width='10' height='2' rotation='90'>"
                            "<properties><property name='to' value='cave'/></properties></object>"
                            "<object x='1' y='1'><polyline points='0,0 -5,0 -5,3'/></object>"
                            "<object template='sub\\coin.tx' x='20' y='30' width='16' height='16'/></objectgroup>");
    files["sub/coin.tx"] =
        "<template><tileset firstgid='7' source='../t.tsj'/><object name='coin' gid='2147483655'/></template>";
    files["t.tsj"] =
        R"({"image":"t.png","tilewidth":8,"tileheight":8,"tiles":{"0":{"type":"loot"}},"tileproperties":{"0":{"worth":5}}})";
    const std::vector<LevelObject> objects = load(files, "m.tmx")->objects;
    REQUIRE(objects.size() == 3);
    const auto covers = [](const LevelObject& o) {
        return detail::narrow(detail::stamp_of(o.mask.at(o.position)).bounds());
    };
    CHECK(text(objects[0].name, objects[0].class_name, objects[0].layer, objects[0].properties.at("to")) ==
          "doorexitthingscave");
    CHECK(covers(objects[0]) == Rect{102, 6, 2, 10});
    CHECK(objects[1].mask.count() == 9);
    CHECK(objects[1].points.size() == 3);
    CHECK(text(objects[2].name, objects[2].class_name, objects[2].properties.at("worth")) == "coinloot5");
    CHECK(covers(objects[2]) == Rect{120, 14, 8, 16});
}

TEST_CASE("a map gives the same level however it was saved") {
    Files files = small_map(tile_layer("art", "1,2,0,\n0,0,2"));
    files["grüne höhle/t.png"] = files["t.png"];
    files["windows.tmx"] =
        "\xEF\xBB\xBF" + replaced(replaced(replaced(files["m.tmx"], "\n", "\r\n"), "t.png", "grüne höhle\\t.png"),
                                  "<layer ", "<new/><layer new='1' ");
    files["m.tmj"] = "\xEF\xBB\xBF"
                     R"({"orientation":"orthogonal","width":3,"height":2,"tilewidth":8,"tileheight":8,
        "tilesets":[{"firstgid":1,"image":"t.png","tilewidth":8,"tileheight":8}],
        "layers":[{"type":"tilelayer","name":"<art>","width":3,"height":2,"data":[1,2,0,0,0,2]}]})";
    for (const char* name : {"windows.tmx", "m.tmj"})
        CHECK(load(files, name)->terrain.hash() == load(files, "m.tmx")->terrain.hash());
}

TEST_CASE("a bad map gives one line with the file, the place and the cause") {
    const auto spoilt = [](const std::string& from, const std::string& to) {
        Files files = small_map(tile_layer("art", "1,2,0,0,0,0"));
        files["m.tmx"] = replaced(files["m.tmx"], from, to);
        files["loop.tx"] = "<template><object template='loop.tx'/></template>";
        return error_of(load(files, "m.tmx"));
    };
    CHECK(spoilt("orthogonal", "isometric") == "m.tmx: the map is isometric; only orthogonal maps can be loaded");
    CHECK(spoilt("1,2,0", "1,3,0") ==
          "m.tmx: layer 'art': the cell at column 1, row 0 has tile ID 3, which is in no tileset");
    CHECK(spoilt("name='t'", "source='gone.tsx'") == "m.tmx: gone.tsx: no such file");
    CHECK(spoilt("t.png", "gone.png") == "m.tmx: tileset 't': gone.png: no such file");
    CHECK_THAT(spoilt("1,2,0,0", "1"), mentions("holds 3 cells of 6"));
    CHECK_THAT(spoilt("encoding='csv'>1,2,0,0,0,0", "encoding='base64' compression='zlib'>eJxj"),
               mentions("truncated"));
    CHECK_THAT(spoilt("</map>", "<lay"), mentions("m.tmx: line 4: "));
    CHECK_THAT(spoilt("</map>", "<objectgroup><object template='loop.tx'/></objectgroup></map>"),
               mentions("loop.tx: the template refers to itself"));
    CHECK_THAT(spoilt("width='3'", "width='60000'"), mentions("limit of 65536"));
    CHECK_THAT(spoilt("width='3'", "width='wide'"), mentions("width is wide"));
    CHECK_THAT(spoilt("</map>", replaced(std::string(500, '<'), "<", "<group>") +
                                    replaced(std::string(500, '>'), ">", "</group>") + "</map>"),
               mentions("nested"));
    CHECK_THAT(error_of(load(small_map(tile_layer("art", "0,0,0,0,0,0")), "m.tmx", {{"walls"}})),
               mentions("no layer called 'walls'; it has 'art'"));
    CHECK(error_of(load({{"m.tmj", "{\n\"layers\":["}}, "m.tmj")) == "m.tmj: line 2: the file is truncated");
}

TEST_CASE("bad JSON is refused with its true cause") {
    const auto cause = [](const std::string& json) { return error_of(load({{"m.tmj", json}}, "m.tmj")); };
    CHECK_THAT(cause("{\"a\":1,\n}"), mentions("line 2: this is not valid JSON") && mentions("unexpected '}'"));
    CHECK(cause("") == "m.tmj: the file is empty");
    CHECK_THAT(cause("{\"a\":1},"), mentions("unexpected ','"));
    CHECK_THAT(cause("{\"a\":1e999}"), mentions("number overflow"));
    CHECK_THAT(cause("{\"a\":\"cut"), mentions("truncated"));
    CHECK_THAT(cause("{\"a\":" + std::string(100000, '[')), mentions("nested too deeply"));
}

TEST_CASE("an embedded picture is read") {
    Files files = strip_map(strip("Ground", "4,0,1"));
    files["m.tmx"] = replaced(files["m.tmx"], "source='t.png' width='20' height='4'/>",
                              "format='png'><data encoding='base64'>" + base64(files["t.png"]) + "</data></image>");
    const std::size_t size = files.extract("t.png").mapped().size();
    CHECK(top_row(files) == "##......####");
    CHECK(load(files, "m.tmx")->images.at(0).embedded.size() == size);
}

TEST_CASE("a small file cannot ask for much data or much drawing") {
    std::string objects;
    for (int i = 0; i < 600; ++i) objects += "<object template='big.tx'/>";
    Files files = strip_map("<objectgroup>" + objects + "</objectgroup>");
    files["big.tx"] = "<template><object>" + property("note", std::string(1 << 20, 'x')) + "</object></template>";
    CHECK_THAT(top_row(files), mentions("take more than the limit of 536870912 bytes"));

    files["m.tmx"] = "<map orientation='orthogonal' width='100' height='100' tilewidth='1' tileheight='1'>"
                     "<tileset firstgid='1' tilewidth='4096' tileheight='4096'><image source='t.png' width='4096' "
                     "height='4096'/></tileset>"
                     "<layer name='water' width='100' height='100'><data encoding='csv'>" +
                     encoded(std::vector<std::uint32_t>(10000, 1), "csv") + "</data></layer></map>";
    CHECK_THAT(top_row(files), mentions("cover more pixels than the limit"));
}
