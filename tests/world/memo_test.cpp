// The mover remembers a good deal between moves. None of it may change a result.

#include "support/catch.hpp"
#include "support/replicas.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/mover/easy_move.hpp>
#include <pixhit/world/mover/free_space.hpp>
#include <pixhit/world/state/world_data.hpp>

#include <functional>
#include <set>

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

TEST_CASE("no body goes further between two readings of travel than they show") {
    Random random(34);
    detail::Travel travel;
    std::array<std::uint8_t, 3> odometers{200, 7, 99};
    std::array<std::int64_t, 3> gone{};
    std::uint64_t first_reading = travel.reading();
    for (int round = 0; round < 20'000; ++round) {
        if (random.one_in(40)) {
            gone = {};
            first_reading = travel.reading();
        }
        const auto i = static_cast<std::size_t>(random.one_in(300) ? 2 : random.between(0, 1));
        const int distance = random.between(0, random.one_in(50) ? 600 : 3);
        travel.add(odometers[i], random.one_in(2) ? detail::Point{-distance, 0} : detail::Point{0, distance});
        gone[i] += distance;
        REQUIRE(gone[i] <= static_cast<std::int64_t>(travel.reading() - first_reading) + detail::Travel::slack);
    }
    // Bodies that take turns are not added up.
    first_reading = travel.reading();
    for (std::size_t turn = 0; turn < 300; ++turn) travel.add(odometers[turn % 3], {2, 0});
    CHECK(travel.reading() - first_reading <= 200);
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

TEST_CASE("the mover sees each position as blocked just where an overlap test does") {
    Random random(77);
    World world(Terrain(random.terrain(300, 200)));
    const Rect field{60, 40, 180, 140};
    std::vector<BodyId> bodies;
    while (bodies.size() < 8)
        bodies.push_back(
            world.add({.shape = random.pivoted_mask(70), .position = random.inside(field), .blocked_by = layers::all}));
    detail::WorldData& data = detail::WorldAccess::data(world);
    int blocked = 0, asked = 0;
    for (int round = 0; round < 1500; ++round) {
        // A new shape often gets the address of one that has just been freed.
        if (random.one_in(3)) world.set_shape(random.pick(bodies), Bitmask(), Fit::force);
        if (random.one_in(2)) world.set_shape(random.pick(bodies), random.pivoted_mask(70), Fit::force);
        if (random.one_in(9)) world.terrain().carve(Bitmask::circle(20).at(random.inside(field)));
        const BodyId id = random.pick(bodies);
        if (random.one_in(4)) world.set_mover(id, {.up = detail::axes[random.between(0, 3)]});
        world.set_position(id, random.one_in(5) ? random.inside(field) : world.position(id) + random.within(3));

        const detail::Body& body = data.scene.bodies[id.index];
        detail::MoveScratch& scratch = data.move_scratch;
        const detail::ObstacleSet obstacles(data.scene, id.index, body.shape, scratch.nearby);
        const detail::FreeSpace space(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies,
                                      obstacles.frame().from_world(body.position), random.between(-1, 1));
        for (int i = 0; i < 60; ++i, ++asked) {
            const Vec2i offset = random.within(i == 0 ? 0 : i < 50 ? 12 : 40);
            const bool expected =
                world.overlaps(body.shape.at(body.position + obstacles.frame().to_world(offset)), world.filter_of(id));
            REQUIRE(space.blocked(detail::widen(offset)) == expected);
            blocked += expected ? 1 : 0;
        }
    }
    CHECK(asked > 30'000);
    CHECK(blocked > asked / 10);
    CHECK(blocked < asked * 9 / 10);
}

TEST_CASE("on painted ground and among planks, the mover's memos give what reading the pixels would") {
    Random random(79);
    const Rect field{20, 20, 200, 120};
    int held = 0, held_inside = 0, named = 0, named_planks = 0;
    for (int scene = 0; scene < 40; ++scene) {
        World world{Terrain(random.terrain(240, 160))};
        Terrain& terrain = world.terrain();
        const std::array ids{terrain.add_material(materials::platform), terrain.add_material({}),
                             terrain.add_material(materials::platform)};
        const Vec2i up = detail::axes[scene % 4];
        const auto edit = [&](Vec2i at) {
            const Bitmask plank = Bitmask::line({}, {50, random.between(-12, 12)}).grown(1).turned(scene % 4);
            random.one_in(4) ? terrain.paint(Bitmask::circle(random.between(2, 90)).centered().at(at), ids[1])
                             : terrain.fill(plank.at(at), ids[random.one_in(9) ? 2 : 0]);
        };
        for (int i = 0; i < 20; ++i) edit(random.inside(field));
        const BodyId id =
            world.add({.shape = random.one_in(2) ? Bitmask::box(7, 20) : random.pivoted_mask(20), .mover = {.up = up}});
        const BodyId lift = world.add({.shape = Bitmask::box(20, 3), .kind = BodyKind::solid, .one_way = true});
        detail::WorldData& data = detail::WorldAccess::data(world);
        for (int round = 0; round < 150; ++round) {
            if (round % 10 == 0) world.set_position(id, random.inside(field));
            if (random.one_in(8)) edit(world.position(id) + random.within(40));
            if (random.one_in(8)) world.set_position(lift, world.position(id) + random.within(70));
            if (world.move(id, random.within(2) - up * 6).stuck) continue;

            const detail::Body& body = data.scene.bodies[id.index];
            detail::MoveScratch& scratch = data.move_scratch;
            const detail::ObstacleSet obstacles(data.scene, id.index, body.shape, scratch.nearby, {},
                                                !random.one_in(9));
            const detail::Point here = obstacles.frame().from_world(body.position);
            const detail::FreeSpace space(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies, here,
                                          0);
            for (int i = 0; i < 30; ++i) {
                const detail::Point offset = detail::widen(random.within(i));
                REQUIRE(space.on_one_way(offset) == obstacles.on_one_way(here + offset));
                REQUIRE(space.inside_one_way(offset) == obstacles.inside_one_way(here + offset));
                held += space.on_one_way(offset) ? 1 : 0;
                held_inside += space.on_one_way(offset) && space.inside_one_way(offset) ? 1 : 0;
            }
            if (!space.supported({})) continue;
            if (!space.blocked(detail::down)) REQUIRE(space.one_way_normal() == obstacles.one_way_normal(here));
            MoveResult result;
            detail::Contacts contacts(space, scratch.pushing, result);
            contacts.touch(detail::down);
            std::vector<Target> expected, got;
            contacts.look(detail::down, [&](Target target) { expected.push_back(target); });
            for (const Contact& contact : result.contacts) got.push_back(contact.target);
            REQUIRE(got == expected);
            const auto known = space.materials_toward(detail::down);
            named += known && known->solid == ids[1] ? 1 : 0;
            named_planks += known && known->one_way ? 1 : 0;
        }
    }
    CHECK(held > 1000);
    CHECK(held_inside > 50);
    CHECK(named > 50);
    CHECK(named_planks > 100);
}

TEST_CASE("the memo of a foothold notices a branch that is drawn just beyond the body's reach") {
    World world(Terrain(Bitmask(100, 100)));
    const MaterialId planks = world.terrain().add_material(materials::platform);
    const BodyId id = world.add({Bitmask::box(2, 6), {50, 30}});
    add_ground(world, {50, 50, 1, 4}, planks);
    add_ground(world, {51, 49, 1, 2}, planks); // the surface rises into the second foot
    const auto holds_at_the_windows_edge = [&] {
        detail::WorldData& data = detail::WorldAccess::data(world);
        detail::MoveScratch& scratch = data.move_scratch;
        const detail::ObstacleSet obstacles(data.scene, id.index, data.scene.bodies[id.index].shape, scratch.nearby);
        return detail::FreeSpace(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies, {50, 30}, 0)
            .on_one_way({0, 14});
    };
    CHECK_FALSE(holds_at_the_windows_edge());
    add_ground(world, {51, 53, 1, 1}, planks);
    CHECK(holds_at_the_windows_edge());
}

TEST_CASE("the index finds each wanted body in a region once") {
    Random random(78);
    World world;
    const Rect field{0, 0, 400, 300};
    detail::Scene& scene = detail::WorldAccess::data(world).scene;
    const auto bits = [&] { return static_cast<Layers>(random.between(0, 7)); };
    int found = 0;
    for (int round = 0; round < 4000; ++round) {
        while (world.size() < 60)
            world.add({.shape = Bitmask::box(random.between(1, 70), random.between(1, 30)),
                       .position = random.inside(field),
                       .layer = bits(),
                       .blocked_by = bits()});
        const std::vector<BodyId> ids = world.bodies();
        const Vec2i middle{200, 150};
        const detail::Box centre = detail::box_at(detail::widen(middle));
        if (random.one_in(2)) world.set_position(random.pick(ids), middle + random.within(random.one_in(2) ? 50 : 200));
        if (random.one_in(9)) world.set_shape(random.pick(ids), Bitmask::box(90, 90));
        if (random.one_in(9)) world.remove(random.pick(ids));

        const detail::Box region =
            centre.moved(detail::widen(random.within(40))).grown(random.between(0, random.one_in(4) ? 300 : 30));
        const detail::Wanted wanted{bits(), bits()};
        std::multiset<std::uint32_t> expected, got;
        for (const BodyId id : world.bodies()) {
            const detail::Body& body = scene.bodies[id.index];
            if (wanted.matches(body) && !(body.stamp().hull() & region).empty()) expected.insert(id.index);
        }
        scene.any_body(region, wanted, [&](std::uint32_t i) {
            got.insert(i);
            return false;
        });
        REQUIRE(got == expected);
        found += static_cast<int>(got.size());
    }
    CHECK(found > 4000);
}

TEST_CASE("a full cache forgets, but never gives the value of another key") {
    struct Key {
        int number = 0;
        std::uint64_t hash() const { return static_cast<std::uint64_t>(number / 3); } // so that hashes collide
        bool operator==(const Key&) const = default;
    };
    detail::Cache<Key, int> cache;
    cache.reset(16);
    Random random(3);
    int hits = 0;
    for (int i = 0; i < 2000; ++i) {
        const Key key{random.between(0, 60)};
        if (const int* const found = cache.find(key)) {
            REQUIRE(*found == key.number);
            ++hits;
        } else {
            cache.add(key) = key.number;
        }
    }
    CHECK(hits > 100);
}

TEST_CASE("a move that skips the walk gives what the walk would") {
    Random random(41);
    const Bitmask level = random.terrain(700, 260);
    MoveContext context;
    int on_floor = 0, in_air = 0, in_company = 0, on_platform = 0;
    for (int round = 0; round < 200; ++round) {
        World world{Terrain(level)};
        const MaterialId paint = world.terrain().add_material({});
        for (int i = 0; i < round % 3 * 4; ++i)
            world.terrain().paint(Bitmask::box(60, 260).at({random.between(0, 640), 0}), paint);
        const MoverSettings settings{.mode = random.one_in(4) ? static_cast<MoveMode>(random.between(1, 2))
                                                              : MoveMode::platformer,
                                     .step_height = random.between(2, 9),
                                     .snap_distance = random.between(2, 9),
                                     .max_slope_degrees = random.between(0, 85),
                                     .corner_correction = random.between(0, 3)};
        const Bitmask shape = random.one_in(2) ? Bitmask::circle(random.between(1, 30)) : random.pivoted_mask(24);
        const BodyId id = world.add({.shape = shape,
                                     .position = random.inside(world.terrain().bounds()),
                                     .blocked_by = layers::all,
                                     .mover = settings});
        world.move(id, {0, 150});
        // It may be scenery, block the walker, be blocked by it, or both.
        const BodyId other =
            world.add({.shape = random.one_in(2) ? Bitmask::circle(random.between(2, 12)) : Bitmask::box(50, 4),
                       .position = {0, -999},
                       .blocked_by = random.one_in(3) ? 0 : layers::all,
                       .one_way = random.one_in(8),
                       .mover = {.up = detail::axes[random.one_in(4) ? random.between(1, 3) : 0]}});
        const bool has_company = round % 2 == 0, rides = round % 8 == 0;
        if (rides) {
            world.set_shape(other, Bitmask::ellipse(120, 20).with_pivot({}));
            world.set_blocked_by(other, 0);
        }
        const MoveOptions options{.ignore = {&other, random.one_in(6) ? 1U : 0U}};
        for (int frame = 0, speed = 0; frame < 150; ++frame) {
            if (frame % 30 == 0) speed = random.between(-16, 16);
            if (has_company && !rides && frame % 3 == 0)
                world.set_position(other, world.position(id) + Vec2i{shape.width() / 2, shape.height() / 2} -
                                              shape.pivot() + random.within(shape.width() / 2 + 16));
            if (rides && frame % 15 == 0) {
                world.set_position(id, world.position(id) - Vec2i{0, 30});
                world.set_position(other, world.position(id) - shape.pivot() + Vec2i{-40, shape.height() + 2});
                world.move(id, {0, 40});
            }
            if (rides) world.move(other, Motion::from_raw(random.between(-99'000, 99'000), 0));
            const Motion motion = Motion::from_raw(speed * Motion::one / 4,
                                                   random.between(random.one_in(9) ? -20 : 0, 8) * Motion::one / 4);
            world.set_position(id, world.position(id)); // a probe has no remainder
            const MoveResult expected = world.probe_move(context, id, world.position(id), motion, options);

            detail::WorldData& data = detail::WorldAccess::data(world);
            detail::NearBodies& near_bodies = data.move_scratch.near_bodies;
            if (detail::EasyMove(data.scene, id.index, data.move_scratch.memo_of(data.scene, id.index).window,
                                 near_bodies, motion, options)
                    .find()) {
                ++(expected.on_floor ? on_floor : in_air);
                in_company += near_bodies.empty() ? 0 : 1;
                on_platform += expected.floor_body ? 1 : 0;
            }
            World walked = world;
            detail::WorldData& copy = detail::WorldAccess::data(walked);
            for (int again = 0; again < 2; ++again) {                             // the second has a remainder
                copy.move_scratch.memo_of(copy.scene, id.index).was_stuck = true; // this hint forces the walk
                const MoveResult moved = world.move(id, motion, options);
                REQUIRE(moved == walked.move(id, motion, options));
                REQUIRE((again > 0 || has_company || moved == expected)); // a probe pushes and carries nothing
                REQUIRE(world.hash() == walked.hash());
            }
        }
    }
    CHECK(on_floor > 1000);
    CHECK(in_air > 1000);
    CHECK(in_company > 500);
    CHECK(on_platform > 200);
}
