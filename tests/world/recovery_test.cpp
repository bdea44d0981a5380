#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

TEST_CASE("a buried actor comes out by the shortest way, or is stuck") {
    World world = flat_world();
    const BodyId id = add_actor(world, {200, 100});
    SECTION("teleported into the floor") {
        world.set_position(id, {200, 125});
        CHECK(world.move(id, {3, 0}).position == Vec2i{203, 100});
    }
    SECTION("by fill") {
        add_ground(world, {190, 70, 100, 30});
        CHECK(world.move(id, {}).position == Vec2i{186, 100});
    }
    SECTION("by a solid that was added") {
        add_solid(world, {150, 97, 100, 3});
        CHECK(world.move(id, {}).position == Vec2i{200, 97});
    }
    SECTION("too deep") {
        world.set_position(id, {200, 140});
        const MoveResult result = world.move(id, {5, 0});
        CHECK((result.stuck && result.position == Vec2i{200, 140} && result.remaining == Motion{5, 0}));
    }
}

TEST_CASE("recovery never crosses a wall that the actor was clear of") {
    const int wall_kind = GENERATE(0, 1), way = GENERATE(-1, 1);
    World world = flat_world();
    const BodyId id = add_actor(world, {200, 100});
    const Rect wall{way > 0 ? 205 : 194, 0, 1, 100};
    wall_kind == 0 ? add_ground(world, wall) : static_cast<void>(add_solid(world, wall));
    add_ground(world, {way > 0 ? 100 : 197, 75, 103, 25}); // through the wall is 10 pixels, and up is 25
    CHECK(world.move(id, {}).position == Vec2i{200, 75});
    world.set_position(id, {200, 100});
    add_ground(world, {way > 0 ? 100 : 197, 0, 103, 75});
    CHECK(world.move(id, {}).stuck);

    world.terrain().carve(Bitmask::box(100, 100).at({way > 0 ? 105 : 195, 0}));
    add_ground(world, {way > 0 ? 105 : 195, 86, 100, 14}); // right up against the wall, with the head left free
    CHECK(world.move(id, {}).position == Vec2i{200, 86});
}

TEST_CASE("a shape that does not fit is refused, nudged clear or forced") {
    World world = flat_world();
    add_ground(world, {212, 0, 1, 100});
    Bitmask flag(24, 16);
    flag.fill({0, 0, 4, 16});
    flag.fill({0, 0, 24, 1}, true);
    flag.fill({8, 0, 16, 1}, false);
    const BodyId id = world.add({standing(flag), {210, 100}});
    world.move(id, {0.5, 0});
    CHECK_FALSE(world.set_shape(id, standing(Bitmask::box(24, 16)), Fit::reject));
    CHECK(world.shape(id) == standing(flag));
    CHECK(world.set_shape(id, standing(Bitmask::box(24, 16)), Fit::nudge));
    CHECK(world.position(id) == Vec2i{200, 100});
    CHECK(world.remainder(id) == Motion{0.5, 0});
    CHECK(world.set_shape(id, standing(Bitmask::box(40, 16)), Fit::force));
    CHECK(world.overlaps(world.placed(id), {layers::terrain}));
}

