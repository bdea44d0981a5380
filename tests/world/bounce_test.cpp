#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

const Motion pull{0, 0.25};

double squared(Motion v) { return std::pow(double{v.to_vec2f().x}, 2) + std::pow(double{v.to_vec2f().y}, 2); }

// A velocity is the mean over its frame, so the true one at the end has half a frame's gravity more.
double energy_of(const World& world, BodyId ball, Motion velocity, Motion gravity) {
    const Vec2f place = world.draw_position(ball), g = gravity.to_vec2f();
    return squared(velocity + gravity / 2) / 2 - double{g.x * place.x + g.y * place.y};
}

} // namespace

TEST_CASE("a dropped ball keeps the share of its speed that restitution says") {
    World world = flat_world();
    const BodyId ball = world.add({.shape = Bitmask::circle(9), .position = {50, 88}});
    const BounceResult result = world.bounce(ball, {0, 8}, {}, {.restitution_percent = 75});
    CHECK(result.velocity == Motion{0, -6});
    CHECK(result.impact == Motion{0, 8});
    CHECK(result.normal.exact.x == 0);
    CHECK(result.hit.has_value());
}

TEST_CASE("a ball rolls down a slope within 5% of the ideal") {
    for (const int degrees : {10, 20, 30, 45, 60}) {
        for (const int diameter : {5, 9, 20}) {
            const double angle = degrees * std::numbers::pi / 180;
            World world(
                Terrain(ground_of(900, 1700, [&](int x) { return 50 + static_cast<int>(x * std::tan(angle)); })));
            const BodyId ball = world.add({Bitmask::circle(diameter), {20, 0}});
            const Vec2i top = world.sweep(world.placed(ball), {0, 500}, world.filter_of(ball)).value().position;
            world.set_position(ball, top);
            BounceResult result;
            constexpr int frames = 80;
            for (int i = 0; i < frames; ++i)
                result = world.bounce(ball, result.velocity, pull, {.friction_percent = 0});
            const double ideal = 0.25 * std::sin(angle) * frames * (frames + 1) / 2;
            CAPTURE(degrees, diameter, result.position, ideal);
            CHECK(std::abs(std::hypot(result.position.x - top.x, result.position.y - top.y) / ideal - 1) < 0.05);
        }
    }
}

TEST_CASE("every throw loses energy, comes to rest, and wakes when its ground goes") {
    Random random(7);
    std::vector<Art> levels = art_terrains();
    levels.push_back({"generated", random.terrain(700, 400)});
    int rested = 0;
    for (const Art& level : levels) {
        World world{Terrain(level.mask)};
        const Rect bounds = world.terrain().bounds();
        for (int shot = 0; shot < 60; ++shot) {
            const Bitmask shape = Bitmask::circle(random.between(4, 14)).centered();
            BounceResult now;
            now.position = random.inside(bounds);
            now.velocity = random.within(12);
            if (world.overlaps(shape.at(now.position))) continue;
            const BodyId ball = world.add({shape, now.position});
            const auto energy = [&] { return energy_of(world, ball, now.velocity, pull); };
            CAPTURE(level.name, shot, now.position, now.velocity);
            double least = energy();
            for (int frame = 0; frame < 1200 && !now.at_rest && now.position.y < bounds.h; ++frame) {
                now = world.bounce(ball, now.velocity, pull);
                REQUIRE(!world.overlaps(world.placed(ball), world.filter_of(ball)));
                REQUIRE(energy() <= least + 0.5); // a contact drops the remainder, and a pixel of height is worth 0.25
                least = std::min(least, energy());
            }
            if (now.position.y < bounds.h) {
                REQUIRE(now.at_rest);
                REQUIRE(world.bounce(ball, now.velocity, pull).position == now.position);
                world.terrain().carve(Bitmask::circle(40).centered().at(now.position));
                CHECK(!world.bounce(ball, now.velocity, pull).at_rest);
                ++rested;
            }
            world.remove(ball);
        }
    }
    CHECK(rested > 10);
}

