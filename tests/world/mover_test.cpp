#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

// Level at y = 500 up to x = 100, and then rising to the right; or mirrored.
World ramp_world(double degrees, int way = 1) {
    const Bitmask ramp = ground_of(700, 520, [&](int x) {
        return 500 -
               static_cast<int>(std::min(450.0, std::max(0, x - 100) * std::tan(degrees * std::numbers::pi / 180)));
    });
    return World(way > 0 ? Terrain(ramp) : Terrain(ramp.flipped_x(), {-700, 0}));
}

MoveResult repeat(World& world, BodyId id, Motion motion, int frames) {
    while (--frames > 0) world.move(id, motion);
    return world.move(id, motion);
}

} // namespace

TEST_CASE("sub-pixel motion adds up, and a blocked axis loses its remainder") {
    World world = flat_world();
    const BodyId id = add_actor(world, {50, 100});
    for (int frame = 0; frame < 40; ++frame) REQUIRE(world.move(id, {0.25, 0.1}).on_floor);
    CHECK(world.position(id) == Vec2i{60, 100});
    const MoveResult result = world.test_move(id, {-0.5, 3});
    CHECK(result.floor_normal == Normal{{0, -1}, {0, -1}});
    REQUIRE(result.contacts.size() == 1);
    CHECK(result.contacts[0] == Contact{{{}, MaterialId{0}}, {0, 1}});
    world.move(id, {-0.5, 3.5});
    CHECK(world.remainder(id) == Motion{-0.5, 0});
}

TEST_CASE("nothing passes a one-pixel wall, and the wall is named") {
    for (const MoveMode mode : {MoveMode::platformer, MoveMode::top_down, MoveMode::stop}) {
        for (const int way : {-1, 1}) {
            World world;
            const BodyId wall = add_solid(world, {way > 0 ? 50 : -51, -500, 1, 1000}), id = add_actor(world, {0, 0});
            const MoveResult result = world.move(id, {way * 32767, 0}, {mode});
            CHECK(result.position == Vec2i{way * 46, 0});
            CHECK((result.on_wall && result.wall_side == way && result.wall_normal.exact == Vec2i{-way, 0}));
            CHECK(result.contacts[0].target.body == wall);
            CHECK(result.remaining == Motion{way * (32767 - 46), 0});
        }
    }
}

TEST_CASE("stop mode ends at the first contact, and the others slide on") {
    World world = flat_world();
    const BodyId id = add_actor(world, {50, 90});
    const MoveResult stopped = world.test_move(id, {40, 40}, {MoveMode::stop});
    CHECK(stopped.position == Vec2i{61, 100});
    CHECK(stopped.remaining == Motion{29, 30});
    CHECK(world.move(id, {40, 40}).position == Vec2i{90, 100});
}

TEST_CASE("a flat-footed walker climbs its step height and no more, and not under a low ceiling") {
    for (const int step : {0, 1, 3, 4, 12}) {
        for (const double speed : {0.25, 1.0, -3.0, 60.0}) {
            const auto climbs = [&](int height, int headroom) {
                World world = flat_world();
                add_ground(world, {0, 100 - height, 180, height});
                add_ground(world, {220, 100 - height, 180, height});
                add_ground(world, {0, 0, 400, 84 - headroom});
                const BodyId id = add_actor(world, {200, 100}, {.step_height = step});
                return std::abs(repeat(world, id, {speed, 1}, static_cast<int>(60 / std::abs(speed))).position.x -
                                200) == 60;
            };
            CAPTURE(step, speed);
            CHECK(climbs(step, step));
            CHECK_FALSE(climbs(step + 1, 30));
            if (step > 0) CHECK_FALSE(climbs(step, step - 1));
        }
    }
}

