#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <set>

TEST_CASE("terrain edits equal an array of materials") {
    Random random(80);
    const Vec2i origin{-17, 40};
    const Material base =
        GENERATE(Material{}, Material{layers::terrain | layers::user, true, true}, Material{layers::none});
    const Bitmask start = random.mask(100, 70);
    Terrain terrain(start.centered(), origin, base);
    for (const Material m : std::array{materials::rock, materials::water, materials::platform,
                                       Material{layers::terrain | layers::user, true, false}})
        terrain.add_material(m);
    std::vector<int> cells;
    for (int i = 0; i < 7000; ++i) cells.push_back(start.get({i % 100, i / 100}) ? 0 : -1);

    for (int round = 0; round < 100; ++round) {
        const Bitmask brush = round % 25 == 24 ? Bitmask(terrain.solid()) : random.pivoted_mask(60);
        const Placed placed = brush.at(origin + random.inside({-30, -30, 130, 100}));
        const int call = random.between(0, 4), to = call < 2 ? -1 : call == 2 ? 0 : random.between(0, 4);
        std::vector<Vec2i> changed;
        for (const Vec2i p : model::pixels(placed)) {
            if (!terrain.bounds().contains(p)) continue;
            int& cell = cells.data()[(p.y - origin.y) * 100 + p.x - origin.x];
            const bool may = cell == -1 || call == 1 || call == 4 || (call != 2 && terrain.material(cell).destructible);
            if (may && std::exchange(cell, to) != to) changed.push_back(p);
        }
        const Terrain before = terrain;
        const TerrainEdit edit = call == 0   ? terrain.carve(placed)
                                 : call == 1 ? terrain.erase(placed)
                                 : call == 2 ? terrain.fill(placed)
                                 : call == 3 ? terrain.fill(placed, to)
                                             : terrain.paint(placed, to);
        REQUIRE(edit == TerrainEdit{std::ssize(changed), model::bounds(changed)});
        REQUIRE((terrain.hash() == before.hash()) == changed.empty());
        REQUIRE(std::ranges::all_of(changed, [&](Vec2i p) {
            return before.material_at(p) != terrain.material_at(p) &&
                   std::ranges::any_of(terrain.dirty(), [&](Rect r) { return r.contains(p); });
        }));
        REQUIRE(terrain.solid() == model::mask_where(100, 70, [&](Vec2i p) {
                    const int cell = cells.data()[p.y * 100 + p.x];
                    if (cell != (terrain.material_at(p + origin) ? *terrain.material_at(p + origin) : -1))
                        FAIL("wrong material at " << p);
                    return cell >= 0 && (terrain.material(cell).layer & layers::terrain) != 0 &&
                           !terrain.material(cell).one_way;
                }));
    }
    CHECK(load_terrain(save(terrain))->hash() == terrain.hash()); // so the hash does not depend on history
}

TEST_CASE("a terrain of one material pays for bits only") {
    Terrain terrain(Bitmask::box(1024, 1024), {}, materials::rock);
    terrain.erase(Bitmask::circle(300));
    terrain.fill(Bitmask::circle(100));
    CHECK(terrain.memory_bytes() < terrain.solid().memory_bytes() + 256);
    CHECK_THROWS_WITH(terrain.fill(Bitmask::circle(9), 1), mentions("material 1 is unknown"));
    CHECK_THROWS_WITH(Terrain(Bitmask(), {INT_MAX, 0}), mentions("outside the world"));
}

TEST_CASE("dirty rectangles stay few, and distant edits stay apart") {
    Terrain terrain(Bitmask::box(2000, 100));
    for (const int x : {0, 1900}) terrain.carve(Bitmask::box(5, 5).at({x, 0}));
    CHECK(std::ranges::equal(terrain.dirty(), std::array{Rect{0, 0, 5, 5}, Rect{1900, 0, 5, 5}}));
    for (int x = 0; x < 2000; x += 10) terrain.carve(Bitmask::box(1, 1).at({x, 50}));
    CHECK(terrain.dirty().size() == 32);
    terrain.clear_dirty();
    CHECK(terrain.dirty().empty());
}

