#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <functional>
#include <set>

TEST_CASE("a restored, copied or loaded world plays on exactly as the original") {
    World world = busy_world(1, 60);
    const Snapshot taken = world.snapshot();
    const std::vector<std::byte> bytes = save(world);
    const World copy = world;
    const auto future = [](World& from) {
        Random random(2);
        std::vector<std::uint64_t> hashes{from.hash()};
        for (int frame = 0; frame < 60; ++frame) {
            play_frame(from, random);
            hashes.push_back(from.hash());
        }
        return std::pair(hashes, from.bodies());
    };
    const auto expected = future(world);
    CHECK(taken.hash() == expected.first[0]);

    Snapshot reused = world.snapshot();
    world.restore(taken);
    CHECK(save(world) == bytes);
    world.snapshot(reused);
    CHECK(future(world) == expected);
    for (World other : {World(), busy_world(7, 5)}) {
        other.restore(reused);
        CHECK(future(other) == expected);
    }
    CHECK(future(world = copy) == expected);
    CHECK(future(world = load_world(bytes).value()) == expected);
}

TEST_CASE("restore marks the terrain that changed as dirty, and no more") {
    World world = flat_world();
    const MaterialId rock = world.terrain().add_material(materials::rock),
                     water = world.terrain().add_material(materials::water);
    add_ground(world, {300, 130, 9, 9}, rock);
    const Snapshot taken = world.snapshot();
    world.terrain().carve(Bitmask::box(5, 5).at({10, 110}));
    world.terrain().paint(Bitmask::box(2, 2).at({301, 131}), water);
    world.terrain().clear_dirty();
    world.restore(taken);
    CHECK(std::ranges::equal(world.terrain().dirty(), std::array{Rect{10, 110, 5, 5}, Rect{301, 131, 2, 2}}));
    World empty;
    empty.restore(taken);
    CHECK(std::ranges::equal(empty.terrain().dirty(), std::array{Rect{0, 0, 400, 200}}));
}

TEST_CASE("the hash sees every part of the state") {
    World world = flat_world();
    const BodyId id = add_actor(world, {50, 100}), other = add_actor(world, {50, 100});
    std::set<std::uint64_t> seen;
    const auto is_new = [&] { return seen.insert(world.hash()).second; };
    const std::vector<std::function<void()>> changes{[] {},
                                                     [&] {
                                                         world.move(id, {0.25, 0});
                                                     },
                                                     [&] { world.move(id, {}); },
                                                     [&] { world.overlapping_pairs(); },
                                                     [&] { world.overlapping_pairs(); },
                                                     [&] { world.set_swept(id, true); },
                                                     [&] {
                                                         world.set_position(id, {51, 100});
                                                     },
                                                     [&] { world.reset_sweep(id); },
                                                     [&] { world.set_shape(id, standing(Bitmask::ellipse(8, 16))); },
                                                     [&] { world.set_shape(id, world.shape(id).centered()); },
                                                     [&] { world.set_layer(id, 64); },
                                                     [&] { world.set_blocked_by(id, 64); },
                                                     [&] { world.set_reports(id, 64); },
                                                     [&] { world.set_one_way(id, true); },
                                                     [&] { world.set_mover(id, {.recovery_distance = 3}); },
                                                     [&] { world.set_user_data(id, 1); },
                                                     [&] { world.remove(other); },
                                                     [&] { world.remove(add_actor(world, {})); },
                                                     [&] { world.terrain().add_material({}); },
                                                     [&] {
                                                         add_ground(world, {9, 150, 1, 1}, 1);
                                                     }};
    for (const auto& change : changes) {
        change();
        CAPTURE(seen.size());
        CHECK(is_new());
    }
}

