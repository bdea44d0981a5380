// set_shape(), morph() and turn() are one operation, and keep the promise.

#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/stage.hpp"

namespace {

Bitmask hollow_box(int width, int height, int wall) {
    Bitmask box = Bitmask::box(width, height);
    box.fill({wall, wall, width - 2 * wall, height - 2 * wall}, false);
    return box;
}

Picture block_on_floor(Rect block, Vec2i hero) {
    Bitmask solid(120, 82);
    solid.fill({0, 80, 120, 2});
    solid.fill(block);
    return {solid, Bitmask(), hero};
}

} // namespace

TEST_CASE("a hero in a closed room that turns stays inside, or is crushed") {
    const int count = GENERATE(8, 36, 360), wall = GENERATE(3, 8);
    const float speed = GENERATE(3.0F, -40.0F);
    const RotationSet masks(hollow_box(100, 100, wall).centered(), count);
    const RotationSet insides(Bitmask::box(100, 100).centered(), count);
    World world;
    const BodyId room = world.add({masks[0], {}, BodyKind::solid}),
                 hero = world.add({Bitmask::box(8, 14).centered(), {-30, 0}});
    for (int frame = 0; frame < 60; ++frame) {
        const float angle = speed * static_cast<float>(frame);
        REQUIRE(world.turn(room, masks, angle, angle + speed).crushed.empty());
        REQUIRE_FALSE(world.overlaps(world.placed(hero), world.filter_of(hero)));
        REQUIRE(overlaps(world.placed(hero), insides.nearest(angle + speed)));
        world.move(hero, {0, 4});
    }
}

TEST_CASE("a ball never passes through the arm of a turning cross") {
    const int way = GENERATE(-1, 1), count = GENERATE(12, 32);
    const RotationSet masks(Bitmask::box(130, 8).centered() | Bitmask::box(8, 130).centered(), count);
    for (int distance = 20; distance < 50; distance += 7) {
        World world;
        const BodyId cross = world.add({masks[0], {}, BodyKind::solid}),
                     ball = world.add({Bitmask::circle(6).centered(), {distance, -8}});
        for (int frame = 0; frame < 200 && length(world.position(ball)) < 58; ++frame) {
            const auto angle = static_cast<float>(way * frame);
            REQUIRE(world.turn(cross, masks, angle, angle + static_cast<float>(way)).crushed.empty());
            world.move(ball, {0, 1});
            const Vec2f at = world.position(ball).to_vec2f();
            const double of_cross = masks.index_of(angle + static_cast<float>(way)) * 360.0 / count,
                         of_ball = std::atan2(at.y, at.x) * 180 / std::numbers::pi;
            CAPTURE(way, count, distance, frame, at.x, at.y);
            if (length(at) < 58) REQUIRE(std::fmod(of_ball - of_cross + 1080, 360) > 270);
        }
    }
}

TEST_CASE("a cage's roof that comes down crushes the hero, however thick and however fast") {
    const int roof = GENERATE(1, 16), speed = GENERATE(1, 5, 20), turns = GENERATE(0, 1, 2, 3);
    const auto cage = [&](int height) {
        Bitmask shape = Bitmask::box(60, height + roof + 4);
        shape.fill({4, roof, 52, height}, false);
        return shape.with_pivot({30, height + roof}).turned(turns);
    };
    World world;
    const BodyId press = world.add({cage(41), {}, BodyKind::solid}),
                 hero = world.add(
                     {.shape = standing(Bitmask::box(8, 14)).turned(turns), .mover = {.up = detail::axes[turns]}});
    for (int height = 41 - speed;; height -= speed) {
        REQUIRE(world.morph(press, cage(height)).crushed.size() == (height < 14 ? 1U : 0U));
        REQUIRE(world.position(hero) == Vec2i{});
        if (height < 14) break;
    }
}

TEST_CASE("a piston's plate pushes the hero at any speed") {
    const int speed = GENERATE(1, 12, 40), way = GENERATE(-1, 1);
    const bool has_rod = GENERATE(false, true);
    const auto piston = [&](int length) {
        Bitmask shape(length + 4, 30);
        shape.fill({length, 0, 4, 30});
        if (has_rod) shape.fill({0, 2, length, 3});
        return shape.with_pivot({0, 30}).scaled(static_cast<float>(way), 1);
    };
    World world = flat_world();
    const BodyId ram = world.add({piston(0), {200, 100}, BodyKind::solid}),
                 hero = add_actor(world, {200 + 9 * way, 100});
    for (int length = speed; length <= 120; length += speed) {
        REQUIRE(world.morph(ram, piston(length)).crushed.empty());
        REQUIRE(world.position(hero) == Vec2i{200 + (length + 8) * way, 100});
    }
}

TEST_CASE("a one-way platform that morphs up or down keeps its rider") {
    const int by = GENERATE(-5, -1, 3);
    World world;
    const BodyId shelf = world.add({.shape = Bitmask::box(40, 4), .kind = BodyKind::solid, .one_way = true}),
                 hero = add_actor(world, {20, 0});
    world.morph(shelf, Bitmask::box(40, 4).with_pivot({0, -by}));
    CHECK(world.position(hero) == Vec2i{20, by});
}

