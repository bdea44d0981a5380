// The index and the caches that the mover finds its neighbours by.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/calls/world_data.hpp>

#include <algorithm>

TEST_CASE("the index finds each wanted body in a region once") {
    Random random(78);
    const std::size_t count = GENERATE(60U, 500U, 520U); // the last outgrows the strips
    World world;
    detail::Scene& scene = detail::WorldAccess::data(world).scene;
    const auto bits = [&] { return static_cast<Layers>(random.between(0, 7)) << (random.one_in(9) ? 29 : 0); };
    // The strips repeat after 4,096 pixels.
    const auto place = [&](int spread) {
        return random.within(spread) + random.within(random.one_in(4) ? 1 : 0) * 4096;
    };
    int found = 0;
    for (int round = 0; round < 2000; ++round) {
        while (world.size() < std::min(count, 60 + static_cast<std::size_t>(round)))
            world.add({.shape = Bitmask::box(random.between(1, 70), random.between(1, 30)),
                       .position = place(200),
                       .layer = bits(),
                       .blocked_by = bits()});
        const std::vector<BodyId> ids = world.bodies();
        const BodyId moved = random.pick(ids);
        world.set_position(moved, random.one_in(2) ? place(200) : world.position(moved) + random.within(3));
        if (random.one_in(9)) world.set_shape(random.pick(ids), Bitmask::box(90, 90), Fit::force);
        if (random.one_in(40)) world.set_shape(random.pick(ids), Bitmask::box(random.between(0, 4096), 2), Fit::force);
        if (random.one_in(9)) world.set_layer(random.pick(ids), bits());
        if (random.one_in(9)) world.remove(random.pick(ids));

        const int reach = random.one_in(20) ? 6000 : random.one_in(4) ? 300 : 30;
        const detail::Box region =
            detail::box_at(detail::widen(place(150)), random.between(1, 2 * reach), random.between(1, 2 * reach))
                .moved({-reach, -reach});
        const detail::Wanted wanted{bits(), bits(), random.one_in(2) ? moved.index : detail::no_index};
        std::vector<std::uint32_t> expected, got;
        for (const BodyId id : world.bodies()) {
            const detail::Body& body = scene.bodies[id.index];
            if (wanted.matches(body) && id.index != wanted.except && !(body.stamp().hull() & region).empty())
                expected.push_back(id.index);
        }
        scene.any_body(region, wanted, [&](std::uint32_t i) {
            got.push_back(i);
            return false;
        });
        std::ranges::sort(got);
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
