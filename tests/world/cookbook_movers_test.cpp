// The cookbook's loop, vehicle and rope.

#include "support/cookbook.hpp"
#include "support/rope_model.hpp"

namespace cookbook {

Looper add_looper(World& world, int diameter, Vec2i position) {
    return {world.add({.shape = Bitmask::circle(diameter).centered(),
                       .position = position,
                       .mover = {.max_slope_degrees = 70, .constant_speed = true}})};
}

TEST_CASE("a fast hero runs right round a loop, and drops from its roof when he slows down") {
    for (const auto& [loop, ball, speed] : {std::array{200, 16, 6}, {90, 10, 3}, {120, 21, 12}, {300, 30, 8}}) {
        for (const int way : {1, -1}) {
            if (!thorough && loop != 90) continue;
            CAPTURE(loop, ball, speed, way);
            World world{Terrain(~Bitmask::circle(loop).cropped({-20, -20, loop + 40, loop + 40}), {-20, -20})};
            Looper hero = add_looper(world, ball, {loop / 2, loop - ball});
            std::vector<Vec2i> ups{{0, -1}};
            for (int frame = 0; frame < 600 && ups.size() < 7; ++frame) {
                hero.update(world, speed * way);
                if (world.mover(hero.id).up != ups.back()) ups.push_back(world.mover(hero.id).up);
            }
            REQUIRE(ups == std::vector<Vec2i>{{0, -1}, {-way, 0}, {0, 1}, {way, 0}, {0, -1}, {-way, 0}, {0, 1}});
            hero.update(world, way);
            CHECK(hero.flying);
            for (int frame = 0; frame < 90; ++frame) hero.update(world, 0);
            CHECK((!hero.flying && world.position(hero.id).y > loop / 2));
        }
    }
}

TEST_CASE("a runner flies off a ramp in an arc, and runs on where he lands") {
    for (const int way : {1, -1}) {
        for (const int speed : {4, 7}) {
            Sided scene(way, {{-500, 200, 1000, 9}});
            scene.world.terrain().fill(Bitmask::polygon({{-300 * way, 200}, {-240 * way, 150}, {-240 * way, 200}}));
            Looper hero = add_looper(scene.world, 16, {-340 * way, 192});
            int highest = 200;
            for (int frame = 0; frame < 110; ++frame) {
                hero.update(scene.world, speed * way);
                highest = std::min(highest, scene.feet(hero.id));
            }
            CAPTURE(way, speed);
            const double rise = speed * 50 / std::hypot(60, 50), ideal_height = rise * rise / (2 * 0.4);
            CHECK(152 - highest > ideal_height / 2); // his feet are 2 pixels under the tip as he leaves it
            CHECK((!hero.flying && scene.feet(hero.id) == 200 && scene.box(hero.id).x > 90 * speed - 340));
        }
    }
}

// How far an upright body gets from there, with the same shape and settings.
int plain_walk(World world, BodyId id, int way) {
    MoverSettings settings = world.mover(id);
    settings.up = {0, -1};
    world.set_mover(id, settings);
    const int from = world.position(id).x;
    for (int frame = 0; frame < 60; ++frame) world.move(id, {way, 1});
    return (world.position(id).x - from) * way;
}

TEST_CASE("on rough ground a runner stalls only where a walker is stopped too", "[cookbook-bots]") {
    int runs = 0, stalls = 0, run_far = 0, walked_far = 0;
    for (const int diameter : {10, 16, 25}) {
        on_rough_ground(Bitmask::circle(diameter).centered(), [&](World& world, Vec2i start, Random& random) {
            Looper hero = add_looper(world, diameter, start);
            const int way = random.one_in(2) ? 1 : -1, speed = random.between(2, 9);
            Vec2i mark = start;
            const BodyId walker = add_looper(world, diameter, start).id;
            int still = 0, furthest = 0;
            for (int frame = 0; frame < 200 && still < 40; ++frame, ++still) {
                hero.update(world, speed * way);
                world.move(walker, {speed * way, 4});
                const Vec2i gone = world.position(hero.id) - mark;
                if (dot(gone, gone) <= 100) continue;
                mark += gone;
                still = 0;
                furthest = std::max(furthest, (mark.x - start.x) * way);
            }
            REQUIRE(is_free(world, hero.id));
            ++runs;
            stalls += still >= 40 && plain_walk(world, hero.id, way) > 20 ? 1 : 0;
            run_far += furthest > 150 ? 1 : 0;
            walked_far += (world.position(walker).x - start.x) * way > 160 ? 1 : 0;
        });
    }
    CAPTURE(runs);
    CHECK(stalls == 0);
    // Nor does he go round in circles. A few runs are too few to compare.
    CHECK(run_far > (thorough ? walked_far * 9 / 10 : 0));
}

TEST_CASE("a vehicle takes the angle of a slope, and stays still when parked") {
    for (const Vec2i size : {Vec2i{24, 10}, {32, 12}, {49, 20}}) {
        const RotationSet hull(Bitmask::box(size.x, size.y).centered(), 180);
        for (const int slope : {-35, -15, 0, 15, 35}) {
            if (!thorough && (size.x != 24 || slope != 15)) continue;
            const double gradient = std::tan(slope * std::numbers::pi / 180);
            const Terrain hill(
                ground_of(400, 400, [&](int x) { return 200 + static_cast<int>((x - 200) * gradient); }));
            for (const double speed : {-2.0, -0.5, 0.5, 2.0}) {
                CAPTURE(size, slope, speed);
                World world(hill);
                Vehicle tank{world.add({hull[0], {200, 160}})};
                for (int frame = 0; frame < 90; ++frame) tank.drive(world, hull, frame < 70 ? speed : 0);
                CHECK(std::abs(tank.angle - slope) <= 7);
                CHECK((world.position(tank.id).x - 200) / speed > 50);
                const std::pair parked{tank.angle, world.position(tank.id)};
                for (int frame = 0; frame < 5; ++frame) {
                    tank.drive(world, hull, 0);
                    CHECK(parked == std::pair{tank.angle, world.position(tank.id)});
                }
            }
        }
    }
}

TEST_CASE("on rough ground a vehicle stays free, and gets further than one that cannot tilt", "[cookbook-bots]") {
    int tilting = 0, rigid = 0;
    for (const Bitmask& shape : {Bitmask::box(24, 10).centered(), Bitmask::ellipse(40, 16).centered()}) {
        const RotationSet hull(shape, 180);
        on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
            Vehicle tank{world.add({shape, start})};
            const BodyId crate = world.add({shape, start});
            const int way = random.one_in(2) ? 1 : -1;
            const double speed = way * random.between(1, 6) / 2.0;
            for (int frame = 0; frame < 80; ++frame) {
                tank.drive(world, hull, speed);
                world.move(crate, {speed, 3});
                REQUIRE(is_free(world, tank.id));
            }
            REQUIRE(world.shape(tank.id) == hull.nearest(static_cast<float>(tank.angle)));
            tilting += (world.position(tank.id).x - start.x) * way;
            rigid += (world.position(crate).x - start.x) * way;
        });
    }
    CHECK(tilting > (thorough ? rigid : 0));
}

