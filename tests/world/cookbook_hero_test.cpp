// The cookbook's hero, its planner, ladders and floors.

#include "support/cookbook.hpp"

namespace cookbook {

void hold(World& world, Hero& hero, Keys keys, int frames) {
    while (frames-- > 0) hero.update(world, keys);
}

Hero add_hero(Sided& scene, const Bitmask& shape, Vec2i corner) {
    return {scene.add(shape, corner, {.mover = {.corner_correction = 4}})};
}

TEST_CASE("the hero jumps late, jumps off walls and dashes") {
    for_each_hero([](const Bitmask& shape, int way) {
        Sided scene(way, {{-400, 200, 800, 9}, {0, 60, 50, 9}, {200, 0, 50, 200}});
        for (const int wait : {0, 4, 5}) {
            Hero late = add_hero(scene, shape, {20, 60});
            do late.update(scene.world, {way});
            while (late.last.on_floor);
            hold(scene.world, late, {way}, wait);
            late.update(scene.world, {way, true});
            CHECK((late.velocity.y() == -7) == (wait < 5));
        }
        Hero climber = add_hero(scene, shape, {200 - shape.width(), 100});
        hold(scene.world, climber, {way}, 2);
        climber.update(scene.world, {way, true});
        hold(scene.world, climber, {way}, 5);
        CHECK(scene.box(climber.id).x == 200 - shape.width() - 6 * 4);
        CHECK(scene.feet(climber.id) < 80);

        Hero dasher = add_hero(scene, shape, {70, 200});
        dasher.launch({9 * way, -1}, 8);
        hold(scene.world, dasher, {}, 20);
        CHECK(scene.box(dasher.id).x == 70 + 8 * 9);
    });
}

TEST_CASE("the hero grabs a ledge at any speed of fall, climbs it, and never grabs a flat wall") {
    for_each_hero([](const Bitmask& shape, int way) {
        Sided scene(way, {{-400, 290, 800, 9}, {200, 100, 50, 190}});
        for (int head = 0; head<200; head += runs_on_each_ground> 2 ? 1 : 23) {
            CAPTURE(head);
            Hero hero = add_hero(scene, shape, {200 - shape.width(), head + shape.height()});
            while (scene.feet(hero.id) < 100 + shape.height() / 2) hero.update(scene.world, {});
            if (scene.box(hero.id).y == 100) continue; // level with the ledge, where either is right
            const bool is_above = scene.box(hero.id).y < 100;
            hold(scene.world, hero, {way}, 60);
            REQUIRE(hero.hanging == is_above);
            if (!is_above) continue;
            hero.update(scene.world, {way, true});
            hold(scene.world, hero, {way}, 12);
            hold(scene.world, hero, {}, 40);
            REQUIRE(scene.feet(hero.id) == 100);
        }
    });
}

TEST_CASE("a hero who jumps on a moving platform lands where he left it") {
    for_each_hero([](const Bitmask& shape, int way) {
        for (const Motion speed : {Motion{0.3, 0}, Motion{2, 0}, Motion{5, 0}, Motion{2, -1}, Motion{1.5, 1}}) {
            CAPTURE(speed);
            Sided scene(way, {});
            const BodyId lift = scene.add(Bitmask::box(60, 8), {0, 108}, {.kind = BodyKind::solid});
            Hero hero = add_hero(scene, shape, {20, 100});
            int highest = 0;
            for (int frame = 0; frame < 60; ++frame) {
                scene.world.move(lift, {speed.x() * way, speed.y()});
                hero.update(scene.world, {0, frame == 9});
                highest = std::max(highest, scene.box(lift).y - scene.feet(hero.id));
            }
            CHECK(highest > 55);
            CHECK(hero.last.floor_body == lift);
            CHECK(std::abs(scene.box(hero.id).x - scene.box(lift).x - 20) <= 1);
        }
    });
}

// Plays the jump that landing() plans.
std::optional<Vec2i> real_landing(World& world, Hero& hero, int way) {
    for (int frame = 0; frame < 120; ++frame) {
        hero.update(world, {way, frame == 0});
        if (hero.velocity.y() >= 0 && (hero.last.on_floor || hero.hanging)) return world.position(hero.id);
    }
    return std::nullopt;
}

TEST_CASE("a planned jump from a lift is the real one, and a jump into a pit has no landing") {
    MoveContext context;
    for_each_hero([&](const Bitmask& shape, int way) {
        Sided scene(way, {{135, 100, 200, 9}});
        const BodyId lift = scene.add(Bitmask::box(30, 8), {0, 108}, {.kind = BodyKind::solid});
        Hero hero = add_hero(scene, shape, {5, 100});
        hero.update(scene.world, {});
        CHECK(!landing(scene.world, context, hero, way));
        scene.world.move(lift, {2 * way, 0});
        hero.update(scene.world, {});
        scene.world.move(lift, {2 * way, 0});
        const std::optional<Vec2i> planned = landing(scene.world, context, hero, way);
        CHECK(planned == real_landing(scene.world, hero, way));
        CHECK(scene.feet(hero.id) == 100);
    });
}

TEST_CASE("on rough ground a hero stays free, lands as planned, and plays alike in a mirror", "[cookbook-bots]") {
    MoveContext context;
    int jumps = 0, landings = 0, hangs = 0;
    for (const Bitmask& shape : {standing(Bitmask::box(8, 12)), standing(Bitmask::ellipse(14, 26))}) {
        on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
            const Rect around{start.x - 500, start.y - 400, 1000, 800};
            world = World(Terrain(world.terrain().solid().cropped(around), {-500, -400}));
            World mirror(Terrain(world.terrain().solid().flipped_x(), {-500, -400}));
            const BodyDef def{.shape = shape, .mover = {.corner_correction = 4}};
            Hero hero{world.add(def)}, twin{mirror.add(def)};
            for (int jump = 0; jump < 6; ++jump, ++jumps) {
                const int way = random.between(-1, 1), frames = random.between(1, 20);
                hold(world, hero, {way}, frames);
                hold(mirror, twin, {-way}, frames);
                const std::optional<Vec2i> planned = landing(world, context, hero, way);
                REQUIRE(planned == real_landing(world, hero, way));
                real_landing(mirror, twin, -way);
                REQUIRE(twin.last.position == Vec2i{-hero.last.position.x, hero.last.position.y});
                REQUIRE(is_free(world, hero.id));
                landings += planned ? 1 : 0;
                hangs += hero.hanging ? 1 : 0;
            }
        });
    }
    CAPTURE(landings, hangs);
    CHECK(landings > jumps / 2);
}

