// Crates that are shoved or rammed go where a walker could.

#include "support/catch.hpp"
#include "support/stage.hpp"

namespace {

// Mirrored with the stage, for which `way` is -1.
BodyId add_shovable(Stage& stage, int way, Vec2i top_left, const Bitmask& shape = Bitmask::box(16, 16)) {
    return stage.world.add({.shape = shape.scaled(static_cast<float>(way), 1),
                            .position = {top_left.x * way, top_left.y},
                            .pushable = true});
}

} // namespace

TEST_CASE("a row of crates is shoved up a step and up a ramp") {
    const int way = GENERATE(1, -1), crates = GENERATE(2, 3), run = GENERATE(2, 5, 1000);
    const Bitmask ground = ground_of(300, 200, [&](int x) { return x < 80 ? 150 : 149 - (x - 80) / run; });
    Stage stage({ground, Bitmask(), {72 - 16 * crates, 134}}, Bitmask::box(8, 16), {}, Form::terrain, way);
    std::vector<BodyId> row;
    for (int i = 1; i <= crates; ++i) row.push_back(add_shovable(stage, way, {80 - 16 * i, 134}));
    for (int frame = 1; frame <= 8; ++frame) {
        REQUIRE(stage.move({10, 1}).crushed.empty());
        REQUIRE(stage.position().x == 72 - 16 * crates + 10 * frame);
        for (const BodyId crate : row) stage.world.move(crate, {0, 1});
    }
}

TEST_CASE("a hero whose nose lies on a crate can shove it") {
    const int way = GENERATE(1, -1);
    const Bitmask hero = Bitmask::box(12, 22) | Bitmask::box(14, 2).with_pivot({0, -4});
    Stage stage({Bitmask::box(200, 4).with_pivot({0, -22}), Bitmask(), {}}, hero, {}, Form::terrain, way);
    const BodyId crate = add_shovable(stage, way, {12, 6});
    CHECK(stage.move({10, 1}).remaining.raw_x() == 0);
    CHECK((stage.position() == Vec2i{10, 0} && stage.world.position(crate) == Vec2i{22 * way, 6}));
}

TEST_CASE("a crate that is shoved over a pit drops in") {
    const int way = GENERATE(1, -1), width = GENERATE(16, 20), speed = GENERATE(1, 4, 9);
    const Bitmask ground = ground_of(300, 200, [&](int x) { return x >= 80 && x < 80 + width ? 116 : 100; });
    Stage stage({ground, Bitmask(), {40, 84}}, Bitmask::box(8, 16), {}, Form::terrain, way);
    const BodyId crate = add_shovable(stage, way, {50, 84});
    Motion velocity;
    for (int frame = 0; frame < 80; ++frame) {
        stage.move({static_cast<float>(speed), 1});
        if (stage.world.move(crate, velocity += Motion{0, 0.4}).on_floor) velocity = {};
    }
    CHECK(stage.world.position(crate).y == 100);
}

TEST_CASE("a shove adds to the floor motion that a lift has given a crate") {
    World world;
    const BodyId lift = add_solid(world, {0, 0, 200, 4}), hero = add_actor(world, {46, 0}),
                 crate = world.add({.shape = Bitmask::box(16, 16), .position = {50, -16}, .pushable = true}),
                 rider = add_actor(world, {60, -16});
    for (int frame = 0; frame < 3; ++frame) {
        world.move(lift, {2, 0});
        world.move(hero, {1, 1});
        const MoveResult result = world.move(rider, {0, 1});
        CHECK((result.floor_body == crate && result.floor_motion == Motion{3, 0}));
    }
}

TEST_CASE("a ram pushes a body up just the ground that it could walk up") {
    for (const auto& [rise, step] : {std::pair{4, 4}, {1, 0}}) {
        World world(Terrain(ground_of(400, 400, [rise = rise](int x) { return 300 - rise * std::max(0, x - 99); })));
        const BodyId ram = add_solid(world, {70, 0, 10, 300}),
                     unit = add_actor(world, {84, 300}, {.step_height = step});
        const Vec2i walked = world.test_move(unit, {40, 0}).position;
        CHECK(world.move(ram, {40, 0}).crushed.size() == (rise == 4 ? 1U : 0U));
        CHECK(world.position(unit) == walked);
    }
}

TEST_CASE("a one-way ramp with no headroom stops a body that is pushed, as it does one that walks") {
    World world(Terrain(ground_of(400, 400, [](int /*x*/) { return 200; })));
    world.terrain().fill(Bitmask::line({100, 199}, {160, 169}), world.terrain().add_material(materials::platform));
    add_ground(world, {0, 170, 124, 10});
    const BodyId ram = add_solid(world, {70, 183, 10, 17}), unit = add_actor(world, {84, 200});
    REQUIRE(world.move(ram, {15, 0}).crushed.empty());
    REQUIRE(world.position(unit).y < 200);
    const Vec2i walked = world.test_move(unit, {30, 0}).position;
    CHECK(world.move(ram, {30, 0}).crushed.size() == 1);
    CHECK(world.position(unit) == walked);
}
