// The mover remembers a good deal between moves. None of it may change a result.

#include "support/catch.hpp"
#include "support/replicas.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/calls/world_data.hpp>

#include <functional>

TEST_CASE("a move gives the same result in a copy of the world, which remembers nothing") {
    const int clutter = GENERATE(0, 1, 2);
    Random random(32);
    World world(Terrain(random.terrain(500, 200), {-20, 9}));
    const Rect level = world.terrain().bounds();
    const int material = world.terrain().add_material(clutter == 2 ? materials::platform : materials::rock);
    const std::array shapes{standing(Bitmask::box(8, 16)), Bitmask::circle(13), Bitmask::circle(13).centered()};
    std::vector<std::pair<BodyId, int>> walkers;
    while (walkers.size() < 12) walkers.emplace_back(world.add({random.pick(shapes), random.inside(level)}), 1);
    const BodyId crate = clutter > 0 ? add_solid(world, {0, 0, 12, 12}) : BodyId{};
    int grounded = 0;
    for (int frame = 0; frame < 250; ++frame) {
        for (auto& [id, speed] : walkers) {
            if (random.one_in(30)) speed = random.between(-10, 10);
            const Motion motion = Motion::from_raw(speed * Motion::one / 4, 2 * Motion::one);
            const MoveOptions options{.drop_through = random.one_in(40), .normals = !random.one_in(4)};
            const MoveResult expected = World(world).move(id, motion, options);
            REQUIRE(world.move(id, motion, options) == expected);
            grounded += expected.on_floor ? 1 : 0;
        }
        const BodyId id = random.pick(walkers).first;
        const Vec2i close_by = world.position(id) + random.within(25);
        switch (random.between(0, 9)) {
        case 0: world.terrain().carve(Bitmask::circle(20).at(close_by)); break;
        case 1: world.terrain().fill(Bitmask::box(20, 6).at(close_by), material); break;
        case 2: world.set_shape(id, random.pick(shapes), Fit::nudge); break;
        case 3:
            world.set_mover(id, {.step_height = random.between(0, 12), .max_slope_degrees = random.between(20, 70)});
            break;
        case 4: world.set_position(id, random.inside(level)); break;
        case 5:
            if (crate) world.set_position(crate, close_by);
            break;
        default: break;
        }
    }
    CHECK(grounded > 1000);
}

TEST_CASE("a body that has been alone notices a platform, however it comes") {
    Random random(33);
    World world = flat_world();
    const BodyId id = add_actor(world, {50, 100});
    const std::array platforms{add_solid(world, {0, 0, 10, 10}), add_solid(world, {0, 0, 10, 10})};
    Snapshot earlier = world.snapshot();
    int met = 0;
    for (int round = 0; round < 300; ++round) {
        const BodyId platform = random.pick(platforms);
        const int speed = random.between(1, 12), way = random.one_in(2) ? 1 : -1, how = random.between(0, 9);
        world.set_position(id, {50, 100});
        for (const BodyId other : platforms) world.set_position(other, {50 - way * random.between(20, 90), 85});
        for (int frame = 0; frame < 12; ++frame) {
            const Vec2i next = world.position(platform) + Vec2i{way * speed, 0};
            if (how == 0 && frame == 6) world.set_shape(platform, Bitmask::box(200, 10).centered());
            if (how == 1 && frame == 6) world.restore(earlier);
            for (int step = 0; step < speed; ++step)
                world.set_position(platform, how % 2 == 0 ? next : world.position(platform) + Vec2i{way, 0});
            const Motion motion{random.between(-1, 1), 1};
            const MoveResult expected = World(world).move(id, motion);
            REQUIRE(world.move(id, motion) == expected);
            met += expected.on_wall ? 1 : 0;
        }
        world.set_shape(platform, Bitmask::box(10, 10));
        if (round % 7 == 0) earlier = world.snapshot();
    }
    CHECK(met > 100);
}

