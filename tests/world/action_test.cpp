// Corner correction, constant speed, any up, and pushable bodies.

#include "support/stage.hpp"

namespace {

constexpr MoverSettings forgiving{.corner_correction = 4};

Picture picture_of(std::initializer_list<Rect> blocks, Vec2i hero) {
    Bitmask solid(200, 200);
    for (const Rect block : blocks) solid.fill(block);
    return {solid, Bitmask(200, 200), hero};
}

World slope_world(double degrees) {
    const double rise = std::tan(degrees * std::numbers::pi / 180);
    return World(Terrain(ground_of(900, 1800, [&](int x) { return 1700 - static_cast<int>(x * rise); })));
}

BodyId add_pushable(World& world, Vec2i corner) {
    return world.add({.shape = Bitmask::box(12, 12), .position = corner, .pushable = true});
}

Vec2i quarter_turn(Vec2i v) { return {-v.y, v.x}; }

Bitmask quarter_turn(const Bitmask& mask) {
    Bitmask turned(mask.height(), mask.width());
    for (Vec2i p; p.y < mask.height(); ++p.y) {
        for (p.x = 0; p.x < mask.width(); ++p.x) turned.set({mask.height() - 1 - p.y, p.x}, mask.get(p));
    }
    return turned.with_pivot({mask.height() - mask.pivot().y, mask.pivot().x});
}

} // namespace

TEST_CASE("a jump that clips a bump or a ceiling's corner goes on") {
    for (const Bitmask& shape : all_feet()) {
        for (const int bump : {2, 4}) {
            const Picture picture = picture_of({{0, 0, 10, 200}, {10, 90, bump, 6}}, {10, 120});
            in_every_form(picture, shape, forgiving, [&](Stage& stage) {
                for (int frame = 0; frame < 15; ++frame) REQUIRE(!stage.move({0, -6}).on_ceiling);
                CHECK(stage.position().y == 30);
                CHECK(stage.position().x <= 10 + bump);
            });
        }
    }
    in_every_form(picture_of({{0, 90, 15, 6}}, {10, 120}), Bitmask::box(9, 14), forgiving, [](Stage& stage) {
        CHECK(stage.move({0, -60}).on_ceiling);
        CHECK(stage.position() == Vec2i{10, 96});
    });
}

TEST_CASE("a dash that clips a lip goes on, and a fall enters a gap") {
    const Bitmask box = Bitmask::box(4, 4);
    for (const int correction : {0, 4}) {
        const MoverSettings settings{.corner_correction = correction};
        in_every_form(picture_of({{0, 20, 60, 5}, {4, 17, 50, 3}}, {0, 15}), box, settings, [&](Stage& stage) {
            stage.move({3, 0});
            CHECK(stage.position() == (correction > 0 ? Vec2i{3, 13} : Vec2i{0, 15}));
        });
        in_every_form(picture_of({{4, 0, 9, 10}, {4, 14, 9, 30}}, {0, 9}), box, settings, [&](Stage& stage) {
            stage.move({1, 4});
            CHECK(stage.position() == (correction > 0 ? Vec2i{1, 10} : Vec2i{0, 13}));
        });
    }
}

TEST_CASE("corner correction does not climb a face that is too steep") {
    for (const Bitmask& shape : all_feet()) {
        for (const double degrees : {60, 70, 80}) {
            const double rise = std::tan(degrees * std::numbers::pi / 180);
            World world(Terrain(ground_of(
                400, 900, [&](int x) { return 850 - std::min(static_cast<int>(std::max(0, x - 99) * rise), 840); })));
            const BodyId hero = world.add({.shape = standing(shape), .position = {50, 850}, .mover = forgiving});
            float fall = 0;
            int highest = 850;
            for (int frame = 0; frame < 600; ++frame) {
                const MoveResult moved = world.move(hero, {3.0F, fall += 0.4F});
                if (moved.on_floor) fall = -7;
                highest = std::min(highest, moved.position.y);
            }
            CAPTURE(degrees, shape);
            CHECK(highest > 850 - 130); // a jump is 58, and the foot of the face can be stood on
        }
    }
}

TEST_CASE("constant speed holds within 2% on slopes, up and down") {
    for (const int degrees : {0, 5, 14, 27, 35, 45, 50}) {
        World world = slope_world(degrees);
        for (const Bitmask& shape : {Bitmask::box(8, 16), Bitmask::circle(16)}) {
            for (const float speed : {-3.0F, -0.7F, 1.0F, 2.5F}) {
                const BodyId hero =
                    world.add({.shape = shape, .position = {450, 0}, .mover = {.constant_speed = true}});
                const Vec2i start = world.move(hero, {0, 1800}).position;
                const int frames = static_cast<int>(350 / std::abs(speed));
                for (int frame = 0; frame < frames; ++frame) world.move(hero, {speed, 0.4F});
                const Vec2i way = world.position(hero) - start;
                CAPTURE(degrees, speed, shape.width(), way);
                CHECK(std::abs(std::hypot(way.x, way.y) / (frames * std::abs(double{speed})) - 1) < 0.02);
            }
        }
    }
}