TEST_CASE("ramps up to the limit are walked and stood on; those 5 degrees past it are slid down") {
    const int limit = GENERATE(10, 25, 35, 45, 50, 60, 72, 80);
    for (const int past : {-7, 0, 5, 9}) {
        const World ramps[2] = {ramp_world(limit + past, 1), ramp_world(limit + past, -1)};
        for (const int step : {1, 4, 8}) {
            for (const double speed : {0.25, -1.0, 3.0, -40.0}) {
                const int way = speed > 0 ? 1 : -1;
                World world = ramps[way > 0 ? 0 : 1];
                const Bitmask shape = standing(step == 4 ? Bitmask::circle(14) : Bitmask::box(8, 16));
                const BodyId id = world.add({.shape = shape,
                                             .position = {80 * way, 500},
                                             .mover = {.step_height = step, .max_slope_degrees = limit}});
                const double tangent = std::tan((limit + past) * std::numbers::pi / 180);
                const int middle = 100 + static_cast<int>(std::min(240.0, 200 / tangent)),
                          frames = static_cast<int>((middle - 80) / std::abs(speed));
                CAPTURE(limit, past, step, speed);
                const MoveResult walked = repeat(world, id, {speed, 1}, frames);
                if (past <= 0) {
                    REQUIRE(walked.position.x == 80 * way + static_cast<int>(speed * frames));
                    REQUIRE(repeat(world, id, {0, 0.7}, 20).position == walked.position);
                    for (int frame = 0; frame < frames; ++frame) REQUIRE(world.move(id, {-speed, 0.1}).on_floor);
                } else {
                    REQUIRE(walked.position.y >= 500 - 12);
                    REQUIRE(walked.on_wall);
                    world.set_position(id, {(middle - shape.width() / 2) * way, 0});
                    REQUIRE(world.move(id, {0, 500}, {MoveMode::stop}).on_steep);
                    // It rests where the rest of the way down is no more than a rough step.
                    REQUIRE(repeat(world, id, {0, 5}, 200).position.y >=
                            500 - (step / 2.0 + 2) * tangent /
                                      (tangent - std::tan((limit + 1) * std::numbers::pi / 180)));
                }
            }
        }
    }
}

TEST_CASE("a jump leaves the ground, and slides along a slanted ceiling but not a flat one") {
    World world = flat_world();
    world.terrain().fill(Bitmask::polygon({{0, 0}, {80, 0}, {0, 80}}));
    add_ground(world, {200, 60, 100, 4});
    const MoveResult slid = world.move(add_actor(world, {20, 100}), {0, -50}),
                     bumped = world.move(add_actor(world, {250, 100}), {0, -50});
    CHECK(
        (slid.position.y == 50 && slid.position.x > 40 && !slid.on_floor && slid.ceiling_normal.exact == Vec2i{1, 1}));
    CHECK((bumped.position == Vec2i{250, 80} && bumped.on_ceiling));
    CHECK(world.move(add_actor(world, {350, 100}), {3, -1}).position == Vec2i{353, 99});
}

TEST_CASE("top-down, a body slides along a 45-degree wall at any speed, and gains no speed from it") {
    for (const double speed : {0.25, 1.0, 7.0}) {
        World world(Terrain(Bitmask::polygon({{0, 0}, {300, 0}, {300, 300}})));
        const BodyId id = add_actor(world, {10, 40}, {MoveMode::top_down});
        const MoveResult result = repeat(world, id, {speed, 0}, static_cast<int>(140 / speed));
        CHECK(result.position == Vec2i{85, 105}); // 10 pixels to the wall, and then half of 130 on each axis
        CHECK((result.on_wall && !result.on_floor && result.wall_normal.exact == Vec2i{-1, 1}));
        CHECK(world.move(id, {20, 20}).position == result.position + Vec2i{20, 20});
        CHECK(world.move(id, {5, -5}).position == result.position + Vec2i{20, 20});
    }
}

