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

TEST_CASE("nearest_fit gives what a scan of every position does") {
    Random random(206);
    int found = 0, missed = 0;
    for (int round = 0; round < 60; ++round) {
        const bool is_real = !art_terrains().empty() && round % 3 == 0;
        const Bitmask solid = is_real ? random.pick(art_terrains()).mask : random.mask(200),
                      shape = random.pivoted_mask(12);
        const ClearanceMap map = round % 2 == 0 ? ClearanceMap(shape, solid) : map_within(shape, solid);
        for (int i = 0; i < 20; ++i) {
            const Vec2i p = random.inside({-40, -40, solid.width() + 80, solid.height() + 80});
            const int most = random.between(0, 70);
            const std::optional<Vec2i> expected =
                nearest_where({p.x - most, p.y - most, 2 * most + 1, 2 * most + 1}, p, [&](Vec2i other) {
                    return map.fits(other) && squared_distance(p, other) <= std::int64_t{most} * most;
                });
            REQUIRE(map.nearest_fit(p, most) == expected);
            found += expected && expected != p ? 1 : 0;
            missed += expected ? 0 : 1;
        }
    }
    CHECK(std::min(found, missed) > 100);
    CHECK(!ClearanceMap().nearest_fit({INT_MIN, INT_MAX}, limits::distance));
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
    CHECK_THROWS_WITH(ClearanceMap().nearest_fit({}, 1025), mentions("1024"));
    CHECK_THROWS_WITH(visible_from({}, 9, dot, Cone{0, 361}), mentions("width_degrees"));
    CHECK_THROWS_WITH(visible_from({}, 9, dot, Cone{0, NAN}), mentions("width_degrees"));
    CHECK_THROWS_WITH(visible_from({}, 9, dot, Cone{INFINITY, 90}), mentions("visible_from"));
    CHECK_THROWS_WITH(PathFollower({}, {}), mentions("no corners"));
    CHECK_THROWS_WITH(PathFollower().advance({}, {}, -1), mentions("distance"));
    CHECK_THROWS_WITH(PathFollower().advance({}, {}, NAN), mentions("distance"));
    CHECK(!ClearanceMap().fits({}));
    CHECK(!FlowField(ClearanceMap(), Vec2i{}).step({}));
}