TEST_CASE("a scene turned by a quarter turn plays as the original") {
    for (int turns = 1; turns <= 3; ++turns) {
        const auto turned = [&](auto thing) {
            for (int i = 0; i < turns; ++i) thing = quarter_turn(thing);
            return thing;
        };
        Random random(static_cast<std::uint32_t>(turns));
        World upright(Terrain(Bitmask(1000, 1000), {-500, -500})), other = upright;
        const Bitmask level = random.terrain(300, 200), plank = Bitmask::line({20, 150}, {200, 100}, 2);
        upright.terrain().fill(level);
        other.terrain().fill(turned(level));
        upright.terrain().fill(plank, upright.terrain().add_material(materials::platform));
        other.terrain().fill(turned(plank), other.terrain().add_material(materials::platform));
        std::vector<BodyId> ids;
        for (int i = 0; i < 24; ++i) {
            BodyDef def{.shape = Bitmask::ellipse(4 + i % 5 * 4, 6 + i % 4 * 4),
                        .position = random.inside({0, 0, 300, 100}),
                        .kind = i < 4 ? BodyKind::solid : BodyKind::actor,
                        .one_way = i == 0,
                        .mover = {.corner_correction = i % 2 * 4, .constant_speed = i % 3 == 0},
                        .pushable = i > 19};
            ids.push_back(upright.add(def));
            def.shape = turned(def.shape);
            def.position = turned(def.position);
            def.mover.up = turned(def.mover.up);
            other.add(def);
        }
        for (int step = 0; step < 5000; ++step) {
            const BodyId id = random.pick(ids);
            const Vec2i from = upright.position(id);
            const Vec2i raw = random.within(300'000) + Vec2i{(150 - from.x) * 500, from.y < 170 ? 150'000 : -150'000};
            const MoveResult a = upright.move(id, Motion::from_raw(raw.x, raw.y)),
                             b = other.move(id, Motion::from_raw(turned(raw).x, turned(raw).y));
            const auto flags = [](const MoveResult& r) {
                return std::tuple(r.on_floor, r.on_ceiling, r.on_wall, r.on_steep, r.stuck, r.wall_side, r.floor_body,
                                  r.crushed.size(), r.contacts.size());
            };
            CAPTURE(turns, step, id, from, raw);
            REQUIRE(turned(a.position) == b.position);
            REQUIRE(flags(a) == flags(b));
            REQUIRE(turned(a.floor_normal.exact) == b.floor_normal.exact);
            if (step % 20 != 0) continue;
            const Bitmask pose = Bitmask::ellipse(6 + step % 7, 6 + step % 11);
            upright.set_shape(id, pose, Fit::nudge);
            other.set_shape(id, turned(pose), Fit::nudge);
            REQUIRE(turned(upright.position(id)) == other.position(id));
        }
    }
}

TEST_CASE("a walker shoves a chain of crates with their riders, until there is no room") {
    World world = flat_world();
    add_ground(world, {200, 0, 5, 100});
    const BodyId hero = add_actor(world, {50, 100}), first = add_pushable(world, {60, 88}),
                 second = add_pushable(world, {80, 88}), rider = add_actor(world, {86, 88});
    MoveResult moved;
    for (int frame = 0; frame < 40; ++frame) REQUIRE((moved = world.move(hero, {7, 1})).crushed.empty());
    CHECK(moved.on_wall);
    CHECK(moved.position == Vec2i{172, 100});
    CHECK(world.position(first) == Vec2i{176, 88});
    CHECK(world.position(second) == Vec2i{188, 88});
    CHECK(world.position(rider) == Vec2i{194, 88});
}

TEST_CASE("a crate is shoved up a walkable slope and off a ledge, but not up a steep face") {
    for (const int rise : {1, 4}) {
        World world(
            Terrain(ground_of(400, 400, [&](int x) { return x < 200 ? 300 - std::max(0, x - 100) * rise / 2 : 390; })));
        const BodyId hero = add_actor(world, {50, 300}), crate = add_pushable(world, {60, 288});
        for (int frame = 0; frame < 120; ++frame) {
            world.move(hero, {2, 3});
            world.move(crate, {0, 3});
        }
        CAPTURE(rise, world.position(crate));
        CHECK((rise == 1 ? world.position(crate).y == 378 : world.position(crate).x < 110));
    }
}

TEST_CASE("action settings out of range are misuse, and the message names the range") {
    World world;
    const BodyId id = add_actor(world, {});
    CHECK_THROWS_WITH(world.set_mover(id, {.corner_correction = 65}), mentions("64"));
    CHECK_THROWS_WITH(world.set_mover(id, {.up = {1, 1}}), mentions("(0, -1), (0, 1)"));
    CHECK_THROWS_WITH(world.bounce(id, {}, {}, {.restitution_percent = 101}), mentions("100"));
    CHECK_THROWS_WITH(world.turn(id, RotationSet(Bitmask::box(9, 3), 8), 0, 4000), mentions("3600"));
    CHECK(world.mover(id) == MoverSettings{});
}

TEST_CASE("action settings are hashed and saved") {
    World world;
    const BodyId id = add_actor(world, {});
    for (const MoverSettings settings : {forgiving, {.constant_speed = true}, {.up = {1, 0}}, {.up = {0, 1}}}) {
        const std::uint64_t before = world.hash();
        world.set_mover(id, settings);
        CHECK(world.hash() != before);
        CHECK(load_world(save(world))->mover(id) == settings);
    }
    const std::uint64_t before = world.hash();
    world.set_pushable(id, true);
    CHECK(world.hash() != before);
    CHECK(load_world(save(world))->pushable(id));
}