TEST_CASE("after every call, a world agrees with its copy, its snapshot and its save") {
    const auto seed = GENERATE(61U, 62U);
    Random random(seed);
    World world(Terrain(ground_of(120, 90, [](int x) { return 70 - x % 40 / 9; })));
    const MaterialId planks = world.terrain().add_material(materials::platform);
    std::array shapes{Bitmask::box(9, 9), Bitmask::circle(11), Bitmask::box(30, 3), Bitmask::box(20, 20)};
    shapes[3].fill({5, 0, 15, 12}, false); // its hull is loose, unlike that of a loaded one
    Snapshot earlier = world.snapshot();
    for (int round = 0; round < 900; ++round) {
        while (world.size() < 9) world.add({random.pick(shapes), random.inside({0, 20, 100, 45})});
        const std::vector<BodyId> ids = world.bodies();
        const BodyId id = random.pick(ids);
        const Vec2i raw = random.within(200'000), close_by = world.position(id) + random.within(12);
        const Bitmask& shape = random.pick(shapes);
        const auto bits = static_cast<Layers>(random.between(0, 7));
        const int choice = random.between(0, 29);
        CAPTURE(seed, round, choice);
        REQUIRE(replicas_agree(world, [&](World& w) {
            switch (choice) {
            case 0: w.terrain().carve(shape.at(close_by)); break;
            case 1: w.terrain().fill(shape.at(close_by), bits % 2 == 0 ? planks : 0); break;
            case 2: w.set_shape(id, shape, Fit::nudge); break;
            case 3: w.set_layer(id, bits); break;
            case 4: w.set_blocked_by(id, bits | layers::terrain); break;
            case 5: w.set_one_way(id, bits == 0); break;
            case 6: w.set_mover(id, {static_cast<MoveMode>(bits % 3)}); break;
            case 7: w.set_position(id, {close_by.x % 100, close_by.y % 70}); break;
            case 8: w.remove(id); break;
            case 9: w.overlapping_pairs(); break;
            case 10: bits == 0 ? w.restore(earlier) : void(); break;
            default: return w.move(id, choice < 20 ? Motion{0, 3} : Motion::from_raw(raw.x, raw.y + 99'000));
            }
            return MoveResult{};
        }));
        if (round % 100 == 50) earlier = world.snapshot();
    }
}

TEST_CASE("a resting body notices whatever changes round it") {
    World world = flat_world();
    const BodyId floor = add_solid(world, {40, 60, 20, 4}), id = add_actor(world, {50, 60});
    const Snapshot before = world.snapshot();
    const std::vector<std::function<void()>> changes{[&] { world.remove(floor); },
                                                     [&] { world.set_layer(floor, layers::user); },
                                                     [&] {
                                                         world.set_position(floor, {0, 0});
                                                     },
                                                     [&] { world.set_shape(floor, Bitmask()); },
                                                     [&] {
                                                         add_solid(world, {54, 0, 4, 60});
                                                     },
                                                     [&] {
                                                         add_ground(world, {54, 0, 4, 60});
                                                     },
                                                     [&] {
                                                         world.terrain() = Terrain(Bitmask::box(9, 60), {54, 0});
                                                     },
                                                     [&] { world.set_blocked_by(id, 0); }};
    for (const auto& change : changes) {
        world.restore(before);
        world.move(id, {0, 1});
        const MoveResult resting = world.move(id, {0, 1});
        change();
        const MoveResult expected = World(world).move(id, {0, 1});
        CHECK((world.move(id, {0, 1}) == expected && expected != resting));
    }
}

TEST_CASE("the clock of moves may run out") {
    World world;
    detail::WorldAccess::data(world).scene.clock = detail::Population::latest_clock - 9;
    const BodyId lift = add_solid(world, {0, 0, 40, 4}), rider = add_actor(world, {20, 0});
    for (int frame = 0; frame < 9; ++frame) {
        world.move(lift, {1, 0});
        REQUIRE(world.move(rider, {}).floor_motion == Motion{1, 0});
        REQUIRE(world.move(rider, {}).floor_motion == Motion{});
    }
}
