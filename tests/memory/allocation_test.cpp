// A program of its own, because it replaces the global allocator to count calls and to make them fail.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cstdlib>
#include <functional>
#include <new>

namespace {

std::int64_t allocations = 0, live_blocks = 0, fail_at = -1;
std::size_t largest_block = 0, bytes_asked = 0;

// Fails each allocation of change() in turn. Each time the object must be as it was, and still usable.
template <class Make, class Change, class Describe>
void check_all_or_nothing(Make make, Change change, Describe describe) {
    auto untouched = make(), changed = make();
    change(changed);
    const auto before = describe(untouched), after = describe(changed);
    int failures = 0, faults = 0;
    for (bool failed = true; failed; failures += failed ? 1 : 0) {
        const std::int64_t live = live_blocks;
        {
            auto object = make();
            const auto sharer = object;
            fail_at = allocations + failures;
            failed = false;
            try {
                change(object);
            } catch (const std::bad_alloc&) {
                failed = true;
                faults += describe(object) != before ? 1 : 0;
                change(object);
            }
            fail_at = -1;
            faults += describe(object) != after || describe(sharer) != before ? 1 : 0;
        }
        faults += live_blocks != live ? 1 : 0;
    }
    CHECK(failures > 0);
    CHECK(faults == 0);
}

} // namespace

PIXHIT_NOINLINE void* operator new(std::size_t size) {
    void* const block = allocations++ == fail_at ? nullptr : std::malloc(size + 1);
    if (!block) throw std::bad_alloc();
    ++live_blocks;
    largest_block = std::max(largest_block, size);
    bytes_asked += size;
    return block;
}
PIXHIT_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return ++live_blocks, std::malloc(size + 1);
}
PIXHIT_NOINLINE void operator delete(void* block) noexcept {
    live_blocks -= block ? 1 : 0;
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

TEST_CASE("a warm frame does not allocate") {
    World world = busy_world(4, 50);
    OccupancyGrid<> grid(600, 300);
    const Bitmask ball = Bitmask::circle(20), other_ball = Bitmask::circle(19);
    const CrossMask cross;
    const RotationSet paddle(Bitmask::box(30, 4).centered(), 16);
    for (int id = 1; id <= 6; ++id) grid.place(id, ball.at({0, 21 * id}), id % 2);
    const Snapshot start = world.snapshot();
    Snapshot scratch;
    World still = flat_world();
    const auto frames = [&] {
        world.restore(start);
        add_ground(world, {-40, 25, 1, 1}); // the one copy-on-write
        const std::int64_t before = allocations;
        for (int frame = 0; frame < 200; ++frame) {
            const Vec2i at{frame, 100 + frame % 50};
            world.for_each_body([&](BodyId id) { world.move(id, {frame % 40 < 20 ? 2.5 : -2.5, 1}); });
            const BodyId bullet = world.add({.shape = ball, .position = at, .swept = true});
            world.set_shape(bullet, other_ball, Fit::nudge);
            world.set_position(bullet, at + Vec2i{60, 0});
            world.overlapping_pairs();
            world.set_pushable(bullet, true);
            world.set_mover(bullet, {.corner_correction = 4, .constant_speed = true, .up = {1, 0}});
            world.move(bullet, {-3, 2});
            world.bounce(bullet, {5, 9}, {0, 1});
            world.set_layer(bullet, layers::solid);
            world.morph(bullet, paddle[0]);
            world.turn(bullet, paddle, 0, 50);
            const BodyId sword = world.add({.shape = paddle[0], .kind = BodyKind::sensor, .swept = true});
            world.attach(sword, bullet, {5, 0});
            world.set_mirrored(bullet, true);
            world.set_shape(bullet, ball);
            world.turn(sword, paddle, 0, 90);
            world.overlapping_pairs();
            world.set_enabled(sword, false);
            world.remove(bullet);
            world.query_mask(ball.at(at), {}, [](Target) {});
            world.raycast(at, {0, 200});
            world.sweep(ball.at(at), {40, 40});
            world.separate(ball.at(at));
            world.hash();
            still.terrain().carve(ball.at(at));
            cross.contact(at, world.terrain().solid());
            for (int id = 1; id <= 6; ++id) grid.move(id, {frame * 2, 21 * id});
            grid.for_each_owner_under(ball.at(at), [](int) {});
        }
        world.snapshot(scratch);
        return allocations - before;
    };
    CHECK(frames() > 0);
    frames();
    CHECK(frames() == 0);
}

TEST_CASE("warm navigation allocates only its results") {
    const Bitmask level = Random(8).terrain(600, 300);
    const ClearanceMap map(Bitmask::circle(5), level);
    const std::vector<CrowdMember> members(50, {{}, 4});
    PathFinder finder;
    SoftPush soft;
    const auto queries = [&] {
        const std::int64_t before = allocations;
        finder.find(map, {-5, -5}, {500, 250}, {.or_nearest = true});
        visible_from({300, 100}, 200, level);
        soft.between(members);
        return allocations - before;
    };
    queries();
    CHECK(queries() == 2);
}

TEST_CASE("a crowd that runs out of memory while it is given a copy, a unit or an order stays as it was") {
    const ClearanceMap map(Bitmask::circle(4), Bitmask(), {0, 0, 100, 100});
    const auto make = [&] {
        Crowd crowd;
        for (int i = 0; i < 31; ++i) crowd.send(crowd.add({{3 * i, 10}}), {i < 5 ? i : 90, 90});
        crowd.step(map);
        return crowd;
    };
    const auto future = [&](Crowd crowd) {
        for (int frame = 0; frame < 20; ++frame) crowd.step(map);
        return std::pair(crowd.size(), crowd.position({0, 1}));
    };
    Crowd other = make();
    other.stop({0, 1});
    check_all_or_nothing(
        make, [&](Crowd& crowd) { crowd = other; }, future);
    check_all_or_nothing(
        make, [](Crowd& crowd) { crowd.add({}); }, future);
    check_all_or_nothing(
        make,
        [](Crowd& crowd) {
            crowd.send({0, 1}, {90, 5});
        },
        future);
}

TEST_CASE("a crowd on a field, and its map, do not allocate once they are warm") {
    World world = busy_world(4, 50);
    const BodyId actor = world.add({.shape = Bitmask::circle(5)});
    TerrainClearance room(Bitmask::circle(4).centered());
    Crowd crowd;
    for (int i = 0; i < 50; ++i) crowd.send(crowd.add({{-30, 30}, 2, 0.5}), {250, 40});
    crowd.step(room.update(world));
    const std::int64_t before = allocations;
    for (int frame = 0; frame < 40; ++frame) {
        world.set_position(actor, {frame, 50});
        crowd.step(room.update(world));
    }
    CHECK(allocations == before);
}

TEST_CASE("100,000 bodies share their sprite and take at most 200 bytes each") {
    World world;
    const Bitmask sprite = Bitmask::circle(32);
    Random random(5);
    const std::int64_t before = live_blocks;
    for (int i = 0; i < 100'000; ++i) world.add({sprite, random.within(14'230)});
    world.overlapping_pairs();
    world.overlapping_pairs();
    const std::int64_t blocks = live_blocks - before;
    CHECK(blocks < 20);
    CHECK(world.memory_bytes() <= 200 * world.size());
}

