#include "support/stage.hpp"

namespace {

// The pixels of `ground` that have air above them or beside them, down to `thickness`.
Bitmask crust_of(const Bitmask& ground, int thickness) {
    Bitmask core = ground;
    core.intersect(ground.at({0, thickness}));
    core.intersect(ground.at({1, 0}));
    Bitmask crust = ground;
    crust.erase(core);
    return crust;
}

// Level at y = 200 up to x = 60, and then rising by `rise` in 4 columns, to y = 60 at the most.
Bitmask hill(int rise) {
    return ground_of(260, 210, [=](int x) { return std::max(60, 200 - (std::max(0, x - 59) * rise + 3) / 4); });
}

// Where the shape rests on `ground` in a column.
Vec2i resting(const Bitmask& shape, const Bitmask& ground, int x) {
    return sweep(shape.at({x, -50}), {0, 500}, ground).value().position;
}

} // namespace

TEST_CASE("a box walks from a one-way flat onto a one-way ramp") {
    const Picture picture{"...........=", //
                          "..........=.", //
                          ".........=..", //
                          "..@.....=...", //
                          ".......=....", //
                          "......=.....", //
                          "======......"};
    in_every_form(picture, Bitmask::box(3, 3), {}, [](Stage& stage) {
        CHECK(stage.move({1, 1}, 6).on_floor);
        CHECK(stage.position() == Vec2i{8, -2});
    });
}

TEST_CASE("a one-way ramp that rises from a solid floor is climbed, unless the body drops through") {
    const Picture picture{"...........=....", //
                          "..........=.....", //
                          ".........=......", //
                          "..@.....=.......", //
                          ".......=........", //
                          "......=.........", //
                          "################"};
    in_every_form(picture, Bitmask::box(3, 3), {}, [](Stage& stage) {
        Stage other = stage;
        stage.move({1, 1}, 6);
        other.move({1, 1}, 9, {.drop_through = true});
        CHECK(stage.position() == Vec2i{8, -2});
        CHECK(other.position() == Vec2i{11, 3});
    });
}

TEST_CASE("a hop into a one-way ramp lands on it") {
    const Picture picture{"........=", //
                          ".......=.", //
                          ".@....=..", //
                          ".....=...", //
                          "....=....", //
                          "...=.....", //
                          "..=......"};
    in_every_form(picture, Bitmask::box(3, 3), {}, [](Stage& stage) {
        stage.move({2, -1});
        CHECK(stage.move({0, 30}).on_floor);
        CHECK(stage.position() == Vec2i{3, 0});
    });
}

TEST_CASE("a one-way slope under a low ceiling stops the body, which does not fall through") {
    const Picture picture{"############", //
                          "........=...", //
                          ".@.....=....", //
                          "......=.....", //
                          "======......"};
    in_every_form(picture, Bitmask::box(2, 2), {}, [](Stage& stage) {
        const MoveResult result = stage.move({1, 1}, 10);
        CHECK((result.on_floor && result.on_wall));
        CHECK(stage.position() == Vec2i{5, 1});
    });
}

TEST_CASE("every foot walks and hops up a one-way slope as it would a solid one") {
    const int rise = GENERATE(1, 2, 4), thickness = GENERATE(1, 5);
    const bool from_solid = GENERATE(false, true);
    const Bitmask ground = hill(rise);
    Bitmask crust = crust_of(ground, thickness), floor(260, 210);
    floor.fill({0, 200, from_solid ? 260 : 0, 10});
    crust.erase(floor);
    CAPTURE(rise, thickness, from_solid);
    for (const Bitmask& shape : all_feet()) {
        const float speed = std::array{0.5F, 1.0F, 3.0F, 20.0F}[static_cast<std::size_t>(shape.width() + rise) % 4];
        in_every_form({floor, crust, resting(shape, ground, 10)}, shape, {}, [&](Stage& stage) {
            REQUIRE(stage.move({speed, 1}, static_cast<int>(60 / speed)).on_floor);
            REQUIRE(stage.position() == resting(shape, ground, 70));
            for (const float y : {-1.0F, -3.0F, 0.0F, 0.0F, -1.0F, 0.0F}) stage.move({5, y});
            REQUIRE(stage.move({0, 50}).on_floor);
            REQUIRE(stage.position() == resting(shape, ground, 100));
        });
    }
}