TEST_CASE("an actor that stands through 1,000 frames of animation neither drifts nor sinks") {
    std::vector<std::vector<Bitmask>> cycles{{}};
    for (int i = 0; i < 8; ++i)
        cycles[0].push_back(Bitmask::ellipse(10 + i % 3 * 2, 20 + i % 4).with_pivot({3 + i % 5, 10}));
    for (const auto& [name, count] : {std::pair{"pingus-walker", 16U}, std::pair{"hedgewars-hedgehog", 7U}}) {
        if (const auto sheet = art_image("sheets", name))
            cycles.emplace_back(slice_sheet(sheet->view(), {32, 32})).resize(count);
    }
    for (const std::vector<Bitmask>& cycle : cycles) {
        for (const int rise : {0, 3, -7, 10, 100}) { // in 10 columns; the last stands for a one-way platform
            World world(Terrain(ground_of(200, 400, [&](int x) { return 200 + (x - 100) * (rise % 100) / 10; }), {},
                                rise == 100 ? materials::platform : materials::dirt));
            const BodyId id = world.add({cycle[0], {100, 0}});
            const Vec2i rest = world.move(id, {0, 300}).position;
            int faults = 0;
            for (std::size_t frame = 1; frame <= 1008; ++frame) {
                const bool fitted = world.set_shape(id, cycle[frame % cycle.size()], Fit::nudge) &&
                                    !world.overlaps(world.placed(id), {layers::terrain});
                faults += fitted && world.move(id, {0, 0.5}).on_floor ? 0 : 1;
            }
            CAPTURE(cycle[0], rise);
            CHECK(faults == 0);
            CHECK(world.position(id) == rest);
        }
    }
}

TEST_CASE("the newest of ten units on one spot walks out, though no other moves") {
    const MoveMode mode = GENERATE(MoveMode::platformer, MoveMode::top_down, MoveMode::stop);
    const int way = GENERATE(-1, 1);
    World world = flat_world();
    BodyId newest;
    for (int i = 0; i < 10; ++i)
        newest = world.add(
            {.shape = Bitmask::box(8, 16), .position = {200, 84}, .blocked_by = layers::all, .mover = {mode}});
    for (int frame = 0; frame < 20; ++frame) REQUIRE_FALSE(world.move(newest, {way, 0}).stuck);
    CHECK(world.position(newest) == Vec2i{200 + 20 * way, 84});
    CHECK(world.position(world.bodies()[0]) == Vec2i{200, 84});
    // Once they are apart, they block each other again.
    CHECK(world.move(newest, {-30 * way, 0}).position.x == 200 + 8 * way);
}

TEST_CASE("two units with no way out pass through each other, but through nothing else") {
    World world = flat_world();
    const auto add_unit = [&](int x) {
        return world.add({.shape = Bitmask::box(8, 16),
                          .position = {x, 84},
                          .blocked_by = layers::all,
                          .mover = {.recovery_distance = 0}});
    };
    const BodyId first = add_unit(200);
    add_unit(202);
    add_unit(211);
    const MoveResult result = world.move(first, {9, 1});
    CHECK((!result.stuck && result.on_floor && result.position == Vec2i{203, 84}));
    add_ground(world, {205, 90, 1, 1});
    CHECK(world.move(first, {-9, 1}).stuck);
}

TEST_CASE("a body that dirt is poured on does not dig out through rock") {
    const int way = GENERATE(-1, 1);
    World world = flat_world();
    const BodyId id = add_actor(world, {200, 100});
    add_ground(world, {way > 0 ? 204 : 172, 0, 24, 100}, world.terrain().add_material(materials::rock));
    add_ground(world, {way > 0 ? 104 : 196, 0, 100, 100});
    CHECK(world.move(id, {}).stuck);
}

TEST_CASE("a buried body with riders ends free or stuck") {
    Random random(62);
    int freed = 0;
    for (int scene = 0; scene < 3000; ++scene) {
        World world;
        const auto add = [&](Layers layer, Layers blocked_by) {
            const Bitmask shape = random.mask(8);
            return world.add({.shape = shape, .position = random.within(6), .layer = layer, .blocked_by = blocked_by});
        };
        const BodyId id = add(layers::actor, layers::all);
        add(layers::solid, layers::none);
        add(layers::solid, layers::solid);
        add(layers::actor, layers::all);
        const auto is_buried = [&] { return world.overlaps(world.placed(id), world.filter_of(id)); };
        if (!is_buried()) continue;
        const MoveResult result = world.move(id, {});
        REQUIRE(result.stuck == is_buried());
        freed += result.stuck ? 0 : 1;
    }
    CHECK(freed > 500);
}