// Holds a key for as long as the longest ladder takes.
void climb_or_fall(World& world, BodyId hero, int down) {
    for (int frame = 0; frame < 140 / std::abs(down) + 12; ++frame) {
        if (!climb(world, hero, down)) world.move(hero, {0, 3});
    }
}

TEST_CASE("from wherever a hero grabs a ladder, he gets through its shaft and its top, up and down") {
    for_each_hero([](const Bitmask& shape, int way) {
        for (const auto& [rung, width, speed] : {std::array{1, 16, 1}, {4, 6, 2}, {16, 16, 3}, {24, 15, 5}}) {
            Sided scene(way, {{-60, 40, 60, 30}, {16, 40, 60, 30}});
            Terrain& terrain = scene.world.terrain();
            const int left = (16 - width) / 2;
            scene.fill({-60, 140, 140, 4}, terrain.add_material(materials::platform));
            scene.fill({left, 40, width, 100}, terrain.add_material(materials::ladder));
            scene.fill({left, 40, width, rung}, terrain.add_material(ladder_top));
            for (int x = left - shape.width(); x <= left + width; x += thorough ? 1 : 11) {
                const bool reaches = x > left - shape.width() && x < left + width;
                for (const int down : {-speed, speed}) {
                    CAPTURE(x, left, down);
                    const BodyId hero = scene.add(shape, {x, down < 0 ? 140 : 40});
                    if (reaches) climb_or_fall(scene.world, hero, down);
                    REQUIRE((reaches || !climb(scene.world, hero, down)));
                    REQUIRE(scene.feet(hero) == (reaches == (down < 0) ? 40 : 140));
                    scene.world.remove(hero);
                }
            }
        }
    });
}