// Swings for a frame, and has the model judge the rope. Returns by how much that is stretched.
double judged_swing(World& world, Rope& rope, BodyId hero, Motion& velocity) {
    const Tether before = rope.line;
    const Vec2i from = world.position(hero);
    rope.swing(world, hero, velocity);
    const Vec2i to = world.position(hero);
    REQUIRE(rope.line.points().back().air == to);
    const Bitmask& ground = world.terrain().solid();
    REQUIRE(rope_model::fault(before, rope.line, ground, Vec2i{to.x, from.y}) == rope_model::Fault::none);
    return rope_model::wound_length(rope.line) + length(to - rope.line.pivot()) - rope.length;
}

TEST_CASE("a hero swings round a floating peg, and back") {
    for (const auto& [peg, size, speed] : {std::array{1, 5, 0}, {2, 9, 3}, {9, 15, 5}, {4, 7, 9}}) {
        for (const int way : {1, -1}) {
            if (!thorough && peg != 2) continue;
            CAPTURE(peg, size, speed, way);
            Bitmask level(301, 200);
            level.draw(Bitmask::circle(peg).centered().at({150, 70}));
            World world{Terrain(level)};
            const BodyId hero = world.add({Bitmask::circle(size).centered(), {150 - 80 * way, 80}});
            Rope rope(world, hero, {150, 20});
            Motion velocity = Motion{3 * way, 4}.scaled(speed, 5);
            int wraps = 0, unwraps = 0;
            for (int frame = 0; frame < 130; ++frame) {
                const bool was_bent = rope.line.points().size() > 2;
                REQUIRE(judged_swing(world, rope, hero, velocity) < 4);
                if (was_bent != (rope.line.points().size() > 2)) ++(was_bent ? unwraps : wraps);
            }
            CHECK(wraps > 0);
            if (speed < 5) CHECK(unwraps > 0); // a faster one winds on
        }
    }
}

TEST_CASE("a rope holds only while there is ground at its hook") {
    Bitmask level(400, 200);
    level.fill({0, 0, 400, 20});
    World world{Terrain(level)};
    const BodyId hero = world.add({Bitmask::circle(9).centered(), {200, 120}});
    CHECK_FALSE(Rope(world, hero, {200, 60}).holds(world));
    const Rope rope(world, hero, {200, 19});
    CHECK(rope.holds(world));
    world.terrain().carve(Bitmask::circle(9).centered().at({200, 19}));
    CHECK_FALSE(rope.holds(world));
}

TEST_CASE("on rough ground with pegs a rope never passes through a pixel", "[cookbook-bots]") {
    const Bitmask shape = Bitmask::ellipse(9, 15).centered();
    int bent_frames = 0;
    double stretch = 0;
    on_rough_ground(shape, [&](World& world, Vec2i start, Random& random) {
        for (int i = 0; i < 12; ++i) {
            const Bitmask peg = Bitmask::circle(random.between(1, 6));
            world.terrain().fill(peg.at(start - Vec2i{0, 60} + random.within(45)));
        }
        const BodyId hero = world.add({shape, start});
        std::optional<WorldHit> hit;
        for (int shot = 0; shot < 50 && !hit; ++shot)
            hit = world.raycast(start, start + Vec2i{random.between(-80, 80), -100}, {layers::terrain});
        if (!hit) return;
        Rope rope(world, hero, random.one_in(2) ? hit->position : hit->pixel);
        REQUIRE(rope.line.points().back().air == start);
        CHECK(rope.holds(world));
        Motion velocity;
        for (int frame = 0; frame < 60; ++frame) {
            if (frame % 15 == 0) velocity += random.within(6);
            stretch = std::max(stretch, judged_swing(world, rope, hero, velocity));
            bent_frames += rope.line.points().size() > 2 ? 1 : 0;
        }
    });
    CHECK(bent_frames > 0);
    CHECK(stretch < 4);
}

} // namespace cookbook
