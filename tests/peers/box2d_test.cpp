#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#ifdef PIXHIT_PEER_BOX2D
#include <box2d/box2d.h>

namespace {

constexpr float metres_per_pixel = 1.0F / 32;

void add_chains(b2World& world, const Bitmask& mask, float tolerance) {
    const b2BodyDef ground_def;
    b2Body* const ground = world.CreateBody(&ground_def);
    for (const Outline& loop : polygons(mask, tolerance)) {
        std::vector<b2Vec2> corners;
        for (const Vec2i p : loop.points)
            corners.emplace_back(static_cast<float>(p.x) * metres_per_pixel,
                                 static_cast<float>(p.y) * metres_per_pixel);
        // Box2D checks these only in its debug builds.
        bool spaced = corners.size() >= 4;
        for (std::size_t i = 0; i < corners.size(); ++i)
            spaced &= b2Distance(corners[i], corners[(i + 1) % corners.size()]) > b2_linearSlop;
        REQUIRE(spaced);
        b2ChainShape chain;
        chain.CreateLoop(corners.data(), static_cast<int>(corners.size()));
        ground->CreateFixture(&chain, 0);
    }
}

} // namespace

TEST_CASE("Box2D accepts polygons as chains") {
    Random random(71);
    std::vector<Bitmask> masks{random.terrain(600, 400), random.mask(80), random.mask(80),
                               Bitmask::line({0, 0}, {50, 50})};
    for (const Art& art : art_terrains()) masks.push_back(art.mask);
    for (const Bitmask& mask : masks) {
        b2World world({0, 10});
        add_chains(world, mask, 2);
    }
}

TEST_CASE("Box2D balls rest on top of a piece and on the floor of its hole") {
    Bitmask rock = Bitmask::box(200, 200);
    rock.erase(Bitmask::circle(120).at({40, 40}));
    b2World world({0, 10});
    add_chains(world, rock, 1);
    for (const auto& [start, rest] : {std::pair{-50.0F, -8.0F}, std::pair{100.0F, 152.0F}}) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = {100 * metres_per_pixel, start * metres_per_pixel};
        b2CircleShape circle;
        circle.m_radius = 8 * metres_per_pixel;
        b2Body* const ball = world.CreateBody(&def);
        ball->CreateFixture(&circle, 1);
        for (int step = 0; step < 240; ++step) world.Step(1.0F / 60, 8, 3);
        CHECK(std::abs(ball->GetPosition().y / metres_per_pixel - rest) < 2);
    }
}
#endif