namespace {

struct Throws {
    int thrown = 0, rested = 0, slowest = 0;
};

// Balls, boxes and lopsided lumps of many sizes.
Bitmask any_missile(Random& random) {
    const int width = random.between(2, 24), height = random.between(2, 24), style = random.between(0, 4);
    if (style == 0) return Bitmask::box(width, height);
    if (style <= 2) return Bitmask::circle(width);
    Bitmask lump = Bitmask::ellipse(width, height);
    if (style == 4)
        lump.draw(Bitmask::box(width / 2, height / 2).at({random.one_in(2) ? 0 : (width + 1) / 2, height / 2}));
    return lump;
}

struct Range {
    Vec2i down{0, 1};
    bool is_body = false;
    Motion wind{};
};

// From anywhere in the open.
void throw_about(const Art& level, Range range, int count, Random& random, Throws& throws) {
    World world = range.is_body ? World() : World(Terrain(level.mask));
    if (range.is_body) world.add({.shape = level.mask, .kind = BodyKind::solid});
    const Motion gravity = Motion(range.down) / 4 + range.wind;
    const auto depth_of = [&](Vec2i p) { return p.x * range.down.x + p.y * range.down.y; };
    const Vec2i size{level.mask.width(), level.mask.height()};
    const int bottom = std::max(depth_of(size), 24); // where the largest missile has left the level
    while (count > 0) {
        const Bitmask shape = any_missile(random);
        const Vec2i from = random.inside({0, 0, size.x, size.y}), raw = random.within(12 * 65536);
        if (world.overlaps(shape.at(from))) continue;
        --count;
        ++throws.thrown;
        const Vec2i up = random.one_in(2) ? -range.down : Vec2i{0, -1};
        const BodyId ball = world.add({.shape = shape, .position = from, .mover = {.up = up}});
        BounceResult now;
        now.position = from;
        now.velocity = Motion::from_raw(raw.x, raw.y);
        int frames = 0;
        for (; frames < 1200 && !now.at_rest && depth_of(now.position) < bottom; ++frames)
            now = world.bounce(ball, now.velocity, gravity);
        if (depth_of(now.position) < bottom) {
            const bool is_held = world.overlaps(shape.at(now.position + range.down), world.filter_of(ball));
            // Another question drops the cached answer, so that it is worked out afresh.
            world.test_move(ball, {});
            bool stays = true;
            for (int frame = 0; frame < 3; ++frame) {
                const BounceResult next = world.bounce(ball, now.velocity, gravity);
                stays = stays && next.at_rest && next.position == now.position;
            }
            CAPTURE(level.name, range.down, range.is_body, range.wind, up, shape, from, raw, now.position, now.velocity,
                    is_held, stays);
            CHECK((now.at_rest && is_held && stays));
            throws.rested += now.at_rest ? 1 : 0;
            throws.slowest = std::max(throws.slowest, frames);
        }
        world.remove(ball);
    }
}

// On terrain and on a body, under each direction of gravity.
void throw_every_way(const Art& level, int count, Random& random, Throws& throws) {
    for (const Vec2i down : {Vec2i{0, 1}, Vec2i{0, -1}, Vec2i{1, 0}, Vec2i{-1, 0}}) {
        for (const bool is_body : {false, true}) throw_about(level, {down, is_body}, count, random, throws);
    }
}

} // namespace

TEST_CASE("every throw that stays in the level rests within 20 seconds, on something, and stays") {
    Random random(11);
    Throws throws;
    for (int level = 0; level < 3; ++level)
        throw_every_way({"generated", random.terrain(700, 400)}, 40, random, throws);
    CHECK(throws.rested > 100);
}

TEST_CASE("a wind neither hangs a throw on the side of a crevice nor keeps it rocking") {
    Random random(17);
    std::vector<Art> levels = art_terrains();
    levels.push_back({"generated", random.terrain(700, 400)});
    Throws throws;
    for (const Art& level : levels) {
        for (const double wind : {0.005, 0.03, -0.1}) throw_about(level, {.wind = {wind, 0}}, 300, random, throws);
    }
    CHECK(throws.rested > 100);
}

TEST_CASE("10,000 throws on real terrain all rest, whichever way is down", "[.][throws]") {
    REQUIRE(!art_terrains().empty()); // set PIXHIT_ART
    Random random(12);
    Throws throws;
    const int each = 10'000 / static_cast<int>(art_terrains().size()) + 1;
    for (const Art& level : art_terrains()) throw_every_way(level, each, random, throws);
    WARN(throws.thrown << " thrown, " << throws.rested << " rested, the slowest in " << throws.slowest << " frames");
}