TEST_CASE("a colour-coded image gives materials") {
    const std::array<std::uint8_t, 12> pixels{250, 3, 0, 255, 0, 0, 0, 255, 255, 0, 0, 0};
    Terrain terrain = Terrain::from_image({pixels.data(), 3, 1}, {{{255, 0, 0}, materials::rock}}, 8);
    CHECK(terrain.carve(Bitmask::box(3, 1)) == TerrainEdit{1, {1, 0, 1, 1}});
    CHECK(terrain.material_at({0, 0}) == MaterialId{1});
    if (const auto image = art_image("terrains", "blizzard-mask")) {
        terrain = Terrain::from_image(image->view(), {{{255, 0, 0}, materials::rock}});
        CHECK(terrain.carve(Bitmask::box(4096, 2048)).pixels == 3217749);
        CHECK(terrain.solid().count() == 532967);
    }
}

TEST_CASE("a cut finds what it loosened, and drawn islands stay") {
    const Bitmask level = Bitmask::from_ascii({"..............", //
                                               ".###..#######.", //
                                               ".###..........", //
                                               "..#.....#.....", //
                                               "..#...........", //
                                               "##############"});
    const Bitmask dot = Bitmask::box(1, 1);
    Terrain terrain(level, {100, 0});
    SECTION("a tree falls when its trunk is cut") {
        const TerrainCut cut = terrain.cut(dot.at({102, 4}));
        REQUIRE(cut.pieces.size() == 1);
        CHECK(cut.pieces[0].position == Vec2i{101, 1});
        CHECK(cut.pieces[0].mask == Bitmask::from_ascii({"###", "###", ".#."}));
        CHECK(cut.edit == TerrainEdit{8, {101, 1, 3, 4}});
        CHECK(terrain.solid().count() == level.count() - 8);
    }
    SECTION("it can be found without being lifted") {
        CHECK(terrain.cut(dot.at({102, 4}), {.lift = false}).pieces.size() == 1);
        CHECK(terrain.solid().count() == level.count() - 1);
    }
    SECTION("it stays if it is too large, or holds rock") {
        CHECK(Terrain(terrain).cut(dot.at({102, 4}), {2}).pieces.empty());
        terrain.paint(dot.at({101, 1}), terrain.add_material(materials::rock));
        CHECK(terrain.cut(dot.at({102, 4})).pieces.empty());
    }
    SECTION("a nicked island stays, and a split one keeps its larger part") {
        CHECK(terrain.cut(dot.at({112, 1})).pieces.empty());
        const TerrainCut cut = terrain.cut(dot.at({108, 1}));
        REQUIRE(cut.pieces.size() == 1);
        CHECK(cut.pieces[0].position == Vec2i{106, 1});
    }
}

TEST_CASE("a cut in its window equals labelling the whole level") {
    Random random(81);
    std::size_t loosened = 0;
    for (int round = 0; round < 60; ++round) {
        const Bitmask noise = model::mask_where(150, 120, [&](Vec2i) { return random.one_in(2); });
        const Patch connected = largest_component(noise).value();
        Terrain terrain(connected.mask, {-7, 9});
        const Bitmask brush = Bitmask::circle(random.between(5, 30));
        const TerrainCut cut = terrain.cut(brush.at(random.inside(terrain.bounds())), {12, false});
        std::vector<Patch> expected = components(terrain.solid());
        std::erase_if(expected, [&](const Patch& p) {
            const Rect inner{1, 1, connected.mask.width() - 2, connected.mask.height() - 2};
            return std::max(p.mask.width(), p.mask.height()) > 12 || !inner.contains(p.position) ||
                   !inner.contains(p.position + Vec2i{p.mask.width() - 1, p.mask.height() - 1});
        });
        REQUIRE(std::ranges::equal(cut.pieces, expected, [](const Patch& a, const Patch& b) {
            return a.mask == b.mask && a.position == b.position + Vec2i{-7, 9};
        }));
        loosened += expected.size();
    }
    CHECK(loosened > 30);
}

TEST_CASE("no two pixels cancel in the terrain's hash") {
    std::set<std::uint64_t> hashes;
    const Bitmask dot = Bitmask::box(1, 1);
    for (int first = 0; first < 64; ++first) {
        for (int second = 64; second < 128; ++second) {
            Terrain terrain(Bitmask::box(32, 4));
            for (const int i : {first, second}) terrain.carve(dot.at({i % 32, i / 32}));
            hashes.insert(terrain.hash());
        }
    }
    hashes.insert(Terrain(Bitmask::box(32, 4)).hash());
    CHECK(hashes.size() == 64 * 64 + 1);
}

