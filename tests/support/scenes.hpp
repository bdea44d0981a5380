#pragma once
// Small worlds that several tests and benchmarks use.

#include "model.hpp"
#include "random.hpp"

#include <pixhit/pixhit.hpp>

#include <cmath>
#include <numbers>

// Ground whose top in column x is at height(x).
template <class Height>
pixhit::Bitmask ground_of(int width, int height, Height top) {
    pixhit::Bitmask ground(width, height);
    const pixhit::Bitmask column = pixhit::Bitmask::box(1, 2 * height);
    for (int x = 0; x < width; ++x) ground.draw(column.at({x, top(x)}));
    return ground;
}

// 400x200, solid from y = 100 down.
inline pixhit::World flat_world() {
    return pixhit::World(pixhit::Terrain(ground_of(400, 200, [](int /*x*/) { return 100; })));
}

// With its pivot under the middle of its feet.
inline pixhit::Bitmask standing(const pixhit::Bitmask& shape) {
    return shape.with_pivot({shape.width() / 2, shape.height()});
}

inline pixhit::BodyId add_actor(pixhit::World& world, pixhit::Vec2i feet, pixhit::MoverSettings settings = {}) {
    return world.add({.shape = standing(pixhit::Bitmask::box(8, 16)), .position = feet, .mover = settings});
}

inline pixhit::BodyId add_solid(pixhit::World& world, pixhit::Rect area, bool one_way = false) {
    return world.add({.shape = pixhit::Bitmask::box(area.w, area.h),
                      .position = {area.x, area.y},
                      .kind = pixhit::BodyKind::solid,
                      .one_way = one_way});
}

inline void add_ground(pixhit::World& world, pixhit::Rect area, int material = 0) {
    world.terrain().fill(pixhit::Bitmask::box(area.w, area.h).at({area.x, area.y}), material);
}

// One frame of a busy game that draws all its choices from `random`, and uses integers only.
inline void play_frame(pixhit::World& world, Random& random) {
    using namespace pixhit;
    const Rect level = world.terrain().bounds();
    if (world.size() < 30) {
        const int diameter = random.between(4, 20);
        world.add({.shape = Bitmask::circle(diameter).centered(),
                   .position = random.inside(level),
                   .kind = random.one_in(6) ? BodyKind::solid : BodyKind::actor,
                   .one_way = random.one_in(9),
                   .swept = random.one_in(5),
                   .user_data = static_cast<std::uint64_t>(random.between(0, 999))});
    }
    world.for_each_body([&](BodyId id) {
        const Vec2i raw = random.within(250'000);
        world.move(id, Motion::from_raw(raw.x, raw.y + 70'000));
        if (random.one_in(150)) world.remove(id);
    });
    const Bitmask blast = Bitmask::circle(random.between(5, 40));
    const Vec2i where = random.inside(level);
    if (random.one_in(3)) {
        world.terrain().fill(blast.at(where), random.between(0, world.terrain().material_count() - 1));
    } else {
        world.terrain().cut(blast.at(where), {30});
    }
    world.overlapping_pairs();
}

inline pixhit::World busy_world(std::uint32_t seed, int frames) {
    using namespace pixhit;
    Random random(seed);
    World world(Terrain(random.terrain(300, 200), {-40, 25}));
    for (const Material material : {materials::rock, materials::platform, materials::water})
        world.terrain().add_material(material);
    for (int frame = 0; frame < frames; ++frame) play_frame(world, random);
    return world;
}