TEST_CASE("shelves do not change where a walk up a slope ends, nor its way up solid ground") {
    const int rise = GENERATE(2, 4), thickness = GENERATE(1, 3);
    const bool is_solid = GENERATE(false, true);
    const Bitmask ground = hill(rise);
    Bitmask shelves(260, 210);
    for (const int y : {195, 180, 161}) shelves.fill({y == 195 ? 45 : 0, y, 260, thickness});
    shelves.erase(ground);
    if (!is_solid) shelves.fill({0, 195, 260, 3}, false);
    CAPTURE(rise, thickness, is_solid);
    for (const Bitmask& shape : all_feet()) {
        const Picture picture{is_solid ? ground : Bitmask(), is_solid ? shelves : shelves | crust_of(ground, 1),
                              resting(shape, ground, 10)};
        in_every_form(picture, shape, {}, [&](Stage& stage) {
            for (int x = 11; x <= 170; ++x) {
                CAPTURE(x);
                REQUIRE(stage.move({1, 1}).on_floor);
                if (is_solid) REQUIRE(stage.position() == resting(shape, ground, x));
            }
            REQUIRE(stage.position() == resting(shape, ground, 170));
        });
    }
}

TEST_CASE("no foot catches on a plank that it has sunk into") {
    for (const Bitmask& shape : all_feet()) {
        in_every_form({Bitmask(), Bitmask::box(60, 4), {12, -shape.height()}}, shape, {}, [&](Stage& stage) {
            REQUIRE(stage.move({0, 3}).on_floor);
            stage.move({}, 1, {.drop_through = true});
            stage.move({0, 40});
            CHECK(stage.position().y == 41 - shape.height());
        });
    }
}

TEST_CASE("a one-way ramp lifts a body that is carried into it, or that it moves into") {
    World world;
    const BodyId ramp = world.add(
        {.shape = Bitmask::line({0, 29}, {29, 0}), .position = {20, -30}, .kind = BodyKind::solid, .one_way = true});
    const BodyId belt = add_solid(world, {-50, 0, 150, 4}), hero = world.add({Bitmask::box(4, 4), {10, -4}});
    SECTION("carried") {
        world.move(belt, {10, 0});
        CHECK(world.position(hero) == Vec2i{17, -5}); // the ramp has the lower ID, so it takes over
    }
    SECTION("moved into") {
        world.move(ramp, {-10, 0});
        CHECK(world.position(hero) == Vec2i{7, -5});
    }
    CHECK(world.move(hero, {0, 9}).floor_body == ramp);
}

TEST_CASE("a jump through a shelf is not on the floor until it comes down") {
    for (int height = 5; height < 60; ++height) {
        const Picture picture{
            Bitmask::box(40, 2).with_pivot({0, -70}), Bitmask::box(40, 3).with_pivot({0, height - 70}), {10, 56}};
        World world;
        world.add({.shape = picture.solid, .kind = BodyKind::solid});
        world.add({.shape = picture.one_way, .kind = BodyKind::solid, .one_way = true});
        const BodyId hero = world.add({Bitmask::box(8, 14), picture.start});
        for (Motion velocity{0, -7}; velocity.raw_y() < 0; velocity += Motion{0, 0.4})
            REQUIRE_FALSE(world.move(hero, velocity).on_floor);
        CHECK(world.move(hero, {0, 70}).position.y == 56 - height);
    }
}

TEST_CASE("every foot climbs a one-way ramp that rises from a one-way floor") {
    const int rise = GENERATE(1, 2, 4), thickness = GENERATE(1, 5);
    const Bitmask ground = hill(rise);
    Bitmask planks = crust_of(ground, thickness);
    planks.fill({0, 200, 260, thickness});
    CAPTURE(rise, thickness);
    for (const Bitmask& shape : all_feet()) {
        in_every_form({Bitmask(), planks, resting(shape, ground, 10)}, shape, {}, [&](Stage& stage) {
            REQUIRE(stage.move({1.5F, 1}, 60).on_floor);
            REQUIRE(stage.position() == resting(shape, ground, 100));
        });
    }
}
