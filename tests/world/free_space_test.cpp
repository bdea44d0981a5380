// What the rules of walking see through a body's window, against reading the pixels.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/mover/contacts.hpp>
#include <pixhit/world/state/world_data.hpp>

TEST_CASE("the mover sees each position as blocked just where an overlap test does") {
    Random random(77);
    World world(Terrain(random.terrain(300, 200)));
    const Rect field{60, 40, 180, 140};
    std::vector<BodyId> bodies;
    while (bodies.size() < 8)
        bodies.push_back(
            world.add({.shape = random.pivoted_mask(70), .position = random.inside(field), .blocked_by = layers::all}));
    detail::WorldData& data = detail::WorldAccess::data(world);
    int blocked = 0, asked = 0;
    for (int round = 0; round < 1500; ++round) {
        // A new shape often gets the address of one that has just been freed.
        if (random.one_in(3)) world.set_shape(random.pick(bodies), Bitmask(), Fit::force);
        if (random.one_in(2)) world.set_shape(random.pick(bodies), random.pivoted_mask(70), Fit::force);
        if (random.one_in(9)) world.terrain().carve(Bitmask::circle(20).at(random.inside(field)));
        const BodyId id = random.pick(bodies);
        if (random.one_in(4)) world.set_mover(id, {.up = detail::axes[random.between(0, 3)]});
        world.set_position(id, random.one_in(5) ? random.inside(field) : world.position(id) + random.within(3));

        const detail::Body& body = data.scene.bodies[id.index];
        detail::MoveScratch& scratch = data.move_scratch;
        const detail::ObstacleSet obstacles(data.scene, id.index, body.shape, scratch.nearby);
        const detail::FreeSpace space(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies,
                                      obstacles.frame().from_world(body.position), random.between(-1, 1));
        for (int i = 0; i < 60; ++i, ++asked) {
            const Vec2i offset = random.within(i == 0 ? 0 : i < 50 ? 12 : 40);
            const bool expected =
                world.overlaps(body.shape.at(body.position + obstacles.frame().to_world(offset)), world.filter_of(id));
            REQUIRE(space.blocked(detail::widen(offset)) == expected);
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
    detail::WorldData& data = detail::WorldAccess::data(world);
    const detail::Body& body = data.scene.bodies[id.index];
    int cut_short = 0;
    for (int round = 0; round < 400; ++round) {
        if (round % 8 == 0) world.set_position(id, random.inside({40, 20, 220, 160}));
        const Bitmask ball = Bitmask::circle(15);
        const Placed edit = ball.at(body.position + random.within(50));
        random.one_in(2) ? world.terrain().carve(edit) : world.terrain().fill(edit);

        detail::MoveScratch& scratch = data.move_scratch;
        const detail::ObstacleSet obstacles(data.scene, id.index, body.shape, scratch.nearby);
        const detail::FreeSpace space(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies,
                                      detail::widen(body.position), 1);
        const auto is_blocked = [&](Vec2i offset) {
            return world.overlaps(body.shape.at(body.position + offset), world.filter_of(id));
        };
        for (int i = 0; i < 4; ++i) {
            const Vec2i start = random.within(30);
            const int vertical = random.one_in(2) ? 1 : -1, most = random.between(1, 70);
            const bool of_blocked = is_blocked(start) != random.one_in(9);
            int expected = 0;
            while (expected < most && is_blocked(start + Vec2i{0, expected * vertical}) == of_blocked) ++expected;
            REQUIRE(std::min(space.run(detail::widen(start), vertical, of_blocked, most), most) == expected);
            cut_short += expected > 0 && expected < most ? 1 : 0;
        }
    }
    CHECK(cut_short > 200);
}

TEST_CASE("on painted ground and among planks, the mover's memos give what reading the pixels would") {
    Random random(79);
    const Rect field{20, 20, 200, 120};
    int held = 0, held_inside = 0, named = 0, named_planks = 0;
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
        detail::WorldData& data = detail::WorldAccess::data(world);
        for (int round = 0; round < 150; ++round) {
            if (round % 10 == 0) world.set_position(id, random.inside(field));
            if (random.one_in(8)) edit(world.position(id) + random.within(40));
            if (random.one_in(8)) world.set_position(lift, world.position(id) + random.within(70));
            if (world.move(id, random.within(2) - up * 6).stuck) continue;

            const detail::Body& body = data.scene.bodies[id.index];
            detail::MoveScratch& scratch = data.move_scratch;
            const detail::ObstacleSet obstacles(data.scene, id.index, body.shape, scratch.nearby, {},
                                                !random.one_in(9));
            const detail::Point here = obstacles.frame().from_world(body.position);
            const detail::FreeSpace space(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies, here,
                                          0);
            for (int i = 0; i < 30; ++i) {
                const detail::Point offset = detail::widen(random.within(i));
                REQUIRE(space.on_one_way(offset) == obstacles.on_one_way(here + offset));
                REQUIRE(space.inside_one_way(offset) == obstacles.inside_one_way(here + offset));
                held += space.on_one_way(offset) ? 1 : 0;
                held_inside += space.on_one_way(offset) && space.inside_one_way(offset) ? 1 : 0;
            }
            if (!space.supported({})) continue;
            if (!space.blocked(detail::down)) REQUIRE(space.one_way_normal() == obstacles.one_way_normal(here));
            MoveResult result;
            detail::Contacts contacts(space, scratch.pushing, result);
            contacts.touch(detail::down);
            std::vector<Target> expected, got;
            contacts.look(detail::down, [&](Target target) { expected.push_back(target); });
            for (const Contact& contact : result.contacts) got.push_back(contact.target);
            REQUIRE(got == expected);
            const auto known = space.materials_toward(detail::down);
            named += known && known->solid == ids[1] ? 1 : 0;
            named_planks += known && known->one_way ? 1 : 0;
        }
    }
    CHECK(held > 1000);
    CHECK(held_inside > 50);
    CHECK(named > 50);
    CHECK(named_planks > 100);
}

TEST_CASE("the memo of a foothold notices a branch that is drawn just beyond the body's reach") {
    World world(Terrain(Bitmask(100, 100)));
    const MaterialId planks = world.terrain().add_material(materials::platform);
    const BodyId id = world.add({Bitmask::box(2, 6), {50, 30}});
    add_ground(world, {50, 50, 1, 4}, planks);
    add_ground(world, {51, 49, 1, 2}, planks); // the surface rises into the second foot
    const auto holds_at_the_windows_edge = [&] {
        detail::WorldData& data = detail::WorldAccess::data(world);
        detail::MoveScratch& scratch = data.move_scratch;
        const detail::ObstacleSet obstacles(data.scene, id.index, data.scene.bodies[id.index].shape, scratch.nearby);
        return detail::FreeSpace(obstacles, scratch.memo_of(data.scene, id.index), scratch.near_bodies, {50, 30}, 0)
            .on_one_way({0, 14});
    };
    CHECK_FALSE(holds_at_the_windows_edge());
    add_ground(world, {51, 53, 1, 1}, planks);
    CHECK(holds_at_the_windows_edge());
}