TEST_CASE("a save past the memory limit is refused before any large allocation") {
    const std::vector<std::byte> bytes = save(World(Terrain(Bitmask(8000, 8000))));
    largest_block = 0;
    const Result<World> loaded = load_world(bytes, {1 << 20});
    const std::size_t largest = largest_block;
    CHECK_THAT(loaded.error().message, mentions("memory limit of 1048576"));
    CHECK(largest < 10'000);
}

TEST_CASE("if an allocation fails, nothing changes and nothing leaks") {
    const Bitmask ball = Bitmask::circle(70);
    const World other = busy_world(6, 45);
    const TerrainPiece piece{{},
                             {{0, ball.cropped({0, 0, 70, 9})},
                              {1, Bitmask::box(9, 9).with_pivot({0, -9})},
                              {2, Bitmask::box(9, 9).with_pivot({0, -18})}}};
    const Snapshot later = other.snapshot();
    const std::vector<std::byte> first_bytes = save(busy_world(5, 12)), bytes = save(other);
    const std::vector<std::function<void(World&)>> changes{[&](World& w) {
                                                               w.terrain().carve(ball.at({50, 130}));
                                                           },
                                                           [&](World& w) {
                                                               w.terrain().paint(ball.at({50, 130}), 3);
                                                           },
                                                           [&](World& w) {
                                                               w.terrain().cut(ball.at({50, 130}));
                                                           },
                                                           [&](World& w) { w.terrain().add_material({layers::user}); },
                                                           [&](World& w) { w.overlapping_pairs(); },
                                                           [&](World& w) { w.restore(later); },
                                                           [&](World& w) { w.snapshot(); },
                                                           [&](World& w) {
                                                               w.terrain().put(piece, {-20, 26});
                                                           },
                                                           [&](World& w) { w = load_world(bytes).value(); }};
    const auto saved = [](const auto& object) { return save(object); };
    for (const auto& change : changes)
        check_all_or_nothing([&] { return load_world(first_bytes).value(); }, change, saved);

    const auto drifted = [] {
        World world;
        for (int i = 0; i < 9; ++i) world.set_position(world.add({.shape = Bitmask::box(9, 9), .swept = true}), {i, 0});
        return world;
    };
    check_all_or_nothing(
        drifted, [](World& w) { w.overlapping_pairs(); }, saved);
    check_all_or_nothing(
        drifted, [](World& w) { w.reserve(1000); }, saved);
    const auto family = [&] {
        World world;
        for (int i = 0; i < 4; ++i) world.add({.shape = ball, .kind = BodyKind::sensor, .swept = true});
        world.attach(world.bodies()[1], world.bodies()[0], {9, 0});
        world.attach(world.bodies()[3], world.bodies()[2], {9, 0});
        world.set_mirrored(world.bodies()[2], true);
        return load_world(save(world)).value();
    };
    const RotationSet blade(Bitmask::box(30, 4), 8);
    const std::vector<std::function<void(World&)>> family_changes{
        [](World& w) { w.set_mirrored(w.bodies()[0], true); },
        [](World& w) { w.attach(w.bodies()[0], w.bodies()[3], {}); },
        [&](World& w) { w.turn(w.bodies()[2], blade, 0, 90); }};
    for (const auto& change : family_changes) check_all_or_nothing(family, change, saved);
    check_all_or_nothing(
        drifted, [](World& w) { w.set_enabled(w.bodies()[5], false); }, saved);
    check_all_or_nothing([] { return World(); }, [&](World& w) { w.add({ball}); }, saved);
    check_all_or_nothing([] { return Bitmask(90, 90); }, [&](Bitmask& mask) { mask.draw(ball); }, saved);
    const auto crusher = [] {
        World world = flat_world();
        add_solid(world, {0, 0, 300, 20});
        for (int i = 1; i < 9; ++i) add_actor(world, {20 * i, 90});
        return world;
    };
    check_all_or_nothing(
        crusher,
        [](World& w) {
            w.move(w.bodies()[0], {0, 75});
        },
        saved);

    const auto one_flyer = [] {
        OccupancyGrid<> grid(400, 120);
        grid.place(1, Rect{0, 0, 9, 9}, 2);
        return grid;
    };
    const auto owners = [](const OccupancyGrid<>& grid) {
        return std::pair(grid.size(), model::mask_where(400, 120, [&](Vec2i p) { return grid.owner_at(p) != 0; }));
    };
    check_all_or_nothing(
        one_flyer,
        [&](OccupancyGrid<>& grid) {
            grid.place(2, ball.at({5, 5}), 2);
        },
        owners);
    check_all_or_nothing(
        one_flyer,
        [&](OccupancyGrid<>& grid) {
            grid.move(1, {252, 60});
        },
        owners);
}

TEST_CASE("a removed body's shape is freed, though the body has moved") {
    World world = flat_world();
    world.move(add_actor(world, {50, 100}), {1, 1});
    const std::int64_t before = live_blocks;
    world.remove(world.bodies()[0]);
    const std::int64_t after = live_blocks;
    CHECK(after == before - 1);
}

TEST_CASE("a removed body's shape is freed, though the world has outgrown its storage") {
    World world;
    const BodyId id = world.add({Bitmask::box(9, 9)});
    world.reserve(1000);
    const std::int64_t before = live_blocks;
    world.remove(id);
    const std::int64_t after = live_blocks;
    CHECK(after == before - 1);
}

TEST_CASE("the shape of a removed body is freed, though another has run into it") {
    World world = flat_world();
    const BodyId actor = add_actor(world, {50, 100}), wall = add_solid(world, {60, 60, 10, 40});
    REQUIRE(world.move(actor, {20, 1}).on_wall);
    const std::int64_t before = live_blocks;
    world.remove(wall);
    const std::int64_t after = live_blocks;
    CHECK(after == before - 1);
}

TEST_CASE("thirty snapshots of a large map take less than its bits, and a rollback copies only what changed") {
    World world{Terrain(Random(7).terrain(1024, 512).resized(4096, 2048))};
    const Bitmask crater = Bitmask::circle(60), *const solid = &world.terrain().solid();
    world.add({crater});
    std::vector<Snapshot> ring(30);
    const std::size_t start = bytes_asked;
    for (int frame = 0; Snapshot & snapshot : ring) {
        world.terrain().carve(crater.at({130 * frame++, 1900}));
        world.snapshot(snapshot);
    }
    const std::size_t taken = bytes_asked;
    world.restore(ring[3]);
    const std::size_t restored = bytes_asked;
    CHECK(taken - start < solid->memory_bytes());
    CHECK(restored - taken < 1000);
    CHECK((solid == &world.terrain().solid() && solid->get({130 * 9 + 30, 1930})));
}

TEST_CASE("a huge rectangle is refused by a grid before any mask is made") {
    OccupancyGrid<> grid(8, 8);
    const std::size_t before = bytes_asked;
    const Refusal reason = grid.place(1, Rect{0, 0, 40000, 40000}).reason;
    const std::size_t after = bytes_asked;
    CHECK((reason == Refusal::outside && after == before));
}
