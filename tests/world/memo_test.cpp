// The mover remembers a good deal between moves. None of it may change a result.

#include "support/catch.hpp"
#include "support/scenes.hpp"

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
