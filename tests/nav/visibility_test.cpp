#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

TEST_CASE("what is visible is what rays reach") {
    Random random(205);
    for (int round = 0; round < 150; ++round) {
        Bitmask solid = round % 3 == 0 ? random.mask(90, 70) : Bitmask(90, 70);
        for (int i = 0; i < round % 40 * 8; ++i) solid.set(random.inside({0, 0, 90, 70}));
        const Vec2i start = random.inside({0, 0, 90, 70});
        solid.draw(Bitmask::line(start, start + (round % 2 == 0 ? Vec2i{20, -20} : random.within(30))));
        if (!art_terrains().empty() && round % 5 == 0) solid = random.pick(art_terrains()).mask;
        const Vec2i where = random.within(20),
                    eye = where + random.inside({-5, -5, solid.width() + 10, solid.height() + 10});
        const int radius = random.between(0, round % 10 == 0 ? 70 : 24);
        const Patch air = visible_from(eye, radius, solid.at(where)),
                    all = visible_from(eye, radius, solid.at(where), Walls::seen);
        REQUIRE(air.position == eye - Vec2i{radius, radius});
        Bitmask clear(2 * radius + 1, 2 * radius + 1), reached = clear;
        for (Vec2i p; p.y < clear.height(); ++p.y) {
            for (p.x = 0; p.x < clear.width(); ++p.x) {
                const Vec2i target = air.position + p, way = target - eye;
                if (way.x * way.x + way.y * way.y > radius * radius) continue;
                const std::optional<Hit> hit = raycast(eye, target, solid.at(where));
                clear.set(p, !hit);
                reached.set(p, !hit || hit->pixel == target);
            }
        }
        CAPTURE(round, eye, radius);
        REQUIRE(air.mask == clear);
        REQUIRE(!debug::validate(air.mask));
        REQUIRE(all.mask == reached);
    }
}
