#pragma once
// Takes the deepest path of each kind of call, for the tests of how much stack they need.

#include "scenes.hpp"

#include <cstdio>

inline void make_every_call() {
    using namespace pixhit;
    World world = flat_world();
    const Bitmask ball = Bitmask::circle(20);
    world.move(add_actor(world, {300, 103}), {1, 1});
    world.set_shape(add_actor(world, {350, 100}), standing(Bitmask::box(30, 200)), Fit::nudge);
    const BodyId lift = add_solid(world, {0, 0, 50, 4});
    for (int i = 1; i <= 60; ++i)
        world.add({Bitmask::box(4, 4), {9, -4 * i}, BodyKind::solid, layers::solid, layers::terrain | layers::solid});
    add_actor(world, {3, -30});
    world.move(lift, {-9, -3});
    world.morph(lift, Bitmask::box(50, 9).with_pivot({0, 5}));
    world.turn(lift, RotationSet(world.shape(lift), 8), 0, 45);
    world.add({.shape = ball, .position = {110, 80}, .pushable = true});
    world.move(add_actor(world, {100, 100}, {.corner_correction = 4, .constant_speed = true}), {20, 1});
    world.bounce(world.add({ball, {150, 83}}), {5, 9}, {0, 1});
    for (int i = 0; i < 200; ++i) world.add({ball, {500 + 9 * i, 0}});
    const BodyId sword = world.add({.shape = ball, .kind = BodyKind::sensor, .swept = true});
    const RotationSet blade(Bitmask::box(90, 4), 8);
    world.attach(sword, lift, {});
    world.set_mirrored(lift, true);
    world.turn(sword, blade, 0, 3000);
    blade.swept(0, 360);
    world.overlapping_pairs();
    world.query_mask(world.terrain().solid());
    world.raycast({200, 0}, {210, 150});
    world.raycast_all({200, 0}, {210, 150});
    world.nearest({200, 0}, 500);
    world.sweep(ball.at({200, 0}), {9, 200});
    world.separate(ball.at({200, 120}), {}, 64);
    world.terrain().cut(ball.at({200, 100}));
    world.restore(load_world(save(world)).value().snapshot());
    world.hash();
    polygons(components(ball.rotated(9).grown(2))[0].mask);
    const ClearanceMap map(ball, world.terrain().solid());
    straightened(map, PathFinder().find(map, {0, 0}, {200, 190}, {.or_nearest = true}).path.value());
    FlowField(map, Vec2i{}).step({});
    Crowd crowd;
    for (int i = 0; i < 20; ++i) crowd.send(crowd.add({}), {200, i < 2 ? 190 : 0});
    crowd.step(TerrainClearance(ball).update(world));
    visible_from({200, 50}, 300, Random(1).terrain(500, 300));
    clearance(ball, world.terrain().solid(), {0, 0, 400, 200});
}
