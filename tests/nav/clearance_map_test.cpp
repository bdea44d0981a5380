#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

TEST_CASE("a clearance map equals overlap tests, through edits, with a field and without") {
    Random random(200);
    for (int round = 0; round < 25; ++round) {
        const Bitmask shape = random.pivoted_mask(40);
        Bitmask solid = random.pivoted_mask(150);
        const Vec2i where = random.within(50);
        const Rect field{-20, -30, 140, 170};
        const Bitmask outside = ~Bitmask::box(field.w, field.h).cropped({-300, -300, 800, 800});
        ClearanceMap open(shape, solid.at(where)), fenced(shape, solid.at(where), field);
        for (int edit = 0; edit < 4; ++edit) {
            for (int i = 0; i < 400; ++i) {
                const Vec2i p = random.within(170);
                const bool is_free = !overlaps(shape.at(p), solid.at(where));
                REQUIRE(open.fits(p) == is_free);
                if (shape.any())
                    REQUIRE(fenced.fits(p) == (is_free && !overlaps(shape.at(p), outside.at({field.x, field.y}))));
            }
            const Vec2i corner = random.within(90), changed = corner + where - solid.pivot();
            solid.fill({corner.x, corner.y, 45, 20}, edit % 2 == 0);
            for (ClearanceMap* map : {&open, &fenced}) map->update(solid.at(where), {changed.x, changed.y, 45, 20});
        }
        CHECK(open.fits({INT_MIN, INT_MAX}));
        CHECK(!fenced.fits({INT_MIN, INT_MAX}));
    }
}

TEST_CASE("a map follows a terrain through edits and rollbacks") {
    World world = busy_world(3, 5);
    Random random(201);
    const Bitmask shape = Bitmask::ellipse(9, 14).centered();
    TerrainClearance follower(shape);
    const Snapshot start = world.snapshot();
    for (int frame = 0; frame < 40; ++frame) {
        play_frame(world, random);
        if (frame % 9 == 8) world.restore(start);
        if (frame == 30) world = busy_world(4, 3);
        const Terrain& terrain = world.terrain();
        const ClearanceMap& kept = follower.update(terrain);
        const ClearanceMap fresh(shape, terrain.pixels_on(layers::terrain, false).at(terrain.origin()),
                                 terrain.bounds());
        int differences = 0;
        for (int i = 0; i < 300 * 200; i += 3) {
            const Vec2i p = terrain.origin() + Vec2i{i % 300 + i / 300 % 3, i / 300};
            differences += kept.fits(p) != fresh.fits(p) ? 1 : 0;
        }
        REQUIRE(differences == 0);
    }
}

TEST_CASE("slide drops the steps that do not fit") {
    const ClearanceMap map(Bitmask::box(2, 2), Bitmask::box(1, 100).at({10, 0}));
    CHECK(map.slide({0, 0}, {50, 20}) == Vec2i{8, 20});
    CHECK(map.slide({20, 0}, {-5, 7}) == Vec2i{15, 7});
}

TEST_CASE("navigation refuses what is past its limits") {
    const Bitmask dot = Bitmask::box(1, 1);
    CHECK_THROWS_WITH(ClearanceMap(dot, dot, {0, 0, 30000, 30000}), mentions("limit of 268435456"));
    CHECK_THROWS_WITH(visible_from({}, 16385, dot), mentions("16384"));
    CHECK_THROWS_WITH(PathFinder().find({}, {}, {}, {.budget = -1}), mentions("budget"));
    CHECK(!ClearanceMap().fits({}));
    CHECK(!FlowField(ClearanceMap(), Vec2i{}).step({}));
}
