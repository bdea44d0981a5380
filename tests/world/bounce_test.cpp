#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

const Motion pull{0, 0.25};

double squared(Motion v) { return std::pow(double{v.to_vec2f().x}, 2) + std::pow(double{v.to_vec2f().y}, 2); }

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
            const auto energy = [&] { return squared(now.velocity) / 2 - 0.25 * double{world.draw_position(ball).y}; };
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
