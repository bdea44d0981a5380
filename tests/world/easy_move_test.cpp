// The short cut for easy moves, against the walk.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/mover/easy_move.hpp>
#include <pixhit/world/state/world_data.hpp>

TEST_CASE("a move that skips the walk gives what the walk would") {
    Random random(41);
    const Bitmask level = random.terrain(700, 260);
    MoveContext context;
    int on_floor = 0, in_air = 0, in_company = 0, on_platform = 0;
    for (int round = 0; round < 200; ++round) {
        World world{Terrain(level)};
        const MaterialId paint = world.terrain().add_material({});
        for (int i = 0; i < round % 3 * 4; ++i)
            world.terrain().paint(Bitmask::box(60, 260).at({random.between(0, 640), 0}), paint);
        const MoverSettings settings{.mode = random.one_in(4) ? static_cast<MoveMode>(random.between(1, 2))
                                                              : MoveMode::platformer,
                                     .step_height = random.between(2, 9),
                                     .snap_distance = random.between(2, 9),
                                     .max_slope_degrees = random.between(0, 85),
                                     .corner_correction = random.between(0, 3)};
        const Bitmask shape = random.one_in(2) ? Bitmask::circle(random.between(1, 30)) : random.pivoted_mask(24);
        const BodyId id = world.add({.shape = shape,
                                     .position = random.inside(world.terrain().bounds()),
                                     .blocked_by = layers::all,
                                     .mover = settings});
        world.move(id, {0, 150});
        // It may be scenery, block the walker, be blocked by it, or both.
        const BodyId other =
            world.add({.shape = random.one_in(2) ? Bitmask::circle(random.between(2, 12)) : Bitmask::box(50, 4),
                       .position = {0, -999},
                       .blocked_by = random.one_in(3) ? 0 : layers::all,
                       .one_way = random.one_in(8),
                       .mover = {.up = detail::axes[random.one_in(4) ? random.between(1, 3) : 0]}});
        const bool has_company = round % 2 == 0, rides = round % 8 == 0;
        if (rides) {
            world.set_shape(other, Bitmask::ellipse(120, 20).with_pivot({}));
            world.set_blocked_by(other, 0);
        }
        const MoveOptions options{.ignore = {&other, random.one_in(6) ? 1U : 0U}};
        for (int frame = 0, speed = 0; frame < 150; ++frame) {
            if (frame % 30 == 0) speed = random.between(-16, 16);
            if (has_company && !rides && frame % 3 == 0)
                world.set_position(other, world.position(id) + Vec2i{shape.width() / 2, shape.height() / 2} -
                                              shape.pivot() + random.within(shape.width() / 2 + 16));
            if (rides && frame % 15 == 0) {
                world.set_position(id, world.position(id) - Vec2i{0, 30});
                world.set_position(other, world.position(id) - shape.pivot() + Vec2i{-40, shape.height() + 2});
                world.move(id, {0, 40});
            }
            if (rides) world.move(other, Motion::from_raw(random.between(-99'000, 99'000), 0));
            const Motion motion = Motion::from_raw(speed * Motion::one / 4,
                                                   random.between(random.one_in(9) ? -20 : 0, 8) * Motion::one / 4);
            world.set_position(id, world.position(id)); // a probe has no remainder
            const MoveResult expected = world.probe_move(context, id, world.position(id), motion, options);

            detail::WorldData& data = detail::WorldAccess::data(world);
            detail::NearBodies& near_bodies = data.move_scratch.near_bodies;
            if (detail::EasyMove(data.scene, id.index, data.move_scratch.memo_of(data.scene, id.index).window,
                                 near_bodies, motion, options)
                    .find()) {
                ++(expected.on_floor ? on_floor : in_air);
                in_company += near_bodies.empty() ? 0 : 1;
                on_platform += expected.floor_body ? 1 : 0;
            }
            World walked = world;
            detail::WorldData& copy = detail::WorldAccess::data(walked);
            for (int again = 0; again < 2; ++again) {                             // the second has a remainder
                copy.move_scratch.memo_of(copy.scene, id.index).was_stuck = true; // this hint forces the walk
                const MoveResult moved = world.move(id, motion, options);
                REQUIRE(moved == walked.move(id, motion, options));
                REQUIRE((again > 0 || has_company || moved == expected)); // a probe pushes and carries nothing
                REQUIRE(world.hash() == walked.hash());
            }
        }
    }
    CHECK(on_floor > 1000);
    CHECK(in_air > 1000);
    CHECK(in_company > 500);
    CHECK(on_platform > 200);
}
