#include "support/catch.hpp"
#include "support/nav_model.hpp"

namespace {

Bitmask lopsided_shape(Random& random) {
    Bitmask shape(14, 14);
    for (int i = 0; i < 3; ++i) {
        const Vec2i from = random.inside({0, 0, 14, 14});
        shape.draw(Bitmask::line(from, random.inside({0, 0, 14, 14})));
    }
    return shape.centered();
}

double straightened_length(const ClearanceMap& map, const Path& path) {
    double length = 0;
    for (Vec2i last = path.corners[0]; const Vec2i corner : straightened(map, path))
        length += std::sqrt(static_cast<double>(squared_distance(std::exchange(last, corner), corner)));
    return length;
}

} // namespace

TEST_CASE("a follower brings any shape to the end on time, at any speed, with a body or without") {
    Random random(209);
    const std::vector<Art> sprites = up_to(32, art_sprites());
    int trips = 0;
    for (int round = 0; round < 60; ++round) {
        const bool is_real = !sprites.empty() && !art_terrains().empty() && round % 4 == 0;
        const Bitmask level = is_real ? random.pick(art_terrains()).mask : boulders(random, {300, 200}, 45),
                      shape = is_real ? random.pick(sprites).mask : lopsided_shape(random);
        const ClearanceMap map = map_within(shape, level);
        World world{Terrain(level)};
        const BodyId unit = world.add({.shape = shape, .mover = {MoveMode::top_down}});
        for (const double speed : {0.13, 0.7, 0.7, 1.0, 2.5, 17.3, 5000.0}) {
            Vec2i at = free_position(map, random);
            const std::optional<Path> path = PathFinder().find(map, at, free_position(map, random));
            if (!path) continue;
            CAPTURE(round, speed, at);
            world.set_position(unit, at);
            PathFollower plain(map, *path), with_body = plain;
            const double due = straightened_length(map, *path) / speed;
            int frames = 0;
            for (bool agrees = true; agrees && !plain.is_done() && frames < due * 1.01 + 2; ++frames) {
                with_body.advance(map, at, speed, [&](Vec2i motion) { return world.move(unit, motion).position; });
                at = plain.advance(map, at, speed);
                agrees = map.fits(at) && world.position(unit) == at;
            }
            REQUIRE((plain.has_arrived() && with_body.has_arrived()));
            REQUIRE((at == path->corners.back() && world.position(unit) == at));
            REQUIRE(frames >= due * 0.99);
            ++trips;
        }
    }
    CHECK(trips > 200);
}

TEST_CASE("a follower that is knocked aside, or meets new walls, arrives if there is a way") {
    Random random(210);
    int arrived = 0;
    for (int round = 0; round < 100; ++round) {
        Bitmask level = boulders(random, {300, 200}, 35);
        ClearanceMap map = map_within(lopsided_shape(random), level);
        Vec2i at = free_position(map, random);
        const Vec2i goal = free_position(map, random);
        const std::optional<Path> path = PathFinder().find(map, at, goal);
        if (!path) continue;
        PathFollower follower(map, *path);
        for (int frame = 0; frame < 3000 && !follower.is_done(); ++frame) {
            if (frame < 200 && frame % 7 == 0) at = map.slide(at, random.within(6));
            if (frame == 20 || frame == 50) {
                const Vec2i corner = at + random.within(30);
                level.fill({corner.x, corner.y, 5, 40});
                map.update(level, {corner.x, corner.y, 5, 40});
            }
            at = follower.advance(map, at, 1.3);
        }
        CAPTURE(round, at, goal);
        REQUIRE((follower.is_done() && map.fits(at)));
        REQUIRE(follower.has_arrived() == (at == goal));
        REQUIRE(PathFinder().find(map, at, goal).has_value() == (at == goal));
        arrived += at == goal ? 1 : 0;
    }
    CHECK(arrived > 50);
}

TEST_CASE("a follower does not give up at a door that has opened again") {
    const Rect door{100, 0, 4, 200};
    Bitmask level(200, 200);
    ClearanceMap map = map_within(Bitmask::box(3, 3), level);
    const auto set_door = [&](bool is_shut) {
        level.fill(door, is_shut);
        map.update(level, door);
    };
    Vec2i at{90, 10};
    PathFollower follower(map, PathFinder().find(map, at, {190, 190}).value());
    set_door(true);
    at = follower.advance(map, at, 40);
    const bool reopens = GENERATE(false, true);
    set_door(!reopens);
    for (int frame = 0; frame < 400; ++frame) at = follower.advance(map, at, 1);
    CHECK((follower.is_done() && follower.has_arrived() == reopens));
    CHECK(at == Vec2i{reopens ? 190 : 97, 190});
}

TEST_CASE("a follower with no path is done, and has not arrived") {
    CHECK(PathFollower().is_done());
    CHECK(!PathFollower().has_arrived());
}