TEST_CASE("a shape that was cut down behaves as one that was made so, since a load cannot tell them apart") {
    World world = flat_world();
    const MaterialId planks = world.terrain().add_material(materials::platform);
    for (const Rect plank : {Rect{100, 70, 100, 2}, {100, 56, 100, 2}, {125, 56, 1, 14}})
        add_ground(world, plank, planks);
    for (const int kept : {0, 8}) {
        Bitmask shape = Bitmask::box(40, 16);
        shape.fill({kept, 0, 40, 16}, false);
        world.add({shape, kept == 0 ? Vec2i{200, 150} : Vec2i{110, 50}});
    }
    World loaded = load_world(save(world)).value();
    for (const BodyId id : world.bodies()) CHECK(world.move(id, {1, 8}) == loaded.move(id, {1, 8}));
    CHECK(world.position(world.bodies()[0]) == Vec2i{201, 158});
    CHECK(world.position(world.bodies()[1]) == Vec2i{111, 54});
}

TEST_CASE("any snapshot restores into any world, and all that changes is marked dirty") {
    Random random(81);
    World worlds[2] = {World(Terrain(random.terrain(2300, 150), {-9, 4})), World()};
    std::vector<std::pair<Snapshot, std::vector<std::byte>>> ring(6, {worlds[0].snapshot(), save(worlds[0])});
    for (int round = 0; round < 200; ++round) {
        World& world = worlds[random.one_in(5) ? 1 : 0];
        Terrain& terrain = world.terrain();
        if (round % 50 == 10) terrain.add_material(round < 100 ? materials::water : materials::platform);
        for (int edits = random.between(0, 3); edits > 0; --edits) {
            const Bitmask brush = Bitmask::circle(random.between(3, 120));
            const Vec2i at = random.inside({1900, -20, 400, 150});
            random.one_in(2) ? terrain.erase(brush.at(at))
                             : terrain.paint(brush.at(at), random.between(0, terrain.material_count() - 1));
        }
        auto& [snapshot, bytes] = random.pick(ring);
        if (random.one_in(2)) {
            world.snapshot(snapshot);
            bytes = save(world);
            continue;
        }
        const Terrain before = terrain;
        terrain.clear_dirty();
        world.restore(snapshot);
        REQUIRE((save(world) == bytes && world.hash() == snapshot.hash() && !debug::validate(world)));
        for (int probe = 0; probe < 300; ++probe) {
            const Vec2i p = random.inside({1900, 4, 390, 150});
            if (!terrain.bounds().contains(p) || terrain.material_at(p) == before.material_at(p)) continue;
            REQUIRE(std::ranges::any_of(terrain.dirty(), [&](Rect area) { return area.contains(p); }));
        }
    }
}

TEST_CASE("a shape that is held outlasts reserve, and restoring or assigning a larger world") {
    const Bitmask ball = Bitmask::circle(9).centered();
    World world;
    const BodyId id = world.add({Bitmask::circle(9).centered(), {5, 7}});
    World larger = world;
    const Bitmask& shape = world.shape(id);
    const Placed placed = world.placed(id);
    const int call = GENERATE(0, 1, 2);
    for (const std::size_t count : {100U, 1000U}) {
        while (larger.size() < count) larger.add({ball});
        if (call == 0) world.reserve(count);
        if (call == 1) world.restore(larger.snapshot());
        if (call == 2) world = load_world(save(larger)).value(); // equal pixels, in other storage
        REQUIRE(shape == ball);
        CHECK(overlap_area(placed, ball.at({5, 7})) == ball.count());
        CHECK_FALSE(debug::validate(world));
    }
}

TEST_CASE("the storage that is kept for held shapes is bounded, and goes with the next add") {
    const Bitmask dot = Bitmask::box(1, 1);
    World game, spectator;
    while (game.size() < 5000) {
        for (int i = 0; i < 50; ++i) game.add({dot});
        spectator = game;
    }
    CHECK(spectator.memory_bytes() < 3 * game.memory_bytes());

    World early, late = game;
    early.reserve(20'000);
    early = game;
    late.reserve(20'000);
    const std::size_t kept = late.memory_bytes();
    late.add({dot});
    CHECK(kept - late.memory_bytes() >= game.size() * sizeof(Bitmask));
    CHECK(late.memory_bytes() <= early.memory_bytes() + 64);
}