TEST_CASE("a perfect ball never gains energy from still ground") {
    Random random(13);
    Bitmask cave = random.terrain(300, 200);
    for (const Rect wall : {Rect{0, 0, 300, 1}, Rect{0, 199, 300, 1}, Rect{0, 0, 1, 200}, Rect{299, 0, 1, 200}})
        cave.draw(Bitmask::box(wall.w, wall.h).at({wall.x, wall.y}));
    World world{Terrain(cave)};
    for (int shot = 0; shot < 24;) {
        const Bitmask shape = Bitmask::ellipse(4 + shot % 9, 4 + shot % 7);
        const Vec2i from = random.inside({0, 0, 280, 180}), raw = random.within(30'000);
        if (world.overlaps(shape.at(from))) continue;
        ++shot;
        const BodyId ball = world.add({shape, from});
        const Motion gravity = Motion::from_raw(raw.x, raw.y);
        Motion velocity = random.within(6);
        const auto energy = [&] { return energy_of(world, ball, velocity, gravity); };
        double least = energy(), gain = 0;
        for (int frame = 0; frame < 600; ++frame) {
            velocity = world.bounce(ball, velocity, gravity, {100, 0}).velocity;
            gain = std::max(gain, energy() - least);
            least = std::min(least, energy());
        }
        CAPTURE(from, gravity);
        CHECK(gain <= 2 * std::sqrt(squared(gravity))); // a contact drops the remainder
        world.remove(ball);
    }
}

TEST_CASE("a ball stops rocking in a hollow, even with little friction") {
    // Its steps are worth more than the ball has left, so it must not climb them on credit.
    Random random(14);
    for (int shot = 0; shot < 150; ++shot) {
        int top = 60;
        World world{Terrain(ground_of(40, 120, [&](int x) {
            top += x < 20 ? random.between(0, 2) : -random.between(0, 2);
            return x == 0 || x == 39 ? 0 : top;
        }))};
        const BodyId ball = world.add({Bitmask::circle(2 + shot % 7), {12, 40}});
        BounceResult now;
        for (int frame = 0; frame < 1200 && !now.at_rest; ++frame)
            now = world.bounce(ball, now.velocity, pull, {.friction_percent = 8});
        CAPTURE(shot, now.position, now.velocity);
        CHECK(now.at_rest);
    }
}

TEST_CASE("a throw inside a rough room that moves comes to rest, and stays when the room turns back") {
    Random random(15);
    Bitmask walls = random.terrain(300, 120);
    for (const Rect wall : {Rect{0, 0, 300, 3}, Rect{0, 117, 300, 3}, Rect{0, 0, 3, 120}, Rect{297, 0, 3, 120}})
        walls.draw(Bitmask::box(wall.w, wall.h).at({wall.x, wall.y}));
    for (int shot = 0; shot < 90;) {
        const Bitmask shape = Bitmask::circle(random.between(3, 14));
        const Vec2i from = random.inside({5, 5, 270, 60}), raw = random.within(150'000);
        const Motion speed = Motion::from_raw(raw.x, raw.y);
        World world;
        const BodyId room = world.add({.shape = walls, .kind = BodyKind::solid});
        if (world.overlaps(shape.at(from))) continue;
        ++shot;
        const BodyId ball = world.add({shape, from});
        BounceResult now;
        now.velocity = random.within(5);
        for (int frame = 0; frame < 1200 && !now.at_rest; ++frame) {
            world.move(room, speed);
            now = world.bounce(ball, now.velocity, pull);
        }
        const Vec2i seat = now.position - world.position(room);
        bool stays = now.at_rest;
        for (int frame = 0; frame < 10; ++frame) {
            world.move(room, frame < 5 ? speed : -speed);
            now = world.bounce(ball, now.velocity, pull);
            stays = stays && now.at_rest && now.position - world.position(room) == seat;
        }
        CAPTURE(shot, from, speed, seat, now.velocity);
        CHECK(stays);
    }
}
