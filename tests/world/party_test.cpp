// All that a step pushes and carries goes at once.

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

BodyId add_load(World& world, const Bitmask& shape, Vec2i position) {
    return world.add({shape, position, BodyKind::solid, layers::solid, layers::terrain | layers::solid});
}

} // namespace

TEST_CASE("riders that are hooked into each other go along, however close a wall is") {
    const Vec2i by = GENERATE(Vec2i{5, 0}, Vec2i{-5, 0}, Vec2i{0, -5}, Vec2i{0, 5}, Vec2i{3, -4});
    const bool is_near_a_wall = GENERATE(false, true), one_way = GENERATE(false, true);
    World world;
    const BodyId lift = add_solid(world, {-10, 5, 30, 2}, one_way);
    const BodyId left = add_load(world, Bitmask::from_ascii({"####.", "#..#.", "#....", "#....", "#...."}), {0, 0}),
                 right = add_load(world, Bitmask::from_ascii({"....#", "..#.#", "..###", "....#", "....#"}), {0, 0});
    if (is_near_a_wall) add_solid(world, {10, -40, 1, 44});
    CHECK(world.move(lift, by).crushed.empty());
    CHECK((world.position(left) == by && world.position(right) == by));
}

TEST_CASE("a rider that is stopped holds back its own riders and those behind it, and no others") {
    World world;
    const BodyId belt = add_solid(world, {0, 0, 200, 2});
    const Bitmask crate = Bitmask::box(10, 10);
    const BodyId front = add_load(world, crate, {90, -10}), behind = add_load(world, crate, {80, -10}),
                 on_top = add_load(world, Bitmask::box(4, 4), {82, -14}), apart = add_load(world, crate, {20, -10});
    add_solid(world, {103, -8, 1, 1});
    CHECK(world.move(belt, {9, 0}).crushed.empty());
    CHECK((world.position(front).x == 93 && world.position(behind).x == 83 && world.position(on_top).x == 85));
    CHECK(world.position(apart).x == 29);
}

TEST_CASE("a stack of crates is pushed up a step") {
    World world = flat_world();
    add_ground(world, {100, 97, 300, 3});
    const Bitmask crate = Bitmask::box(12, 12);
    const BodyId ram = add_solid(world, {60, 88, 10, 8}), lower = add_load(world, crate, {80, 88}),
                 upper = add_load(world, crate, {81, 76});
    CHECK(world.move(ram, {40, 0}).crushed.empty());
    CHECK((world.position(lower) == Vec2i{110, 85} && world.position(upper) == Vec2i{111, 73}));
}

TEST_CASE("a lift's move leaves all as the same steps would, one call each") {
    Random random(61);
    int carried = 0, crushes = 0;
    for (int scene = 0; scene < 1500; ++scene) {
        World world;
        const BodyId lift = world.add({.shape = Bitmask::box(30, 2) | random.mask(30, 5).with_pivot({0, 2}),
                                       .kind = BodyKind::solid,
                                       .one_way = random.one_in(3)});
        for (int i = random.between(1, 5); i > 0; --i) {
            const Bitmask shape = random.mask(7);
            const Vec2i position{random.between(-4, 28), -60};
            world.move(random.one_in(2) ? add_load(world, shape, position) : world.add({shape, position}), {0, 62});
        }
        if (random.one_in(2)) world.add({random.mask(9), random.inside({-15, -25, 60, 22}), BodyKind::solid});
        const Vec2i step = detail::axes[random.between(0, 3)];
        const int length = random.between(2, 12);

        World stepped = world;
        const Vec2i last_before = world.position(world.bodies()[1]);
        const MoveResult whole = world.move(lift, step * length);
        std::vector<BodyId> crushed;
        for (int i = 0; i < length; ++i) {
            for (const Crush& crush : stepped.move(lift, step).crushed) {
                if (std::ranges::count(crushed, crush.body) == 0) crushed.push_back(crush.body);
            }
        }
        CAPTURE(scene);
        for (const BodyId id : world.bodies()) REQUIRE(world.position(id) == stepped.position(id));
        REQUIRE(std::ranges::equal(whole.crushed, crushed, {}, &Crush::body));
        carried += world.position(world.bodies()[1]) == last_before + step * length ? 1 : 0;
        crushes += crushed.empty() ? 0 : 1;
    }
    CHECK(carried > 500);
    CHECK(crushes > 10);
}

TEST_CASE("in a crowd that carries those on top, nobody ends inside another") {
    Random random(52);
    int carried = 0, left_behind = 0, stacks = 0;
    for (int round = 0; round < 40; ++round) {
        World world{Terrain(random.terrain(200, 200))};
        std::vector<BodyId> crowd;
        while (crowd.size() < 20) {
            const Bitmask shape = random.one_in(2) ? Bitmask::circle(random.between(3, 18)) : random.mask(16);
            const Vec2i position{random.between(70, 130), -20 * static_cast<int>(crowd.size()) - 20};
            crowd.push_back(world.add({.shape = shape, .position = position, .blocked_by = layers::all}));
            world.move(crowd.back(), {0, 600});
        }
        for (std::size_t turn = 0; turn < 25 * crowd.size(); ++turn) {
            const BodyId id = crowd[turn % crowd.size()];
            const World before = world;
            const Vec2i raw = random.within(250'000);
            const MoveResult result = world.move(id, Motion::from_raw(raw.x, raw.y / 2 + 100'000));
            REQUIRE(result.crushed.empty());
            int others = 0;
            for (const BodyId other : crowd) {
                const Vec2i moved = world.position(other) - before.position(other);
                if (moved == Vec2i{}) continue;
                REQUIRE_FALSE(world.overlaps(world.placed(other), world.filter_of(other)));
                if (other == id) continue;
                ++others;
                ++(moved == result.position - before.position(id) ? carried : left_behind);
            }
            stacks += others > 1 ? 1 : 0;
        }
    }
    CHECK(carried > 1000);
    CHECK(left_behind > 300);
    CHECK(stacks > 300);
}

TEST_CASE("a move that its own rider cuts short reports what is left") {
    World world;
    const BodyId id = world.add({.shape = Bitmask::box(2, 8), .position = {0, 9}, .blocked_by = layers::all});
    world.add({.shape = Bitmask::box(9, 1), .position = {1, 8}, .blocked_by = layers::all});
    add_solid(world, {1, 2, 8, 4});
    const MoveResult result = world.move(id, {-4, -4});
    CHECK((result.position == Vec2i{-3, 7} && result.remaining == Motion{-1, -2}));
}
