// What a move reports is true.

#include "support/stage.hpp"

namespace {

BodyId add_crate(World& world, Vec2i top_left) {
    return world.add({Bitmask::box(12, 12), top_left, BodyKind::solid, layers::solid, layers::terrain | layers::solid});
}

} // namespace

TEST_CASE("no remainder builds up toward what blocks, so every jump is equally high") {
    const Picture picture{"#####", //
                          "#@..#", //
                          "#...#", //
                          "#####"};
    for (const MoveMode mode : {MoveMode::platformer, MoveMode::top_down, MoveMode::stop}) {
        in_every_form(picture, Bitmask::box(3, 2), {mode}, [](Stage& stage) {
            for (const Vec2f motion : {Vec2f{0, 0.4F}, {0, -0.4F}, {0.3F, 0}, {-0.3F, 0.2F}}) {
                stage.move(motion, 2);
                REQUIRE(stage.world.remainder(stage.hero) == Motion{});
            }
        });
    }
    for (int wait = 1; wait < 5; ++wait) {
        World world = flat_world();
        const BodyId id = add_actor(world, {50, 100});
        for (int frame = 0; frame < wait; ++frame) world.move(id, {0, 0.4});
        for (Motion velocity{0, -7}; velocity.raw_y() < 0; velocity += Motion{0, 0.4}) world.move(id, velocity);
        CHECK(world.position(id).y == 100 - 64);
    }
}

TEST_CASE("contacts name every material and body underfoot, on whichever side each lies") {
    for (const int dirt_at : {50, 61}) {
        World world = flat_world();
        const MaterialId lava = world.terrain().add_material({}),
                         water = world.terrain().add_material(materials::water);
        add_ground(world, {40, 100, 40, 1}, lava);
        add_ground(world, {dirt_at, 100, 1, 1}, 0);
        add_ground(world, {55, 100, 1, 1}, water);
        const BodyId first = add_solid(world, {57, 100, 1, 1}), second = add_solid(world, {52, 100, 1, 1}, true);
        const MoveResult result = world.move(world.add({Bitmask::box(12, 9), {50, 91}}), {0, 1});
        const Vec2i below{0, 1};
        CHECK(std::ranges::equal(result.contacts, std::array{Contact{{first}, below}, Contact{{second}, below},
                                                             Contact{{{}, 0}, below}, Contact{{{}, lava}, below}}));
        CHECK(result.floor_body == first);
    }
}

TEST_CASE("a lift that has stopped gives no floor motion") {
    World world;
    const BodyId lift = add_solid(world, {0, 0, 40, 4}), rider = add_actor(world, {20, -2});
    world.move(lift, {5, 0});
    CHECK(world.move(rider, {0, 3}).floor_motion == Motion{5, 0});
    CHECK(world.move(rider, {0, 3}).floor_motion == Motion{});
}

TEST_CASE("floor motion and the place to draw at come up through a stack") {
    const int order = GENERATE(0, 1, 2); // the crate moves before its rider, after it, or never
    const Motion motion = GENERATE(Motion{0.25, -0.75}, Motion{-3, 2.5});
    World world;
    const BodyId lift = add_solid(world, {0, 0, 40, 4}), crate = add_crate(world, {9, -12}),
                 rider = add_actor(world, {15, -12});
    for (int frame = 1; frame <= 20; ++frame) {
        world.move(lift, motion);
        if (order == 0) REQUIRE(world.move(crate, {0, 0.4}).floor_motion == motion);
        REQUIRE(world.move(rider, {0, 0.4}).floor_motion == motion);
        if (order == 1) REQUIRE(world.move(crate, {0, 0.4}).floor_motion == motion);
        REQUIRE(world.draw_position(rider) == (Motion{15, -12} + motion * frame).to_vec2f());
    }
    CHECK(world.move(rider, {0, 0.4}).floor_motion == Motion{});
}

TEST_CASE("being dug out is not floor motion") {
    World world = flat_world();
    const BodyId crate = add_crate(world, {50, 91}), rider = add_actor(world, {56, 91});
    world.move(crate, {1, 0});
    const MoveResult result = world.move(rider, {0, 1});
    CHECK((result.position == Vec2i{57, 88} && result.floor_motion == Motion{1, 0}));
}

TEST_CASE("a lift raises, and a ram shoves, any number of crates") {
    const bool in_the_open = GENERATE(true, false);
    World world;
    const BodyId lift = add_solid(world, {0, 0, 40, 4}), ram = add_solid(world, {100, 0, 9, 12});
    BodyId top, front;
    for (int i = 0; i < 200; ++i) {
        top = add_crate(world, {9, -12 - 12 * i});
        front = add_crate(world, {109 + 12 * i, 0});
    }
    if (!in_the_open) add_solid(world, {21, -3000, 1, 2900});
    CHECK((world.move(lift, {0, -5}).crushed.empty() && world.move(ram, {5, 0}).crushed.empty()));
    CHECK((world.position(top).y == -2405 && world.position(front).x == 114 + 12 * 199));
}

