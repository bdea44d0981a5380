#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

namespace {

// Draws all that blocks into one mask, through public calls alone.
ClearanceMap plain_map(const World& world, const Bitmask& shape, Layers blocked_by, bool one_way, bool with_bodies) {
    const Terrain& terrain = world.terrain();
    Bitmask solid = terrain.pixels_on(blocked_by, one_way);
    world.for_each_body([&](BodyId id) {
        if (with_bodies && world.enabled(id) && (world.layer(id) & blocked_by) != 0 && (one_way || !world.one_way(id)))
            solid.draw(world.shape(id).at(world.position(id) - terrain.origin()));
    });
    return {shape, solid.at(terrain.origin()), terrain.bounds()};
}

bool are_same_maps(const ClearanceMap& a, const ClearanceMap& b) {
    const Rect area = a.area();
    return area == b.area() && !nearest_where(area, {}, [&](Vec2i p) { return a.fits(p) != b.fits(p); });
}

void change_a_body(World& world, Random& random) {
    std::vector<BodyId> bodies;
    world.for_each_body([&](BodyId id) { bodies.push_back(id); });
    if (bodies.empty()) return;
    const BodyId id = random.pick(bodies);
    switch (random.between(0, 6)) {
    case 0: world.remove(id); break;
    case 1: world.set_position(id, world.terrain().origin() + random.inside({-20, -20, 340, 240})); break;
    case 2: world.set_layer(id, random.one_in(2) ? layers::solid : layers::actor | layers::user); break;
    case 3: world.set_one_way(id, !world.one_way(id)); break;
    case 4: world.set_shape(id, world.shape(id).with_pivot(random.within(5))); break;
    case 5: world.set_enabled(id, !world.enabled(id)); break;
    default: world.set_shape(id, random.pivoted_mask(40));
    }
}

} // namespace

TEST_CASE("a TerrainClearance equals a fresh map through edits, changes to bodies and rollbacks") {
    Random random(201);
    for (std::uint32_t round = 0; round < 6; ++round) {
        World world = busy_world(round, 20);
        if (round == 5 && !art_terrains().empty())
            world.terrain() = Terrain(random.pick(art_terrains()).mask.cropped({200, 300, 400, 300}));
        const Bitmask shape = round == 0 ? Bitmask::ellipse(9, 14).centered() : random.pivoted_mask(40);
        const Layers blocked_by = layers::terrain | (round % 3 == 2 ? layers::user : layers::solid);
        const bool one_way = round % 2 == 0;
        TerrainClearance room(shape, blocked_by, one_way);
        Snapshot saved = world.snapshot();
        for (int frame = 0; frame < 50; ++frame) {
            if (round != 5 && random.one_in(2)) play_frame(world, random);
            for (int i = random.one_in(10) ? 80 : random.between(0, 3); i > 0; --i) change_a_body(world, random);
            for (int i = random.one_in(10) ? 300 : 0; i > 0; --i)
                world.terrain().carve(Bitmask::circle(3).at(random.inside(world.terrain().bounds())));
            if (random.one_in(8)) world.restore(saved);
            if (random.one_in(12)) saved = world.snapshot();
            if (frame == 30) world = busy_world(9, 12);
            if (frame == 40) room = TerrainClearance(room);
            const bool with_bodies = !random.one_in(10);
            CAPTURE(round, frame);
            REQUIRE(are_same_maps(with_bodies ? room.update(world) : room.update(world.terrain()),
                                  plain_map(world, shape, blocked_by, one_way, with_bodies)));
        }
    }
}

TEST_CASE("paths go round a shut door and through an open one") {
    Bitmask level(200, 100);
    level.fill({100, 0, 6, 40});
    level.fill({100, 60, 6, 40});
    World world{Terrain(level)};
    const BodyId door = world.add({.shape = Bitmask::box(6, 20), .position = {100, 40}, .kind = BodyKind::solid});
    world.add({.shape = Bitmask::box(6, 100), .position = {60, 0}});
    TerrainClearance room(Bitmask::circle(8));
    const auto has_way = [&] { return PathFinder().find(room.update(world), {10, 10}, {180, 10}).has_value(); };
    const Snapshot shut = world.snapshot();
    CHECK(!has_way());
    world.move(door, {0, -15});
    CHECK(has_way());
    world.restore(shut);
    CHECK(!has_way());
    world.set_enabled(door, false);
    CHECK(has_way());
    world.set_enabled(door, true);
    CHECK(!has_way());
    world.remove(door);
    CHECK(has_way());
}

TEST_CASE("a top_down body can walk a path among one-way ground and bodies, both ways") {
    World world{Terrain(Bitmask(120, 120))};
    world.terrain().fill(Bitmask::box(90, 3).at({0, 40}), world.terrain().add_material(materials::platform));
    world.add({.shape = Bitmask::box(90, 3), .position = {30, 80}, .kind = BodyKind::solid, .one_way = true});
    const BodyId unit = world.add({.shape = Bitmask::circle(8), .position = {50, 5}, .mover = {MoveMode::top_down}});
    TerrainClearance room(world.shape(unit));
    for (const Vec2i goal : {Vec2i{50, 105}, {50, 5}}) {
        const Path path = PathFinder().find(room.update(world), world.position(unit), goal).value();
        for (const Vec2i corner : straightened(room.map(), path))
            REQUIRE(world.move(unit, corner - world.position(unit)).position == corner);
    }
}