TEST_CASE("a ladder in a shaft through rough ground leads to its top, and holds a hero who stops", "[cookbook-bots]") {
    const Bitmask shape = standing(Bitmask::ellipse(12, 20));
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        if (start.y < 130) return;
        const int left = start.x - 8 + random.between(-2, 2), top = start.y - 100, speed = random.between(1, 4);
        world.terrain().erase(Bitmask::box(16, 125).at({left, top - 25}));
        add_ground(world, {left, top, 16, 100}, world.terrain().add_material(materials::ladder));
        add_ground(world, {left, top, 16, random.between(1, 16)}, world.terrain().add_material(ladder_top));
        const BodyId hero = world.add({shape, start});
        climb_or_fall(world, hero, -speed);
        REQUIRE(world.position(hero).y == top);
        for (int frame = 0; frame < 20; ++frame) REQUIRE(climb(world, hero, frame < 10 ? speed : 0));
        REQUIRE(world.position(hero).y == top + 10 * speed);
    });
}

Floors add_floors(Terrain& terrain) {
    return {terrain.add_material({}), terrain.add_material({}), terrain.add_material({})};
}

TEST_CASE("a belt carries, ice slips and lava burns") {
    for_each_hero([](const Bitmask& shape, int way) {
        Sided scene(way, {});
        const Floors floors = add_floors(scene.world.terrain());
        const auto slid = [&](MaterialId floor, int speed) {
            scene.fill({-400, 100, 800, 1}, floor);
            Runner runner{scene.add(shape, {0, 100})};
            if (!runner.run_on(scene.world, floors, 0)) return -999;
            runner.velocity = {speed * way, 0};
            for (int frame = 0; frame < 20; ++frame) runner.run_on(scene.world, floors, 0);
            return scene.box(runner.id).x;
        };
        for (const int speed : {1, 3, 7}) {
            CHECK(slid(0, speed) <= speed);
            CHECK(slid(floors.ice, speed) > 15 * speed);
        }
        CHECK(slid(floors.belt, 0) == 20 * way);
        CHECK(slid(floors.lava, 0) == -999);
    });
}

TEST_CASE("on rough ground a runner burns whenever he ends a frame on lava, and never far from it", "[cookbook-bots]") {
    const Bitmask shape = standing(Bitmask::box(9, 14)), aura = shape.grown(12);
    int burnt = 0;
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        Floors floors = add_floors(world.terrain());
        floors.lava = world.terrain().add_material({layers::terrain | layers::user});
        for (int i = 0; i < 8; ++i) {
            const Bitmask patch = Bitmask::circle(30);
            const MaterialId floor = std::array{floors.lava, floors.ice, floors.belt}[static_cast<std::size_t>(i % 3)];
            world.terrain().replace(patch.at(start + random.within(50)), {0}, floor);
        }
        Runner runner{world.add({shape, start})};
        const double speed = random.between(-8, 8) / 2.0;
        for (int frame = 0; frame < 100; ++frame) {
            const bool lives = runner.run_on(world, floors, frame < 30 ? speed : -speed);
            const Vec2i feet = runner.last.position;
            REQUIRE(!world.overlaps(shape.at(feet + Vec2i{0, 1}), {lives ? layers::user : layers::none}));
            if (lives) continue;
            REQUIRE(world.overlaps(aura.at(feet), {layers::user}));
            ++burnt;
            break;
        }
    });
    CHECK(burnt > 0);
}

TEST_CASE("turning round beside a wall steps clear of it") {
    for (const int way : {1, -1}) {
        for (const int width : {9, 14, 20}) {
            Sided scene(way, {{-50, 100, 100, 9}, {-50, 0, 50, 100}});
            const Bitmask shape = Bitmask::box(width, 16).with_pivot({way > 0 ? 3 : width - 3, 16});
            const BodyId hero = scene.add(shape, {0, 100});
            turn_round(scene.world, hero);
            CHECK(scene.world.shape(hero).pivot().x == width - shape.pivot().x);
            CHECK(scene.box(hero) == Rect{0, 84, width, 16});
        }
    }
}

} // namespace cookbook