TEST_CASE("the corner of a cage that morphs pushes what is inside or outside it") {
    const int way = GENERATE(-1, 1);
    const bool is_inside = GENERATE(false, true);
    const Bitmask cage = hollow_box(40, 40, 1).centered();
    World world;
    const BodyId walls = world.add({cage, {}, BodyKind::solid}),
                 ball = world.add({Bitmask::box(2, 2).centered(), Vec2i{way, way} * (is_inside ? -17 : 23)});
    CHECK(world.morph(walls, cage.with_pivot({20 - 9 * way, 20 - 7 * way})).crushed.empty());
    CHECK(overlaps(world.placed(ball), Bitmask::box(40, 40).centered().at({9 * way, 7 * way})) == is_inside);
}

TEST_CASE("a body that grows moves by the least that lets it fit, and through nothing") {
    const auto grows = [](const Picture& picture, const Bitmask& from, const Bitmask& to, Vec2i by) {
        for (const Form form : {Form::terrain, Form::one_body, Form::many_bodies}) {
            for (const int way : {1, -1}) {
                Stage stage(picture, from, {}, form, way);
                CHECK(stage.world.set_shape(stage.hero, to.scaled(static_cast<float>(way), 1)));
                CHECK(stage.position() == picture.start + by);
            }
        }
    };
    SECTION("it stands up, and crouches") {
        grows(block_on_floor({}, {20, 66}), Bitmask::box(12, 14), Bitmask::box(12, 32), {0, -18});
        grows(block_on_floor({}, {20, 48}), Bitmask::box(12, 32), Bitmask::box(12, 14), {0, 18});
    }
    SECTION("it steps back from a thin wall") {
        const Bitmask body = Bitmask::box(8, 16);
        grows(block_on_floor({48, 0, 2, 80}, {40, 64}), body, body | Bitmask::box(24, 2).with_pivot({0, -4}), {-16, 0});
    }
    SECTION("it is not lifted onto a tile") {
        grows(block_on_floor({56, 64, 16, 16}, {40, 48}), Bitmask::box(16, 32), Bitmask::box(17, 32), {-1, 0});
    }
}

TEST_CASE("a shape with no pixel of the old one does not appear across a wall") {
    World world = flat_world();
    add_ground(world, {56, 0, 1, 100});
    const BodyId hero = add_actor(world, {50, 100});
    const Bitmask beyond = Bitmask::box(8, 16).with_pivot({-10, 16});
    CHECK_FALSE(world.set_shape(hero, beyond, Fit::reject));
    CHECK(world.set_shape(hero, beyond));
    CHECK(world.position(hero) == Vec2i{38, 100});
}

TEST_CASE("a crate that widens pushes the hero, or is refused") {
    World world = flat_world();
    const BodyId crate = add_solid(world, {30, 84, 16, 16}), hero = add_actor(world, {50, 100});
    CHECK_FALSE(world.set_shape(crate, Bitmask::box(20, 16), Fit::reject));
    CHECK(world.set_shape(crate, Bitmask::box(20, 16)));
    CHECK(world.position(hero) == Vec2i{54, 100});
    add_ground(world, {60, 0, 1, 100});
    const std::uint64_t before = world.hash();
    CHECK_FALSE(world.set_shape(crate, Bitmask::box(24, 16)));
    CHECK(world.hash() == before);
}

TEST_CASE("a car in an alley is refused a turn that has no room, and a tank eases off a wall") {
    const RotationSet masks(Bitmask::box(32, 14).centered(), 120);
    World world;
    add_solid(world, {-200, -11, 400, 2});
    const BodyId far_wall = add_solid(world, {-200, 9, 400, 2}),
                 car = world.add({.shape = masks[0], .position = {0, -2}, .mover = {MoveMode::top_down}});
    CHECK_FALSE(world.turn(car, masks, 0, 6).stuck);
    const World before = world;
    CHECK_FALSE(world.set_shape(car, masks.nearest(15)));
    CHECK(world.turn(car, masks, 6, 15).stuck);
    CHECK(world.hash() == before.hash());
    world.remove(far_wall);
    CHECK_FALSE(world.turn(car, masks, 6, 90).stuck);
    CHECK(world.position(car).y == 8);
}

