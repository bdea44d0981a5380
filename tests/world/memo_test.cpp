// The mover remembers a good deal between moves. None of it may change a result.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/mover/clearance_cache.hpp>
#include <pixhit/world/state/state_hash.hpp>

TEST_CASE("the clearance cache equals overlap tests, through edits and when it fills up") {
    Random random(31);
    Terrain terrain(random.terrain(600, 400));
    const std::array shapes{random.mask(20), random.mask(50), Bitmask::circle(110)};
    detail::ClearanceCache cache;
    cache.reserve(1);
    int blocked = 0, wrong = 0;
    for (int round = 0; round < 300; ++round) {
        const Bitmask& shape = random.pick(shapes);
        // Every other corner is in one small patch, so that tiles are met again after an edit.
        const Vec2i corner = random.inside(round % 2 == 0 ? Rect{-90, -90, 750, 550} : Rect{230, 200, 40, 40});
        terrain.carve(Bitmask::circle(9).at(corner + random.inside({0, 0, 32 + shape.width(), 32 + shape.height()})));
        const detail::Plane& plane = detail::plane_of(shape);
        Tile columns;
        cache.read_window(detail::TerrainAccess::data(terrain).ground,
                          {&plane, detail::hash_of(plane), layers::terrain}, detail::widen(corner), columns);
        for (int i = round % 7; i < 1024; i += 7) {
            const bool expected = overlaps(shape.at(corner + Vec2i{i / 32, i % 32}), terrain.solid());
            blocked += expected ? 1 : 0;
            wrong += expected != ((columns.rows[static_cast<std::size_t>(i / 32)] >> i % 32 & 1U) != 0) ? 1 : 0;
        }
    }
    CHECK(blocked > 5000);
    CHECK(wrong == 0);
}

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