TEST_CASE("water fills only the air, and replace changes only the chosen materials") {
    Terrain terrain(Bitmask::from_ascii({"....", "##.#"}));
    const MaterialId water = terrain.add_material(materials::water), rock = terrain.add_material(materials::rock),
                     planks = terrain.add_material(materials::platform);
    const Bitmask all = Bitmask::box(4, 2);
    terrain.paint(Bitmask::box(1, 1).at({3, 1}), rock);
    terrain.paint(Bitmask::box(1, 1), planks);
    CHECK(terrain.fill_air(all.at({1, 0}), water) == TerrainEdit{4, {1, 0, 3, 2}});
    CHECK(terrain.pixels_on(layers::water) == Bitmask::from_ascii({".###", "..#."}));
    CHECK(terrain.pixels_on(layers::terrain) == Bitmask::from_ascii({"#...", "##.#"}));
    CHECK(terrain.pixels_on(layers::terrain | layers::water, false).count() == 7);
    CHECK(terrain.replace(all, {water, rock}, 0).pixels == 5);
    CHECK(terrain.solid() == Bitmask::from_ascii({".###", "####"}));
    CHECK_THROWS_WITH(terrain.replace(all, {9}, 0), mentions("material 9 is unknown"));
}

TEST_CASE("a cut piece keeps its materials, and sinks into water where it lands") {
    Terrain terrain(Bitmask::from_ascii({"#..........", //
                                         "########...", //
                                         "#..........", //
                                         "#..........", //
                                         "......#...."}),
                    {30, 29});
    const MaterialId sand = terrain.add_material({}), clay = terrain.add_material({}),
                     water = terrain.add_material(materials::water);
    terrain.paint(Bitmask::box(2, 1).at({33, 30}), sand);
    terrain.paint(Bitmask::box(1, 1).at({37, 30}), clay);
    terrain.fill_air(Bitmask::box(4, 1).at({31, 33}), water);
    const TerrainCut cut = terrain.cut(Bitmask::box(1, 1).at({32, 30}));
    REQUIRE(cut.pieces.size() == 1);
    CHECK((cut.edit.pixels == 6 && cut.pieces[0].position == Vec2i{33, 30} && cut.pieces[0].parts.size() == 3));
    CHECK(terrain.put(cut.pieces[0], {33, 33}) == TerrainEdit{4, {33, 33, 5, 1}});
    std::vector<int> row;
    for (int x = 32; x < 38; ++x) row.push_back(terrain.material_at({x, 33}).value());
    CHECK(row == std::vector<int>{water, sand, sand, 0, 0, clay});
    CHECK_FALSE(debug::validate(terrain));
}

TEST_CASE("both halves of a cut girder fall if asked, but not one that is only chipped") {
    const Terrain level(Bitmask::from_ascii({"...........", //
                                             ".#########.", //
                                             "...........", //
                                             "..##.......", //
                                             "..........."}));
    const Bitmask chip = Bitmask::box(1, 1);
    CHECK(Terrain(level).cut(chip.at({4, 1})).pieces.size() == 1);
    CHECK(Terrain(level).cut(chip.at({4, 1}), {.keep_largest = false}).pieces.size() == 2);
    CHECK(Terrain(level).cut(chip.at({1, 1}), {.keep_largest = false}).pieces.empty());
}

