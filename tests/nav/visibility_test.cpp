#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

namespace {

Bitmask in_disc_where(Vec2i eye, int radius, auto test) {
    Bitmask mask(2 * radius + 1, 2 * radius + 1);
    for (Vec2i p; p.y < mask.height(); ++p.y) {
        for (p.x = 0; p.x < mask.width(); ++p.x) {
            const Vec2i target = eye - Vec2i{radius, radius} + p;
            mask.set(p, squared_distance(target, eye) <= std::int64_t{radius} * radius && test(target));
        }
    }
    return mask;
}

std::vector<Vec2i> viewpoints(Vec2i eye, Placed solid) {
    std::vector<Vec2i> all;
    for (int squared = 0; squared <= 16 && all.empty(); ++squared) {
        for (int i = 0; i < 81; ++i) {
            const Vec2i p = eye + Vec2i{i % 9 - 4, i / 9 - 4};
            if (squared_distance(p, eye) == squared && !raycast(p, p, solid)) all.push_back(p);
        }
    }
    return all;
}

bool is_in_cone(Vec2i way, Cone cone) {
    const double off = std::remainder(std::atan2(way.y, way.x) * 180 / std::numbers::pi - cone.facing_degrees, 360);
    return way == Vec2i{} || std::abs(off) <= cone.width_degrees / 2 + 1e-9;
}

} // namespace

TEST_CASE("what is visible is the air that rays reach, and the faces beside it") {
    Random random(205);
    for (int round = 0; round < 400; ++round) {
        Bitmask solid = round % 3 == 0 ? random.mask(90, 70) : Bitmask(90, 70);
        for (int i = 0; i < round % 40 * 8; ++i) solid.set(random.inside({0, 0, 90, 70}));
        const Vec2i start = random.inside({0, 0, 90, 70});
        solid.draw(Bitmask::line(start, start + (round % 2 == 0 ? Vec2i{20, -20} : random.within(30))));
        if (!art_terrains().empty() && round % 5 == 0) solid = random.pick(art_terrains()).mask;
        const Vec2i where = random.within(20),
                    eye = where + random.inside({-5, -5, solid.width() + 10, solid.height() + 10});
        const int radius = random.between(0, round % 10 == 0 ? 70 : 24);
        const Cone cone = round % 2 == 0   ? Cone{}
                          : round % 4 == 1 ? Cone{45.0F * static_cast<float>(random.between(-9, 9)),
                                                  90.0F * static_cast<float>(random.between(0, 4))}
                                           : Cone{static_cast<float>(random.between(-400, 400)),
                                                  static_cast<float>(random.between(0, 360))};
        const Patch air = visible_from(eye, radius, solid.at(where), cone),
                    all = visible_from(eye, radius, solid.at(where), cone, Walls::seen);
        REQUIRE(air.position == eye - Vec2i{radius, radius});
        const std::vector<Vec2i> from = viewpoints(eye, solid.at(where));
        const Bitmask clear = in_disc_where(eye, radius, [&](Vec2i p) {
            return is_in_cone(p - eye, cone) &&
                   std::ranges::any_of(from, [&](Vec2i origin) { return !raycast(origin, p, solid.at(where)); });
        });
        const Bitmask with_faces = in_disc_where(eye, radius, [&](Vec2i p) {
            const auto is_clear = [&](Vec2i way) { return clear.get(p + way - air.position); };
            return is_clear({}) || (raycast(p, p, solid.at(where)) &&
                                    (is_clear({1, 0}) || is_clear({-1, 0}) || is_clear({0, 1}) || is_clear({0, -1})));
        });
        CAPTURE(round, eye, radius, cone.facing_degrees, cone.width_degrees);
        REQUIRE(air.mask == clear);
        REQUIRE(all.mask == with_faces);
        REQUIRE((!debug::validate(air.mask) && !debug::validate(all.mask)));
    }
}

TEST_CASE("from the middle of a long room, every face is seen and nothing behind it") {
    Bitmask solid = Bitmask::box(220, 40);
    solid.fill({10, 10, 200, 20}, false);
    const Patch view = visible_from({110, 20}, 150, solid, Walls::seen);
    CHECK(overlap_area(view.mask.at(view.position), solid) == 440);
}

TEST_CASE("a blast at a ray's hit reaches the side that the ray came from") {
    Bitmask solid(100, 100);
    solid.fill({0, 50, 100, 2});
    const Patch view = visible_from(raycast({30, 10}, {50, 90}, solid).value().pixel, 30, solid);
    CHECK(view.mask.get(Vec2i{15, 49} - view.position));
    CHECK(view.mask.get(Vec2i{40, 25} - view.position));
    CHECK(!overlaps(view.mask.at(view.position), Bitmask::box(100, 50).at({0, 50})));
}
