// Runs each recipe of docs/cookbook.md.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <functional>

namespace cookbook {

#include "recipes.inc"

TEST_CASE("the hero jumps late, jumps off walls, hangs from ledges and dashes") {
    World world = flat_world();
    add_ground(world, {0, 60, 50, 40});
    add_ground(world, {200, 30, 50, 70});
    const auto play = [&](Hero& hero, Keys keys, int frames) {
        while (frames-- > 0) hero.update(world, keys);
    };
    Hero late{add_actor(world, {45, 60})};
    play(late, {1}, 6);
    REQUIRE(!late.last.on_floor);
    play(late, {1, true}, 1);
    CHECK(late.velocity.y == -7);

    Hero climber{add_actor(world, {196, 70})};
    play(climber, {1}, 2);
    play(climber, {1, true}, 1);
    play(climber, {1}, 5);
    CHECK((climber.last.position.x < 180 && climber.last.position.y < 50));

    Hero hanger{add_actor(world, {196, 35})};
    play(hanger, {1}, 60);
    CHECK((hanger.hanging && hanger.last.position.y < 50));

    Hero dasher{add_actor(world, {70, 100})};
    play(dasher, {1, false, true}, 1);
    play(dasher, {}, 20);
    CHECK(dasher.last.position.x == 70 + 8 * 9);
}

TEST_CASE("a ladder leads up through a platform and down again") {
    World world = flat_world();
    add_ground(world, {46, 41, 8, 59}, world.terrain().add_material(materials::ladder));
    add_ground(world, {0, 40, 100, 1}, world.terrain().add_material(materials::platform));
    const BodyId hero = add_actor(world, {50, 100});
    for (int frame = 0; frame < 100; ++frame) {
        if (!climb(world, hero, -1)) world.move(hero, {0, 1});
    }
    CHECK(world.position(hero).y == 40);
    for (int frame = 0; frame < 100; ++frame) climb(world, hero, 1);
    CHECK(world.position(hero).y == 100);
}

TEST_CASE("a belt carries, ice slips and lava burns") {
    World world = flat_world();
    Terrain& terrain = world.terrain();
    const Floors floors{terrain.add_material({}), terrain.add_material({}), terrain.add_material({})};
    const auto slid = [&](MaterialId floor, float speed) {
        add_ground(world, {0, 100, 400, 1}, floor);
        const BodyId hero = add_actor(world, {50, 100});
        for (int frame = 0; frame < 20; ++frame) {
            if (!run_on(world, hero, floors, world.move(hero, {}), 0, speed)) return -1;
        }
        return world.position(hero).x - 50;
    };
    CHECK(slid(0, 3) <= 3);
    CHECK(slid(floors.ice, 3) > 40);
    CHECK(slid(floors.belt, 0) == 20);
    CHECK(slid(floors.lava, 0) == -1);
}

TEST_CASE("turning round beside a wall steps clear of it") {
    World world = flat_world();
    add_ground(world, {0, 0, 50, 100});
    const BodyId hero = world.add({Bitmask::box(9, 16).with_pivot({3, 16}), {53, 100}});
    turn_round(world, hero);
    CHECK(world.shape(hero).pivot().x == 6);
    CHECK(world.position(hero) == Vec2i{56, 100});
}

TEST_CASE("a fast hero runs right round a loop") {
    World world{Terrain(~Bitmask::circle(200).cropped({-20, -20, 240, 240}).with_pivot({}))};
    const BodyId hero = world.add({.shape = Bitmask::circle(16).centered(),
                                   .position = {120, 200},
                                   .mover = {.max_slope_degrees = 70, .constant_speed = true}});
    world.move(hero, {0, 30});
    std::vector<Vec2i> ups{{0, -1}};
    for (int frame = 0; frame < 100; ++frame) {
        run_loop(world, hero, 6);
        if (world.mover(hero).up != ups.back()) ups.push_back(world.mover(hero).up);
    }
    CHECK(ups == std::vector<Vec2i>{{0, -1}, {-1, 0}, {0, 1}, {1, 0}, {0, -1}});
}

TEST_CASE("a rope wraps a corner and unwraps again") {
    World world = flat_world();
    add_ground(world, {110, 0, 100, 40});
    Rope rope{{{100, 5}}};
    for (int x = 100; x < 180; x += 2) rope.follow(world, {x, 80}, {x + 2, 80});
    REQUIRE(rope.bends.size() == 2);
    CHECK(std::abs(rope.bends[1].x - 110) + std::abs(rope.bends[1].y - 40) <= 4);
    for (int x = 180; x > 100; x -= 2) rope.follow(world, {x, 80}, {x - 2, 80});
    CHECK(rope.bends.size() == 1);
}

TEST_CASE("a grenade leaves its thrower, and bounces off it on the way back") {
    World world = flat_world();
    add_ground(world, {80, 0, 4, 100});
    const BodyId hero = add_actor(world, {60, 100});
    Grenade grenade(world, hero, {60, 90}, {6, -1});
    CHECK(grenade.update(world).position.x == 66);
    bool has_struck_hero = false;
    BounceResult flown;
    for (int frame = 0; frame < 200; ++frame) {
        flown = grenade.update(world);
        has_struck_hero = has_struck_hero || flown.hit.value_or(Target{}).body == hero;
    }
    CHECK((has_struck_hero && flown.at_rest && flown.position.x > 60));
}

TEST_CASE("a blast throws whoever has no cover") {
    World world = flat_world();
    add_ground(world, {110, 50, 3, 50});
    const BodyId exposed = add_actor(world, {70, 100});
    add_actor(world, {130, 100});
    const std::vector<Knock> knocks = blast(world, {100, 95});
    REQUIRE(knocks.size() == 1);
    CHECK((knocks[0].body == exposed && knocks[0].velocity.x < -4));
    CHECK(!world.first_at({111, 90}));
}

TEST_CASE("loose ground falls and is terrain again") {
    World world = flat_world();
    add_ground(world, {100, 40, 10, 60});
    Rubble rubble;
    rubble.cut(world, Bitmask::box(30, 30).at({90, 70}));
    for (int frame = 0; frame < 20; ++frame) rubble.update(world);
    CHECK(world.size() == 0);
    CHECK(world.terrain().solid().bounds().y == 70);
}

TEST_CASE("a planned jump lands on the ledge, and a short one in the pit") {
    World world = flat_world();
    world.terrain().erase(Bitmask::box(40, 100).at({60, 100}));
    const BodyId id = add_actor(world, {50, 100});
    MoveContext context;
    Hero hero{id};
    hero.update(world, {1});
    CHECK(!landing(world, context, id, hero.last, {1, -5}).has_value());
    const std::optional<Vec2i> planned = landing(world, context, id, hero.last, {2.5, -7});
    for (hero.update(world, {1, true}); !hero.last.on_floor;) hero.update(world, {1});
    CHECK(planned == hero.last.position);
    CHECK(hero.last.position.x > 100);
}

TEST_CASE("a spawned crowd is free, and ground rays pass aircraft") {
    World world = flat_world();
    const std::vector<BodyId> crowd = spawn_crowd(world, Bitmask::box(9, 9), {0, 50, 100, 100});
    CHECK(crowd.size() == 50);
    CHECK(world.overlapping_pairs().empty());
    const BodyId aircraft = add_aircraft(world, Bitmask::box(9, 9), {0, 20});
    CHECK(fire(world, {4, 0}, {4, 99}, false)->target.body == crowd[0]);
    CHECK(fire(world, {4, 99}, {4, 0}, true)->target.body == aircraft);
}

TEST_CASE("a corrected input gives the world that the right one would have") {
    const auto play = [](World& world, int input) {
        Random random(static_cast<std::uint32_t>(input));
        play_frame(world, random);
    };
    World guessed = busy_world(1, 5), straight = guessed;
    Rollback rollback{play};
    for (int frame = 0; frame < 30; ++frame) {
        rollback.advance(guessed, frame == 20 ? 0 : frame);
        play(straight, frame);
    }
    CHECK(guessed.hash() != straight.hash());
    rollback.correct(guessed, 20, 20);
    CHECK(guessed.hash() == straight.hash());
}

} // namespace cookbook
