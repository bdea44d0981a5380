// Bodies that turn or change shape push and carry.

#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

BodyId add_turning(World& world, const RotationSet& masks, Vec2i centre) {
    return world.add({.shape = masks[0], .position = centre, .kind = BodyKind::solid});
}

bool is_free(const World& world, BodyId id) { return !world.overlaps(world.placed(id), world.filter_of(id)); }

} // namespace

TEST_CASE("a rider on a wheel follows the arc") {
    const RotationSet masks(Bitmask::circle(300).centered(), 36);
    for (const float speed : {0.25F, -1.0F, 6.0F, -30.0F}) {
        World world;
        const BodyId wheel = add_turning(world, masks, {}),
                     rider = world.add({standing(Bitmask::box(2, 16)), {0, -150}});
        Motion carried;
        for (float angle = 0; std::abs(angle) < 30; angle += speed) {
            REQUIRE(world.turn(wheel, masks, angle, angle + speed).crushed.empty());
            carried += world.move(rider, {0, 1}).floor_motion;
        }
        CAPTURE(speed, world.position(rider), carried);
        CHECK(std::abs(world.position(rider).x - (speed > 0 ? 75 : -75)) <= 2);
        CHECK(std::abs(world.position(rider).y + 130) <= 2);
        CHECK(std::abs(carried.whole().x - world.position(rider).x) <= 5);
    }
}

TEST_CASE("a see-saw never buries its rider") {
    const RotationSet masks(Bitmask::box(200, 8).centered(), 180);
    World world;
    const BodyId plank = add_turning(world, masks, {}), rider = add_actor(world, {70, -4});
    const auto angle = [](int frame) { return 25 * std::sin(static_cast<float>(frame) / 20); };
    for (int frame = 0; frame < 600; ++frame) {
        REQUIRE(world.turn(plank, masks, angle(frame), angle(frame + 1)).crushed.empty());
        REQUIRE(is_free(world, rider));
        REQUIRE(world.move(rider, {0, 1}).floor_body == plank);
    }
}

TEST_CASE("a paddle pushes at any speed, and crushes against a wall") {
    const RotationSet masks(Bitmask::box(200, 2).centered(), 24);
    for (const float speed : {1.0F, 6.0F, 45.0F}) {
        for (const bool walled : {false, true}) {
            World world;
            const BodyId paddle = add_turning(world, masks, {}),
                         ball = world.add({.shape = Bitmask::circle(6).centered(), .position = {50, 20}});
            if (walled) add_solid(world, {-50, 24, 250, 60});
            bool crushed = false;
            for (float angle = 0; angle < 45; angle += speed)
                crushed = !world.turn(paddle, masks, angle, std::min(angle + speed, 45.0F)).crushed.empty() || crushed;
            const Vec2i at = world.position(ball);
            CAPTURE(speed, walled, at);
            CHECK((walled ? crushed || (at.y > at.x && is_free(world, ball)) : !crushed && at.y > at.x));
        }
    }
}

TEST_CASE("a piston lifts and lowers its rider, and crushes it under a ceiling") {
    World world;
    const auto rod = [](int length) { return standing(Bitmask::box(20, length)); };
    const BodyId piston = world.add({.shape = rod(10), .kind = BodyKind::solid}), rider = add_actor(world, {0, -10});
    add_solid(world, {-100, -100, 200, 1});
    for (const int length : {11, 70, 67, 30, 83}) {
        CHECK(world.morph(piston, rod(length)).crushed.empty());
        CHECK(world.position(rider) == Vec2i{0, -length});
    }
    CHECK(world.morph(piston, rod(95)).crushed.size() == 1);
    CHECK(world.position(rider).y >= -83);
}