TEST_CASE("a terrain's bare pixels stand where the terrain is") {
    const Vec2i origin{-64, -32};
    Bitmask level(128, 64);
    level.fill({74, 0, 4, 64}); // a wall from x = 10 to 13 in the world
    const Bitmask box = Bitmask::box(4, 4);
    const auto check_wall = [&](const auto& wall) {
        CHECK((overlaps(box.at({10, 0}), wall) && !overlaps(box.at({74, 0}), wall)));
        CHECK(sweep(box, {100, 0}, wall).value().position == Vec2i{6, 0});
        CHECK(raycast({0, 0}, {100, 0}, wall).value().pixel == Vec2i{10, 0});
        CHECK(separate(box.at({7, 0}), wall) == Vec2i{-1, 0});
        const ClearanceMap map(box, wall);
        CHECK((map.fits({-60, -30}) && map.fits({6, 0}) && !map.fits({7, 0})));
        const Patch view = visible_from({0, 0}, 40, wall);
        CHECK((view.mask.get(Vec2i{9, 0} - view.position) && !view.mask.get(Vec2i{20, 0} - view.position)));
        CHECK(Placed{wall}.position == origin);

        const Bitmask& plain = wall;
        CHECK((Placed(plain).position == Vec2i{} && Placed(wall, {1, 2}).position == Vec2i{1, 2}));
        CHECK(overlap_area(wall.at(origin), wall) == level.count());
        CHECK((wall == level && wall.get({74, 0}) && wall.pivot() == Vec2i{}));
    };
    const Terrain terrain(level.centered(), origin);
    World world(terrain);
    const auto check_world = [&] {
        check_wall(world.terrain().solid());
        check_wall(world.terrain().pixels_on(layers::terrain));

        auto kept = world.terrain().solid();
        kept = level;
        check_wall(kept);
    };
    SECTION("as it was made") { check_world(); }
    SECTION("with more materials") {
        world.terrain().add_material(materials::water);
        check_world();
    }
    SECTION("after a restore") {
        world.terrain() = Terrain(level, {5, 5});
        world.restore(World(terrain).snapshot());
        check_world();
    }
    SECTION("after a load") {
        world = load_world(save(world)).value();
        check_world();
    }
}

TEST_CASE("putting back what a cut lifted leaves only the carving, whatever the materials") {
    Random random(82);
    std::size_t plain = 0, mixed = 0;
    for (int round = 0; round < 30; ++round) {
        Terrain terrain(model::mask_where(90, 70, [&](Vec2i) { return random.one_in(2); }), {-7, 9});
        for (int i = 0; i < 2; ++i)
            terrain.replace(random.mask(90, 70).at(terrain.origin()), {0}, terrain.add_material({}));
        const Bitmask ring = Bitmask::circle(30).centered() ^ Bitmask::circle(20).centered();
        const Placed brush = ring.at(random.inside(terrain.bounds()));
        Terrain carved = terrain;
        carved.carve(brush);
        const TerrainCut cut = terrain.cut(brush);
        for (const TerrainPiece& piece : cut.pieces) {
            CHECK(terrain.put(piece, piece.position).pixels == piece.mask.count());
            ++(piece.parts.size() == 1 ? plain : mixed);
        }
        REQUIRE(terrain.hash() == carved.hash());
        for (const Patch& piece : cut.pieces)
            CHECK(overlap_area(piece.mask.at(piece.position), terrain.solid()) == piece.mask.count());
    }
    CHECK((plain > 10 && mixed > 10));
}

TEST_CASE("export_materials gives what material_at does") {
    const Terrain terrain = busy_world(3, 60).terrain();
    Random random(27);
    for (int round = 0; round < 60; ++round) {
        const Rect area{random.between(-120, 280), random.between(-40, 240), random.between(0, 130),
                        random.between(0, 70)};
        const auto stride = static_cast<std::size_t>(area.w) + static_cast<std::size_t>(random.between(0, 3));
        std::vector<std::uint8_t> bytes(stride * static_cast<std::size_t>(area.h), 77), expected = bytes;
        for (Vec2i p; p.y < area.h; ++p.y) {
            for (p.x = 0; p.x < area.w; ++p.x)
                expected[static_cast<std::size_t>(p.y) * stride + static_cast<std::size_t>(p.x)] =
                    terrain.material_at(p + Vec2i{area.x, area.y}).value_or(200);
        }
        terrain.export_materials(area, bytes, {200, stride});
        REQUIRE(bytes == expected);
    }
    std::array<std::uint8_t, 4> four{};
    terrain.export_materials({INT_MAX - 1, INT_MIN, 2, 2}, four);
    CHECK(four == std::array<std::uint8_t, 4>{255, 255, 255, 255});
    CHECK_THROWS_WITH(terrain.export_materials({0, 0, 5, 1}, four), mentions("cannot hold"));
}
