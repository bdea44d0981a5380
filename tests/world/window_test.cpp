// What the rules of walking see through a body's window, against reading the pixels.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/calls/world_data.hpp>

namespace {

// A body's window as a move would open it, with the world's own caches.
struct Opened {
    Opened(World& world, BodyId id, int heading, bool drops_through = false)
        : data(detail::WorldAccess::data(world)),
          obstacles(data.scene, id.index, &data.move_scratch.space.nearby, {.one_way = drops_through}),
          slow(obstacles.without_cache()),
          window(obstacles, data.move_scratch.start_move(data.scene, id.index).terrain(), data.move_scratch.space,
                 heading) {}

    detail::WorldData& data;
    detail::ObstacleSet obstacles, slow;
    detail::Window window;
};

detail::Pixels pixels_within(Random& random, int reach) {
    const Vec2i offset = random.within(reach);
    return {offset.x, offset.y};
}

// All that refuses a step, found pixel by pixel. One-way pixels are left out.
std::vector<Target> solid_blockers(const World& world, BodyId id, Vec2i step) {
    return world.query_mask(world.shape(id).at(world.position(id) + step), world.filter_of(id));
}

} // namespace

TEST_CASE("the mover sees each position as blocked just where an overlap test does") {
    Random random(77);
    World world(Terrain(random.terrain(300, 200)));
    const Rect field{60, 40, 180, 140};
    std::vector<BodyId> bodies;
    while (bodies.size() < 8)
        bodies.push_back(
            world.add({.shape = random.pivoted_mask(70), .position = random.inside(field), .blocked_by = layers::all}));
    int blocked = 0, asked = 0;
    for (int round = 0; round < 1500; ++round) {
        // A new shape often gets the address of one that has just been freed.
        if (random.one_in(3)) world.set_shape(random.pick(bodies), Bitmask(), Fit::force);
        if (random.one_in(2)) world.set_shape(random.pick(bodies), random.pivoted_mask(70), Fit::force);
        if (random.one_in(9)) world.terrain().carve(Bitmask::circle(20).at(random.inside(field)));
        const BodyId id = random.pick(bodies);
        if (random.one_in(4)) world.set_mover(id, {.up = detail::axes[random.between(0, 3)]});
        world.set_position(id, random.one_in(5) ? random.inside(field) : world.position(id) + random.within(3));

        Opened opened(world, id, random.between(-1, 1));
        for (int i = 0; i < 60; ++i, ++asked) {
            if (i % 20 == 19) opened.window.go(pixels_within(random, 9));
            const detail::Pixels offset = pixels_within(random, i == 0 ? 0 : i < 50 ? 12 : 40);
            const Vec2i position = detail::narrow(opened.slow.position_at(opened.window.travelled() + offset));
            const bool expected = world.overlaps(world.shape(id).at(position), world.filter_of(id));
            REQUIRE(opened.window.blocked(offset) == expected);
            blocked += expected ? 1 : 0;
        }
    }
    CHECK(asked > 30'000);
    CHECK(blocked > asked / 10);
    CHECK(blocked < asked * 9 / 10);
}

TEST_CASE("the mover measures a run of positions as overlap tests do, in its window and beyond") {
    Random random(80);
    const bool has_neighbour = GENERATE(false, true);
    World world(Terrain(random.terrain(300, 200)));
    const BodyId id = world.add({.shape = Bitmask::circle(9), .position = {150, 100}});
    if (has_neighbour) world.add({Bitmask::box(200, 3), {50, 60}, BodyKind::solid});
    int cut_short = 0;
    for (int round = 0; round < 500; ++round) {
        if (round % 8 == 0) world.set_position(id, random.inside({40, 20, 220, 160}));
        const Bitmask ball = Bitmask::circle(15);
        const Placed edit = ball.at(world.position(id) + random.within(50));
        random.one_in(2) ? world.terrain().carve(edit) : world.terrain().fill(edit);

        const Opened opened(world, id, 1);
        const auto is_blocked = [&](detail::Pixels offset) {
            return world.overlaps(world.shape(id).at(world.position(id) + Vec2i{offset.x, offset.y}),
                                  world.filter_of(id));
        };
        for (int i = 0; i < 4; ++i) {
            const detail::Pixels start = pixels_within(random, 30);
            const int most = random.between(1, 70);
            const auto run = [&](detail::Pixels way, bool of_blocked) {
                int length = 0;
                while (length < most && is_blocked(start + way * length) == of_blocked) ++length;
                cut_short += length > 0 && length < most ? 1 : 0;
                return length;
            };
            REQUIRE(opened.window.blocked_upward(start, most) == run(detail::up, true));
            REQUIRE(opened.window.free_upward(start, most) == run(detail::up, false));
            REQUIRE(opened.window.free_downward(start, most) == run(detail::down, false));
        }
    }
    CHECK(cut_short > 200);
}

TEST_CASE("on painted ground and among planks, the window gives what reading the pixels would") {
    Random random(79);
    const Rect field{20, 20, 200, 120};
    int held = 0, held_inside = 0, on_paint = 0, on_planks = 0, on_lift = 0;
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
        for (int round = 0; round < 150; ++round) {
            if (round % 10 == 0) world.set_position(id, random.inside(field));
            if (random.one_in(8)) edit(world.position(id) + random.within(40));
            if (random.one_in(4)) world.set_position(lift, world.position(id) + random.within(30));
            if (world.move(id, random.within(2) - up * 6).stuck) continue;

            const Opened opened(world, id, 0, random.one_in(9));
            const detail::Window& window = opened.window;
            for (int i = 0; i < 30; ++i) {
                const detail::Pixels offset = pixels_within(random, i);
                REQUIRE(window.on_one_way(offset) == opened.slow.on_one_way(offset));
                REQUIRE(window.supported(offset) == opened.slow.supported(offset));
                REQUIRE(window.inside_one_way(offset) == opened.slow.inside_one_way(offset));
                held += window.on_one_way(offset) ? 1 : 0;
                held_inside += window.on_one_way(offset) && window.inside_one_way(offset) ? 1 : 0;
            }
            for (const detail::Pixels way : {detail::down, detail::up, {-1, 0}, {1, 0}}) {
                std::vector<Target> expected, got;
                detail::List<std::uint64_t> order;
                detail::for_each_blocker(opened.slow, {}, way, order,
                                         [&](Target target) { expected.push_back(target); });
                window.for_each_blocker({}, way, [&](Target target) { got.push_back(target); });
                REQUIRE(got == expected);
                if (way != detail::down || !window.on_one_way({}))
                    REQUIRE(got == solid_blockers(world, id, detail::narrow(opened.slow.frame().to_world(way))));
                on_paint += std::ranges::count(got, Target{{}, ids[1]}) > 0 ? 1 : 0;
                on_planks += std::ranges::count(got, Target{{}, ids[0]}) > 0 ? 1 : 0;
                on_lift += std::ranges::count(got, Target{lift}) > 0 ? 1 : 0;
            }
            if (window.blocked(detail::down) || !window.on_one_way({}) || window.inside_one_way({})) continue;
            const std::optional<WorldHit> hit = world.sweep(world.placed(id), -up, {.ignore = id});
            REQUIRE(detail::narrow(opened.slow.frame().to_world(window.one_way_normal())) == hit.value().exact_normal);
        }
    }
    CHECK(held > 1000);
    CHECK(held_inside > 50);
    CHECK(on_paint > 50);
    CHECK(on_planks > 100);
    CHECK(on_lift > 20);
}

TEST_CASE("a foothold follows a branch that is drawn just beyond the body's reach") {
    World world(Terrain(Bitmask(100, 100)));
    const MaterialId planks = world.terrain().add_material(materials::platform);
    const BodyId id = world.add({Bitmask::box(2, 6), {50, 30}});
    add_ground(world, {50, 50, 1, 4}, planks);
    add_ground(world, {51, 49, 1, 2}, planks); // the surface rises into the second foot
    CHECK_FALSE(Opened(world, id, 0).window.on_one_way({0, 14}));
    add_ground(world, {51, 53, 1, 1}, planks);
    CHECK(Opened(world, id, 0).window.on_one_way({0, 14}));
}
