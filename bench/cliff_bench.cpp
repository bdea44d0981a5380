// Odd cases, each against the ordinary case of the same work. A ratio near 1 means that there is no cliff.

#include "harness.hpp"
#include "scenes.hpp"

#include <memory>

namespace bench {
namespace {

void add_cliff(const char* key, const char* work, const std::string& against, double items, Batch (*odd)(),
               Batch (*ordinary)()) {
    rows().push_back({std::string("cliff-") + key, work, "itself, " + against, [=]() -> std::vector<Case> {
                          return {{key, items, odd(), ordinary(), false}};
                      }});
}

// Moves every body to and fro.
Batch moving_all(const std::shared_ptr<World>& world, Vec2i motion, Vec2i gravity = {}) {
    return [=, ids = world->bodies()] {
        std::uint64_t checksum = 0;
        for (const int way : {1, -1}) {
            for (const BodyId id : ids)
                checksum = fold(checksum, as_answer(world->move(id, motion * way + gravity).position));
        }
        return checksum;
    };
}

template <int Spacing>
Batch blocking_crowd() {
    const auto world = std::make_shared<World>();
    const Bitmask unit = Bitmask::circle(16);
    for (int i = 0; i < 400; ++i)
        world->add({.shape = unit,
                    .position = Vec2i{i % 20, i / 20} * Spacing,
                    .blocked_by = layers::actor,
                    .mover = {MoveMode::top_down}});
    return moving_all(world, {1, 0});
}

template <bool Moves>
Batch sunk_circle() {
    const auto world = std::make_shared<World>(Terrain(Bitmask::box(2000, 300)));
    const Vec2i sunk{700, 30 - 512};
    return [=, id = world->add({Bitmask::circle(512)})] {
        world->set_position(id, sunk);
        return static_cast<std::uint64_t>(as_answer(
            Moves ? world->move(id, {}).position : *separate(world->placed(id), world->terrain().solid(), 32)));
    };
}

std::shared_ptr<World> crates_on_floor(int columns, int rows, int pitch) {
    auto world = std::make_shared<World>(Terrain(Bitmask::box(columns * pitch, 9)));
    const Bitmask crate = Bitmask::box(12, 12);
    for (int i = 0; i < columns * rows; ++i)
        world->add({crate,
                    {i % columns * pitch, -12 - i / columns * 12},
                    BodyKind::solid,
                    layers::solid,
                    layers::terrain | layers::solid});
    return world;
}

template <bool Carried>
Batch riders() {
    const auto world = std::make_shared<World>();
    const Bitmask rider = Bitmask::box(8, 16);
    for (int i = 0; i < 500; ++i) world->add({rider, {40 + 10 * i, -16}});
    Batch walking = moving_all(world, {1, 0}, {0, 1});
    const BodyId platform = world->add({Bitmask::box(5100, 8), {}, BodyKind::solid});
    if (!Carried) return walking;
    return [=] {
        return fold(static_cast<std::uint64_t>(world->move(platform, {30, 0}).position.x),
                    world->move(platform, {-30, 0}).position.x);
    };
}

} // namespace

void add_cliff_rows() {
    add_cliff("heap", "400 bodies that block each other, added on one spot", "a free crowd", 800, blocking_crowd<0>,
              blocking_crowd<40>);
    add_cliff("sunk", "`move` of a 512-pixel circle sunk 30 pixels", "`separate`", 1, sunk_circle<true>,
              sunk_circle<false>);
    add_cliff(
        "resting", "1,600 crates at rest in a pile", "as many walking apart", 3200,
        [] {
            return moving_all(crates_on_floor(40, 40, 12), {}, {0, 1});
        },
        [] {
            return moving_all(crates_on_floor(1600, 1, 40), {1, 0}, {0, 1});
        });
    add_cliff("riders", "A platform carries 500 riders 30 pixels, a rider", "one `move` of a rider", 1000, riders<true>,
              riders<false>);
}

} // namespace bench
