#include "support/catch.hpp"
#include "support/model.hpp"

TEST_CASE("an 8x8 body sunk 2 pixels into a floor is pushed straight up") {
    const Bitmask floor = Bitmask::box(200, 60);
    for (int x = 20; x < 90; ++x) CHECK(separate(Bitmask::box(8, 8).at({x, -6}), floor) == Vec2i{0, -2});
}

TEST_CASE("ties go up, then left") {
    const Bitmask dot = Bitmask::box(1, 1);
    for (const int half : {0, 15, 16, 47}) {
        CHECK(separate(dot.at({half, half}), Bitmask::box(2 * half + 1, 2 * half + 1), 50) == Vec2i{0, -half - 1});
        CHECK(separate(dot.at({half, 100}), Bitmask::box(2 * half + 1, 201), 50) == Vec2i{-half - 1, 0});
    }
}

TEST_CASE("max_distance is inclusive and Euclidean, up to its limit") {
    Bitmask rock = Bitmask::box(2200, 2200);
    const Bitmask dot = Bitmask::box(1, 1);
    CHECK_FALSE(separate(dot.at({1100, 1100}), rock, 1024));
    rock.set({1700, 1900}, false);
    CHECK(separate(dot.at({1100, 1100}), rock, 1000) == Vec2i{600, 800});
    CHECK_FALSE(separate(dot.at({1100, 1100}), rock, 999));
    CHECK_FALSE(separate(dot, rock, 0));
    CHECK_THROWS_WITH(separate(dot, rock, 1025), mentions("max_distance 1025"));
    CHECK_THROWS_WITH(separate(dot, rock, -1), mentions("max_distance -1"));
}

TEST_CASE("an empty shape is free everywhere") {
    const Bitmask rock = Bitmask::box(200, 200);
    Bitmask erased = Bitmask::box(9, 9);
    erased.erase(erased);
    for (const Bitmask& empty : {Bitmask(), Bitmask(9, 9), erased}) {
        CHECK(separate(empty.at({50, 50}), rock) == Vec2i{});
        CHECK(clearance(empty, rock, {50, 50, 40, 40}).count() == 1600);
        CHECK_FALSE(sweep(empty.at({-50, 50}), {300, 0}, rock));
        CHECK_FALSE(raycast({-5, 3}, {20, 3}, empty));
    }
}

TEST_CASE("clearance shows where a shape fits") {
    const Bitmask level = Bitmask::from_ascii({"#....#", //
                                               "#....#", //
                                               "##..##"});
    CHECK(clearance(Bitmask::box(2, 2), level, {0, 0, 5, 2}) == Bitmask::from_ascii({".###.", //
                                                                                     "..#.."}));
    CHECK_THROWS_WITH(clearance(level, level, {0, 0, 65537, 1}), mentions("clearance: width 65537"));
    CHECK_THROWS_WITH(clearance(level, level, {0, 0, -1, 1}), mentions("negative"));
}

TEST_CASE("the solid's pixels beyond the int range block nothing") {
    const Bitmask rock = Bitmask::box(100, 100), dot = Bitmask::box(1, 1);
    CHECK(separate(dot.at({INT_MAX - 1, 50}), rock.at({INT_MAX - 40, 0})) == Vec2i{2, 0});
    CHECK(clearance(dot, rock.at({INT_MAX - 40, 0}), {INT_MAX, 0, 2, 1}) == Bitmask::from_ascii({".#"}));
}
