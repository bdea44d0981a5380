// The cookbook's sword, grenade, blast and guns.

#include "support/cookbook.hpp"

namespace cookbook {

TEST_CASE("each blow of a sword strikes once all who are in its arc, and nobody else") {
    for (const int span : {20, 33, 60}) {
        const RotationSet blade(Bitmask::box(span, 3).with_pivot({-4, 1}), 32);
        for (const int speed : {5, 27, 135}) {
            World world;
            const auto add_fighter = [&](Vec2i feet) {
                const BodyId id = add_actor(world, feet);
                for (const int y : {-16, -8}) add_box(world, id, Bitmask::box(8, 8), {-4, y}, hurtboxes);
                return id;
            };
            const BodyId hero = add_fighter({}), left = add_fighter({-span, 0}), right = add_fighter({span, 0});
            for (const int way : {1, -1}) add_fighter({way * (span + 14), 0});
            Sword sword{add_box(world, hero, blade[0], {0, -10}, hitboxes)};
            for (const int way : {1, 1, -1, -1, 1}) {
                CAPTURE(span, speed, way);
                std::vector<BodyId> hurt;
                world.set_mirrored(hero, way < 0);
                // Every other blow follows the last with no pause.
                for (int frame = 0; frame < 135 / speed + (way > 0 ? 0 : 3); ++frame) {
                    sword.update(world, blade, speed, frame == 0);
                    world.overlapping_pairs();
                    for (const BodyId victim : sword.victims(world)) hurt.push_back(victim);
                }
                CHECK(hurt == std::vector{way > 0 ? right : left});
            }
        }
    }
}

TEST_CASE("a sword that is carried over rough ground hurts whoever its blade touches, once", "[cookbook-bots]") {
    const Bitmask shape = standing(Bitmask::box(8, 16));
    const RotationSet blade(Bitmask::box(24, 3).with_pivot({-4, 1}), 64);
    int hits = 0;
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        Hero hero{world.add({shape, start})}, foe{world.add({shape, start})};
        const BodyId torso = add_box(world, foe.id, shape, {}, hurtboxes);
        Sword sword{add_box(world, hero.id, blade[0], {0, -10}, hitboxes)};
        for (int blow = 0; blow < 4; ++blow) {
            const int way = random.between(-1, 1), foe_way = random.between(-1, 1);
            world.set_mirrored(hero.id, world.position(foe.id).x < world.position(hero.id).x);
            bool touched = false;
            std::size_t hurt = 0;
            for (int frame = 0; frame < 10; ++frame) {
                hero.update(world, {way});
                foe.update(world, {foe_way});
                sword.update(world, blade, 17, frame == 0);
                world.overlapping_pairs();
                hurt += sword.victims(world).size();
                touched = touched || (world.enabled(sword.id) && overlaps(world.placed(sword.id), world.placed(torso)));
            }
            REQUIRE((hurt <= 1 && (hurt == 1 || !touched)));
            hits += touched ? 1 : 0;
        }
    });
    CHECK(hits > 0);
}

TEST_CASE("a grenade leaves its thrower, and bounces off it on the way back") {
    for_each_hero([](const Bitmask& shape, int way) {
        for (const int speed : {6, 9, 15}) {
            Sided scene(way, {{-400, 100, 800, 9}, {16, 0, 4, 100}});
            const BodyId hero = scene.add(shape, {-shape.width(), 100});
            const Vec2i hand = scene.pixel({-4, 92});
            Grenade grenade(scene.world, hero, hand, {speed * way, -1});
            CHECK(grenade.update(scene.world).position.x == hand.x + speed * way);
            bool has_struck_hero = false;
            BounceResult flown;
            for (int frame = 0; frame < 200; ++frame) {
                flown = grenade.update(scene.world);
                has_struck_hero = has_struck_hero || flown.hit.value_or(Target{}).body == hero;
            }
            CHECK((has_struck_hero && flown.at_rest && is_free(scene.world, grenade.id)));
        }
    });
}

