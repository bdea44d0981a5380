// The queries that search outward or along a line, against brute force.

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

struct Thing {
    Target target;
    Bitmask pixels; // with the world's origin as its pivot
};

// Bodies in ascending order, then materials.
std::vector<Thing> things_on(const World& world, Layers wanted) {
    std::vector<Thing> all;
    for (const BodyId id : world.bodies()) {
        if ((world.layer(id) & wanted) != 0)
            all.push_back({{id}, world.shape(id).with_pivot(world.shape(id).pivot() - world.position(id))});
    }
    const Terrain& terrain = world.terrain();
    for (int id = 0; id < terrain.material_count(); ++id) {
        if ((terrain.material(id).layer & wanted) == 0) continue;
        const auto holds = [&](Vec2i p) { return terrain.material_at(p + terrain.origin()) == id; };
        all.push_back({{{}, static_cast<MaterialId>(id)},
                       model::mask_where(terrain.bounds().w, terrain.bounds().h, holds).with_pivot(-terrain.origin())});
    }
    return all;
}

} // namespace

TEST_CASE("nearest is the closest pixel; ties go to the lowest ID, then terrain, then reading order") {
    const World world = busy_world(71, 40);
    Random random(72);
    int found = 0;
    for (const Layers wanted : {layers::all, layers::actor, layers::water | layers::solid}) {
        std::vector<std::pair<Target, Vec2i>> pixels;
        for (const Thing& thing : things_on(world, wanted)) {
            for (const Vec2i pixel : model::pixels(thing.pixels)) pixels.emplace_back(thing.target, pixel);
        }
        const auto rank = [](const Nearest& n) {
            return std::tuple(n.distance_squared, !n.target.body, n.target.body, n.pixel.y, n.pixel.x);
        };
        for (int round = 0; round < 60; ++round) {
            const Vec2i from = random.inside({-200, -100, 600, 450});
            const int reach = round % 3 == 0 ? random.between(0, 40) : random.between(0, 400);
            std::optional<Nearest> expected;
            for (const auto& [target, pixel] : pixels) {
                const Nearest one{target, pixel, dot(pixel - from, pixel - from)};
                if (one.distance_squared <= std::int64_t{reach} * reach && (!expected || rank(one) < rank(*expected)))
                    expected = one;
            }
            REQUIRE(world.nearest(from, reach, {wanted}) == expected);
            found += expected ? 1 : 0;
        }
    }
    CHECK(found > 60);
    CHECK_FALSE(world.nearest({INT_MIN, INT_MAX}, limits::reach));
    CHECK_THROWS_WITH(world.nearest({}, -1), mentions("max_distance -1 is out of range"));
    CHECK_THROWS_WITH(world.nearest({}, INT_MAX), mentions("from 0 to 32767"));
}

TEST_CASE("raycast_all is a raycast of each thing by itself, in order") {
    const World world = busy_world(73, 40);
    const std::vector<Thing> things = things_on(world, layers::all);
    Random random(74);
    std::size_t hits = 0;
    for (int round = 0; round < 600; ++round) {
        const Vec2i from = random.inside({-90, 0, 400, 250}), to = round % 3 == 0
                                                                       ? from + random.within(1) * 300
                                                                       : random.within(round % 50 == 1 ? INT_MAX : 400);
        std::vector<WorldHit> expected;
        for (const Thing& thing : things) {
            if (const auto hit = raycast(from, to, thing.pixels)) expected.push_back({*hit, thing.target});
        }
        std::ranges::stable_sort(expected, {},
                                 [](const WorldHit& hit) { return hit.started_inside ? -1 : hit.steps_done; });
        REQUIRE(world.raycast_all(from, to, {layers::all}) == expected);
        hits += expected.size();
    }
    CHECK(hits > 600);
}