TEST_CASE("a tank that drives through caves has under 1% of its turns refused") {
    std::vector<Bitmask> levels{Random(5).terrain(900, 500)};
    for (const Art& art : art_terrains()) levels.push_back(art.mask);
    const RotationSet masks(Bitmask::box(32, 20).centered(), 120);
    Random random(6);
    int turns = 0, refused = 0, at_wall = 0;
    for (const Bitmask& level : levels) {
        World world{Terrain(level)};
        for (int trip = 0; trip < 10; ++trip) {
            const Vec2i start = random.inside(world.terrain().bounds());
            const std::optional<WorldHit> ground = world.sweep(masks[0].at(start), {0, 2000});
            if (!ground || ground->started_inside) continue;
            const BodyId tank =
                world.add({.shape = masks[0], .position = ground->position, .mover = {MoveMode::top_down}});
            for (int frame = 0, angle = 0, steering = 3; frame < 300; ++frame, ++turns) {
                if (random.one_in(25)) steering = -steering;
                const bool is_refused =
                    world.turn(tank, masks, static_cast<float>(angle), static_cast<float>(angle + steering)).stuck;
                is_refused ? steering = -steering : angle += steering;
                refused += is_refused ? 1 : 0;
                const double heading = angle * std::numbers::pi / 180;
                at_wall += world.move(tank, {2 * std::cos(heading), 2 * std::sin(heading)}).on_wall ? 1 : 0;
            }
        }
    }
    CAPTURE(turns, refused, at_wall);
    CHECK(at_wall > turns / 4);
    CHECK(refused < turns / 100);
}

TEST_CASE("a turn whose rim would go too far is refused at once") {
    const RotationSet masks(Bitmask::box(4, 4).with_pivot({1 << 23, 0}), 4);
    World world;
    CHECK_THROWS_WITH(world.turn(world.add({masks[0]}), masks, 0, 10), mentions("32767"));
}

TEST_CASE("a change of shape is refused if its rider would bring a body that blocks it into it") {
    World world;
    const BodyId hero = world.add({Bitmask::box(10, 10), {0, 0}});
    world.add({.shape = Bitmask::box(4, 4), .position = {0, -4}, .layer = layers::solid, .blocked_by = layers::actor});
    // It rides the first crate, and hangs down over the hero, who does not block it.
    Bitmask hook = Bitmask::box(10, 5);
    hook.fill({0, 1, 7, 4}, false);
    const BodyId load = world.add({.shape = hook, .position = {0, -5}, .layer = layers::solid});
    Bitmask notched = Bitmask::box(10, 10);
    notched.fill({0, 0, 6, 2}, false);
    CHECK(world.morph(hero, notched).stuck);
    CHECK_FALSE(overlaps(world.placed(hero), world.placed(load)));
}

TEST_CASE("a buried body gains no way through anything by changing shape") {
    World world{Terrain(Bitmask(400, 300))};
    add_ground(world, {0, 200, 400, 2});
    SECTION("with a speck of dirt in him, he stands up") {
        const BodyId hero = world.add({Bitmask::box(12, 14), {100, 186}});
        add_ground(world, {100, 190, 1, 1});
        CHECK(world.set_shape(hero, Bitmask::box(12, 32)));
        CHECK(world.move(hero, {0, 1}).position == Vec2i{101, 168});
    }
    SECTION("stuck in dirt, he takes a frame only if it stays out of the rock") {
        add_ground(world, {104, 100, 20, 100}, world.terrain().add_material(materials::rock));
        const BodyId hero = add_actor(world, {100, 200});
        world.terrain().fill(Bitmask::box(104, 300));
        add_ground(world, {0, 200, 400, 100});
        CHECK_FALSE(world.set_shape(hero, standing(Bitmask::box(10, 16))));
        CHECK(world.set_shape(hero, standing(Bitmask::box(8, 20))));
        CHECK(world.move(hero, {0, 1}).stuck);
    }
}

TEST_CASE("a body that grows lifts a rider that blocks it, if there is room") {
    const int height = GENERATE(15, 32);
    const bool has_roof = GENERATE(false, true);
    World world = flat_world();
    if (has_roof) add_ground(world, {0, 70, 400, 2});
    const auto add = [&](int y) {
        return world.add({.shape = standing(Bitmask::box(12, 14)), .position = {100, y}, .blocked_by = layers::all});
    };
    const BodyId lower = add(100), upper = add(86);
    CHECK(world.set_shape(lower, standing(Bitmask::box(12, height))) == !has_roof);
    CHECK(world.position(lower) == Vec2i{100, 100});
    CHECK(world.position(upper) == Vec2i{100, has_roof ? 86 : 100 - height});
}

TEST_CASE("a hero cannot stand up in a tunnel, and is not thrown out of it") {
    World world = flat_world();
    add_ground(world, {100, 0, 100, 86});
    const int depth = GENERATE(4, 10, 18);
    const BodyId hero = world.add({Bitmask::box(12, 14), {88 + depth, 86}});
    CHECK_FALSE(world.set_shape(hero, Bitmask::box(12, 32)));
}

TEST_CASE("a new shape that leaves a ledge falls by gravity, and is not put down") {
    World world = flat_world();
    world.terrain().erase(Bitmask::box(300, 22).at({100, 100}));
    Bitmask shape = Bitmask::box(21, 30);
    shape.fill({8, 8, 13, 22}, false);
    const BodyId hero = world.add({shape, {95, 70}});
    CHECK(world.set_shape(hero, shape.flipped_x()));
    CHECK(world.position(hero) == Vec2i{95, 70});
}