TEST_CASE("on rough ground a grenade never enters the ground or moves its thrower", "[cookbook-bots]") {
    const Bitmask shape = standing(Bitmask::box(9, 16));
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        const BodyId hero = world.add({shape, start});
        Grenade grenade(world, hero, start - Vec2i{0, 10}, random.within(8));
        for (int frame = 0; frame < 60; ++frame) {
            REQUIRE(!grenade.update(world).stuck);
            REQUIRE(!world.overlaps(world.placed(grenade.id), {layers::terrain}));
        }
        REQUIRE(world.position(hero) == start);
    });
}

TEST_CASE("a blast at a ray's hit throws up and away whoever has no cover, alike in a mirror") {
    for_each_hero([](const Bitmask& shape, int way) {
        // At the floor, low on a wall, and on it above the victim's head.
        for (const Vec2i target : {Vec2i{0, 200}, {50, 95}, {50, 62}}) {
            for (const int reach : {60, 90}) {
                CAPTURE(target, reach);
                const auto knock_when = [&](int facing) {
                    Sided scene(facing, {{-400, 100, 800, 50}, {10, 30, 3, 70}});
                    const BodyId exposed = scene.add(shape, {-30, 100});
                    scene.add(shape, {14, 100});
                    scene.add(shape, {-130, 100});
                    const Vec2i centre =
                        scene.world.raycast(scene.pixel({0, target.y > 100 ? 50 : target.y}), scene.pixel(target))
                            .value()
                            .pixel;
                    const std::vector<Knock> knocks = blast(scene.world, centre, reach);
                    REQUIRE((knocks.size() == 1 && knocks[0].body == exposed));
                    CHECK(!scene.world.first_at(centre));
                    Hero hero{exposed};
                    hero.update(scene.world, {});
                    hero.launch(knocks[0].velocity, 20);
                    for (int frame = 0; frame < 5; ++frame) hero.update(scene.world, {});
                    CHECK(scene.box(exposed).x < -40);
                    return Motion{knocks[0].velocity.x() * facing, knocks[0].velocity.y()};
                };
                const Motion knock = knock_when(way);
                CHECK((knock.x() < -2 && knock.y() < 0));
                CHECK(knock == knock_when(-way));
            }
        }
    });
}

TEST_CASE("on rough ground a worm that shoots the ground near it is thrown, never downward", "[cookbook-bots]") {
    int blasts = 0;
    for (const Bitmask& shape : {standing(Bitmask::ellipse(11, 20)), standing(Bitmask::box(20, 8))}) {
        on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
            const BodyId worm = world.add({shape, start});
            const Vec2i hand = start - Vec2i{0, shape.height() / 2};
            const std::optional<WorldHit> hit = fire(world, worm, hand, hand + random.within(38), false);
            if (!hit) return;
            const std::vector<Knock> knocks = blast(world, hit->pixel);
            REQUIRE(knocks.size() == 1);
            const Vec2f knock = knocks[0].velocity.to_vec2f();
            REQUIRE((knock.y < 0 && length(knock) > 1 && length(knock) < 8.2F));
            ++blasts;
        });
    }
    CHECK(blasts > runs_on_each_ground);
}

TEST_CASE("ground rays pass aircraft and the gunner, and flak passes all else") {
    for_each_hero([](const Bitmask& shape, int way) {
        Sided scene(way, {{300, 0, 9, 100}});
        const BodyId gunner = scene.add(shape, {0, 56}), soldier = scene.add(shape, {200, 56});
        const Grenade grenade(scene.world, gunner, scene.pixel({50, 50}), {});
        const BodyId aircraft = add_aircraft(scene.world, shape.centered(), scene.pixel({100, 50}));
        const Vec2i from = scene.pixel({4, 50}), to = scene.pixel({400, 50});
        CHECK(fire(scene.world, gunner, from, to, false).value().target.body == soldier);
        CHECK(fire(scene.world, gunner, from, to, true).value().target.body == aircraft);
        CHECK(fire(scene.world, gunner, to, from, true).value().target.body == aircraft);
    });
}

} // namespace cookbook