TEST_CASE("one-way surfaces block only downward entry by a body that was clear of them") {
    World world = flat_world();
    const bool as_body = GENERATE(false, true);
    const MaterialId planks = world.terrain().add_material(materials::platform);
    const auto add_platform = [&](Rect area) {
        as_body ? static_cast<void>(add_solid(world, area, true)) : add_ground(world, area, planks);
    };
    add_platform({100, 70, 100, 4});
    const BodyId id = add_actor(world, {150, 100});
    SECTION("jump through, land, and drop through to the real floor") {
        CHECK(world.move(id, {0, -40}).position.y == 60);
        const MoveResult landed = world.move(id, {0, 90});
        CHECK((landed.position.y == 70 && landed.on_floor && landed.floor_normal.exact == Vec2i{0, -1}));
        CHECK(world.move(id, {0, 0.2}, {.drop_through = true}).position.y == 71);
        CHECK(world.move(id, {0, 5}).position.y == 76);
        CHECK(world.move(id, {0, 90}, {.drop_through = true}).position.y == 100);
        CHECK(world.move(id, {0, 0.2}, {.drop_through = true}).position.y == 100);
    }
    SECTION("only the head clears it: no boost") {
        CHECK_FALSE(world.move(id, {0, -29}).on_floor);
        CHECK(world.move(id, {0, 90}).position.y == 100);
    }
    SECTION("entered from the side: no teleport") {
        world.set_position(id, {90, 72});
        CHECK(world.move(id, {30, 0}).position == Vec2i{120, 72});
        CHECK(world.move(id, {0, 1}).position == Vec2i{120, 73});
    }
    SECTION("with the head in a higher one, the feet still land") {
        add_platform({100, 56, 100, 2});
        world.set_position(id, {150, 66});
        CHECK(world.move(id, {0, 90}).position.y == 70);
    }
    SECTION("a rider follows it uphill") {
        Bitmask ramp(40, 11);
        for (int i = 0; i < 10; ++i) ramp.fill({4 * i, 9 - i, 4, 2});
        if (as_body) {
            world.add({.shape = ramp, .position = {200, 60}, .kind = BodyKind::solid, .one_way = true});
        } else {
            world.terrain().fill(ramp.at({200, 60}), planks);
        }
        world.set_position(id, {150, 70});
        CHECK(repeat(world, id, {2, 1}, 43).position == Vec2i{236, 60});
    }
}

TEST_CASE("falling for ever ends at the edge of the world") {
    World world;
    const BodyId id = add_actor(world, {0, limits::world - 40000});
    const MoveResult result = repeat(world, id, {0, 32767}, 3);
    CHECK(result.position.y == limits::world);
    CHECK(result.on_floor);
    CHECK(result.contacts[0].target == Target{});
}

TEST_CASE("actors block each other only by their layers") {
    World world = flat_world();
    const BodyId a = add_actor(world, {50, 100}), b = add_actor(world, {80, 100});
    CHECK(world.test_move(a, {60, 0}).position.x == 110);
    for (const BodyId id : {a, b}) world.set_blocked_by(id, layers::terrain | layers::actor);
    CHECK(world.move(a, {60, 0}).position.x == 72);
    CHECK(world.position(b).x == 80);
}

TEST_CASE("steep ground that refuses a step is named, though the step itself is free") {
    // A ledge from which the next position would rest on the face of a cliff of rock.
    int refusals = 0;
    for (int degrees = 56; degrees < 85; ++degrees) {
        World world = ramp_world(degrees);
        const MaterialId rock = world.terrain().add_material(materials::rock);
        world.terrain().paint(world.terrain().solid(), rock);
        const BodyId id = world.add({standing(Bitmask::circle(15)), {60, 500}});
        for (int frame = 0; frame < 80; ++frame) {
            const MoveResult result = world.move(id, {1, 1});
            for (const Contact& contact : result.contacts) REQUIRE(contact.target.material == rock);
        }
        refusals += world.move(id, {1, 0}).remaining == Motion{1, 0} ? 1 : 0;
    }
    CHECK(refusals == 29);
}