TEST_CASE("a crate that is pushed up a step takes its rider along") {
    World world = flat_world();
    add_ground(world, {100, 97, 300, 3});
    const BodyId ram = add_solid(world, {60, 88, 10, 8}), crate = add_crate(world, {80, 88}),
                 rider = add_actor(world, {86, 88});
    CHECK(world.move(ram, {40, 0}).crushed.empty());
    CHECK((world.position(crate) == Vec2i{110, 85} && world.position(rider) == Vec2i{116, 85}));
}

TEST_CASE("ignored bodies neither block nor are pushed") {
    World world = flat_world();
    const BodyId hero = add_actor(world, {50, 100}), wall = add_solid(world, {60, 0, 4, 100});
    CHECK(world.test_move(hero, {30, 0}, {.ignore = {&wall, 1}}).position.x == 80);
    CHECK(world.test_move(hero, {30, 0}).position.x == 56);
    CHECK(world.move(wall, {-30, 0}, {.ignore = {&hero, 1}}).crushed.empty());
    CHECK(world.position(hero).x == 50);
}

TEST_CASE("a probe gives the move that a teleported body would make, in any world, and changes nothing") {
    Random random(51);
    std::array worlds{busy_world(52, 40), busy_world(53, 40)};
    MoveContext context;
    int grounded = 0;
    for (std::size_t round = 0; round < 600; ++round) {
        World& world = worlds[round / 50 % 2];
        if (round % 7 == 0) play_frame(world, random);
        const std::vector<BodyId> ids = world.bodies();
        const BodyId id = random.pick(ids);
        if (world.kind(id) != BodyKind::actor) continue;
        const Vec2i from = world.position(id) + random.within(6), motion = random.within(9);
        const std::uint64_t before = world.hash();
        const MoveResult probed = world.probe_move(context, id, from, motion);
        World copy = world;
        copy.set_position(id, from);
        REQUIRE((probed == copy.move(id, motion) && world.hash() == before));
        grounded += probed.on_floor ? 1 : 0;
    }
    CHECK(grounded > 50);
}

TEST_CASE("a heap of bodies on one spot thins out as those that are free walk off") {
    World world;
    for (int i = 0; i < 40; ++i)
        world.add({.shape = Bitmask::circle(8), .blocked_by = layers::actor, .mover = {MoveMode::top_down}});
    for (int frame = 0; frame < 200; ++frame)
        world.for_each_body([&](BodyId id) { world.move(id, Motion(world.position(id)) / 32); });
    CHECK(world.overlapping_pairs().empty());
}

TEST_CASE("hits on different things are unequal") {
    CHECK(WorldHit{{}, {BodyId{1, 1}}} != WorldHit{{}, {BodyId{2, 1}}});
}

TEST_CASE("a long move names each of hundreds of things once") {
    World world = flat_world();
    const BodyId walker = add_actor(world, {0, 100});
    std::vector<Contact> expected;
    for (int x = -8; x < 400; x += 2) add_solid(world, {x, 100, 2, 1});
    const MoveResult moved = world.move(walker, {300, 300});
    REQUIRE(moved.position == Vec2i{300, 100});
    for (const Contact& contact : moved.contacts) {
        if (std::ranges::count(expected, contact) == 0) expected.push_back(contact);
    }
    CHECK(moved.contacts.size() == expected.size());
    const Rect feet = world.shape(walker).bounds();
    const int left = 1 - world.shape(walker).pivot().x;
    CHECK(expected.size() == world.query_rect({left, 100, 299 + feet.w, 1}).size());
}

TEST_CASE("ground that a hopping body gets up is never a wall") {
    const bool is_stairs = GENERATE(false, true);
    const Bitmask ground = ground_of(300, 390, [&](int x) { return 380 - (is_stairs ? x / 6 * 3 : x * 10 / 9); });
    for (const Bitmask& shape : {Bitmask::box(8, 14), Bitmask::circle(16)}) {
        const Picture picture{ground, Bitmask(), sweep(shape.at({10, 0}), {0, 400}, ground).value().position};
        in_every_form(picture, shape, {.corner_correction = 4}, [](Stage& stage) {
            float fall = 0;
            for (int frame = 0; frame < 80; ++frame) {
                const MoveResult result = stage.move({3, fall += 0.4F});
                REQUIRE_FALSE(result.on_wall);
                if (result.on_floor && fall > 0) fall = -3;
            }
            CHECK(stage.position().x == 250);
        });
    }
}
