#include "support/catch.hpp"
#include "support/scenes.hpp"

TEST_CASE("a rider does not slip by one pixel in 10,000 frames at 0.3 pixels a frame") {
    World world;
    const BodyId platform = add_solid(world, {0, 0, 40, 6}), rider = add_actor(world, {20, 0});
    int slips = 0;
    for (int frame = 0; frame < 10'000; ++frame) {
        const Motion motion{frame < 7000 ? 0.3 : -0.3, frame % 2000 < 1000 ? 0.3 : -0.3};
        world.move(platform, motion);
        const MoveResult result = world.move(rider, {0, 0.5});
        slips += result.position - world.position(platform) != Vec2i{20, 0} || result.floor_body != platform ||
                         result.floor_motion != motion
                     ? 1
                     : 0;
    }
    CHECK(slips == 0);
    CHECK(world.position(platform).x > 1100);
}

TEST_CASE("a rising one-way platform keeps its rider on top, and passes one that meets a ceiling") {
    World world;
    const BodyId platform = add_solid(world, {0, 0, 40, 2}, true), rider = add_actor(world, {20, 0});
    add_solid(world, {0, -120, 40, 4});
    for (int frame = 1; frame <= 30; ++frame) {
        world.move(platform, {0, -3});
        REQUIRE(world.move(rider, {0, 1}).position.y == -3 * frame);
    }
    CHECK(world.move(platform, {0, -20}).crushed.empty());
    CHECK(world.position(rider).y == -100);
}

TEST_CASE("a block that comes down on a standing actor crushes it, and never through the floor") {
    for (const int speed : {1, 7, 500}) {
        World world = flat_world();
        const BodyId block = add_solid(world, {30, 40, 40, 20}), actor = add_actor(world, {50, 100});
        const std::uint64_t before = world.hash();
        const MoveResult tried = world.test_move(block, {0, 30});
        CHECK(world.hash() == before);
        CHECK(tried == World(world).move(block, {0, 30}));
        MoveResult result;
        for (int frame = 0; frame < 30 && result.crushed.empty(); ++frame) result = world.move(block, {0, speed});
        REQUIRE(result.crushed.size() == 1);
        CHECK(result.crushed[0] == Crush{actor, block});
        CHECK(world.position(actor) == Vec2i{50, 100});
    }
}

TEST_CASE("a sideways push steps up, and crushes against a wall") {
    World world = flat_world();
    add_ground(world, {100, 97, 300, 3});
    add_ground(world, {200, 0, 1, 100});
    const BodyId block = add_solid(world, {20, 60, 20, 35}), actor = add_actor(world, {60, 100});
    CHECK(world.move(block, {152, 0}).crushed.empty());
    CHECK(world.position(actor) == Vec2i{196, 97});
    CHECK(world.move(block, {1, 0}).crushed.size() == 1);
    CHECK(world.position(block).x == 173);
}

TEST_CASE("only the lowest-ID support carries, and a blocked carry just stops") {
    World world;
    const BodyId first = add_solid(world, {0, 0, 50, 4}), second = add_solid(world, {0, 0, 50, 4}),
                 rider = add_actor(world, {30, 0});
    add_solid(world, {40, -30, 4, 25});
    world.move(second, {3, 0});
    CHECK(world.position(rider).x == 30);
    CHECK(world.move(first, {10, 0}).crushed.empty());
    CHECK(world.position(rider).x == 36);
}

TEST_CASE("crates fall, stack, are stood on, ride lifts and are pushed in rows") {
    World world = flat_world();
    const BodyKind kind = GENERATE(BodyKind::actor, BodyKind::solid);
    const auto add_crate = [&](Vec2i feet) {
        return world.add({.shape = standing(Bitmask::box(12, 12)),
                          .position = feet,
                          .kind = kind,
                          .layer = layers::solid,
                          .blocked_by = layers::terrain | layers::solid});
    };
    const BodyId lift = add_solid(world, {0, 90, 60, 4});
    const std::array stack{add_crate({30, 70}), add_crate({32, 40}), add_actor(world, {30, 0})};
    for (const BodyId id : stack) CHECK(world.move(id, {0, 100}).on_floor);
    CHECK(world.position(stack[2]) == Vec2i{30, 66});
    for (const Vec2i by : {Vec2i{25, -40}, Vec2i{-25, 40}}) {
        const Vec2i before = world.position(stack[2]);
        CHECK(world.move(lift, by).crushed.empty());
        CHECK(world.position(stack[2]) == before + by);
    }
    const BodyId ram = add_solid(world, {150, 80, 10, 20}), front = add_crate({200, 100});
    add_crate({180, 100});
    CHECK(world.move(ram, {100, 0}).crushed.empty());
    CHECK(world.position(front).x == 260 + 12 + 6);
}