TEST_CASE("long rays and sweeps among many bodies equal those against their union") {
    Random random(75);
    World world;
    Bitmask all(2000, 2000);
    const std::array shapes{Bitmask::box(1, 1), Bitmask::box(1, 1), Bitmask::circle(5), Bitmask::line({0, 0}, {9, 9})};
    const int count = GENERATE(60, 3000);
    for (int i = 0; i < count; ++i) {
        const Bitmask& shape = random.pick(shapes);
        const Vec2i at = random.inside({0, 0, 1980, 1980});
        for (const Vec2i p : {at, at + Vec2i{1, 1}}) all.draw(world.placed(world.add({shape, p})));
    }
    int hits = 0;
    for (int round = 0; round < 1000; ++round) {
        const Vec2i from = random.inside({0, 0, 2000, 2000}),
                    motion = round % 2 == 0 ? random.within(1) * 1900 : random.within(2000);
        const Bitmask& shape = random.pick(shapes);
        const std::optional<Hit> ray = world.raycast(from, from + motion), swept = world.sweep(shape.at(from), motion);
        REQUIRE((ray == raycast(from, from + motion, all) && swept == sweep(shape.at(from), motion, all)));
        hits += ray ? 1 : 0;
    }
    CHECK(hits > 20);
}

TEST_CASE("a query of many hits lists them in ascending order, and its visitor can stop it") {
    World world;
    Random random(76);
    const Bitmask speck = Bitmask::box(1, 1);
    world.reserve(40'000);
    while (world.size() < 40'000) world.add({speck, random.inside({0, 0, 4000, 1000})});
    for (const int width : {150, 300, 500, 3000}) {
        std::vector<Target> expected;
        world.for_each_body([&](BodyId id) {
            if (world.position(id).x < width) expected.push_back({id});
        });
        REQUIRE(world.query_rect({0, 0, width, 1000}) == expected);
    }
    int visits = 0;
    const auto until_third = [&](auto /*found*/) { return ++visits % 3 == 0 ? Search::stop : Search::go_on; };
    world.query_rect({0, 0, 3000, 1000}, {}, until_third);
    world.for_each_body(until_third);
    OccupancyGrid<> grid(99, 99);
    for (int id = 1; id < 20; ++id) grid.place(id, Rect{5 * id, 0, 1, 1}, id % 2);
    grid.for_each_owner_under(Bitmask::box(99, 99), until_third);
    CHECK(visits == 9);
    world.query_rect({0, 0, 150, 1000}, {}, [&](Target /*found*/) { return ++visits == 0; }); // a bool does not stop it
    CHECK(visits > 1000);
}

TEST_CASE("filter_of finds what blocks a body, and not the body") {
    World world = flat_world();
    const BodyId crate =
        world.add({Bitmask::box(9, 9), {0, 0}, BodyKind::solid, layers::solid, layers::terrain | layers::solid});
    add_solid(world, {0, 30, 9, 2}, true);
    add_actor(world, {4, 70});
    CHECK(world.sweep(world.placed(crate), {0, 500}, world.filter_of(crate))->position.y == 91);
}

TEST_CASE("pairs are right with teleports, long moves, swept bodies and far outliers together") {
    Random random(77);
    World world;
    std::vector<BodyId> ids;
    while (ids.size() < 150)
        ids.push_back(world.add({.shape = Bitmask::circle(random.between(2, 30)), .swept = ids.size() % 9 == 0}));
    std::size_t pairs = 0;
    for (int frame = 0; frame < 12; ++frame) {
        std::vector<Vec2i> from;
        for (const BodyId id : ids) {
            from.push_back(world.position(id));
            const bool is_outlier = frame % 3 == 1 && random.one_in(40);
            const Vec2i to = is_outlier         ? random.within(limits::world)
                             : random.one_in(2) ? random.within(300)
                                                : from.back() + random.within(34);
            const Vec2i way = to - from.back();
            if (std::max(std::abs(way.x), std::abs(way.y)) <= limits::move && !random.one_in(4)) {
                REQUIRE(world.move(id, {way.x, way.y}).position == to);
            } else {
                world.set_position(id, to);
                if (!world.swept(id)) from.back() = to;
            }
        }
        std::vector<BodyPair> expected;
        for (std::size_t a = 0; a < ids.size(); ++a) {
            for (std::size_t b = a + 1; b < ids.size(); ++b) {
                const Vec2i motion = world.position(ids[a]) - from[a] - world.position(ids[b]) + from[b];
                if (world.swept(ids[a]) || world.swept(ids[b])
                        ? sweep(world.shape(ids[a]).at(from[a]), motion, world.shape(ids[b]).at(from[b])).has_value()
                        : overlaps(world.placed(ids[a]), world.placed(ids[b])))
                    expected.push_back({ids[a], ids[b]});
            }
        }
        REQUIRE(std::ranges::equal(world.overlapping_pairs(), expected));
        pairs += expected.size();
    }
    CHECK(pairs > 1000);
}
