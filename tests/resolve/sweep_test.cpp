#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"
#include "support/response_model.hpp"

#include <cmath>
#include <numbers>

TEST_CASE("a fast box stops at a one-pixel wall, from either side") {
    const Bitmask wall = Bitmask::box(1, 100), box = Bitmask::box(4, 4);
    for (const int speed : {47, 100, 30000, INT_MAX}) {
        const Hit hit = sweep(box.at({0, 40}), {speed, 0}, wall.at({50, 0})).value();
        CHECK(hit.position == Vec2i{46, 40});
        CHECK(hit.pixel == Vec2i{50, 40});
        CHECK(hit.normal == Vec2f{-1, 0});
        CHECK(hit.steps_done == 46);
        CHECK(hit.steps_total == speed);
        CHECK(std::abs(hit.fraction - 46.0 / speed) < 1e-7);
        CHECK(sweep(box.at({97, 40}), {-speed, 0}, wall.at({50, 0})).value().normal == Vec2f{1, 0});
    }
    CHECK_FALSE(sweep(box.at({0, 40}), {46, 0}, wall.at({50, 0})));
}

TEST_CASE("zero motion and starting inside have defined answers") {
    const Bitmask box = Bitmask::box(4, 4);
    CHECK_FALSE(sweep(box.at({4, 0}), {}, box));
    CHECK_FALSE(raycast({4, 0}, {4, 0}, box));
    CHECK(sweep(box.at({2, 1}), {}, box) == Hit{{2, 1}, {2, 1}, {}, true, 0, {}, 0, 0});
    CHECK(raycast({2, 1}, {9, 1}, box) == Hit{{2, 1}, {2, 1}, {}, true, 0, {}, 0, 7});
}

TEST_CASE("nothing passes a one-pixel diagonal wall") {
    const Bitmask wall = model::mask_where(200, 200, [](Vec2i p) { return p.x + p.y == 199; });
    Random random(50);
    for (int round = 0; round < 2000; ++round) {
        const Vec2i from = random.inside({40, 40, 59, 59}),
                    to = round % 2 == 0 ? from + Vec2i{70, 70} : random.inside({101, 101, 59, 59});
        const Hit hit = raycast(from, to, wall).value();
        REQUIRE(hit.position.x + hit.position.y < 199);
        REQUIRE(hit.exact_normal == Vec2i{-1, -1});
        REQUIRE(raycast(to, from, wall).value().exact_normal == Vec2i{1, 1});
    }
}

TEST_CASE("a ray equals a sweep of one pixel, also across the whole int range") {
    Random random(51);
    const Bitmask dot = Bitmask::box(1, 1), terrain = random.terrain(300, 256),
                  dust = model::mask_where(288, 250, [&](Vec2i) { return random.one_in(900); });
    int hits = 0;
    for (int round = 0; round < 6000; ++round) {
        const Bitmask& solid = round % 2 == 0 ? terrain : dust;
        const Vec2i through = random.inside({-20, -20, 340, 300}),
                    half = random.within(round % 3 == 0 ? 1'000'000'000 : 200);
        const auto hit = raycast(through - half, through + half, solid);
        REQUIRE(hit == sweep(dot.at(through - half), half + half, solid));
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 1000);
    const Hit hit = raycast({INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}, Bitmask::box(9, 9)).value();
    CHECK(hit.position == Vec2i{-1, -1});
    CHECK(hit.steps_total == 2 * (std::int64_t{INT_MAX} - INT_MIN));
    CHECK(raycast({INT_MAX, INT_MIN + 1}, {INT_MIN + 1, INT_MAX}, Bitmask::box(9, 9)).value().pixel == Vec2i{0, 0});
}

TEST_CASE("mirrored scenes give mirrored positions and normals") {
    Random random(52);
    const auto mirror = [](const Bitmask& m) {
        return model::mask_where(m.width(), m.height(), [&](Vec2i p) { return m.get({m.width() - 1 - p.x, p.y}); });
    };
    const Bitmask terrain = random.terrain(300, 200), mirrored = mirror(terrain);
    for (int round = 0; round < 500; ++round) {
        const Bitmask shape = random.mask(20);
        const auto across = [&](Vec2i p) { return Vec2i{300 - shape.width() - p.x, p.y}; };
        const Vec2i start = random.inside({0, 0, 300, 130}), motion = random.within(120);
        const auto a = sweep(shape.at(start), motion, terrain),
                   b = sweep(mirror(shape).at(across(start)), {-motion.x, motion.y}, mirrored);
        REQUIRE(a.has_value() == b.has_value());
        if (!a) continue;
        REQUIRE(across(a->position) == b->position);
        REQUIRE(Vec2f{-a->normal.x, a->normal.y} == b->normal);
    }
}

TEST_CASE("normals on straight ramps are within 1.5 degrees on average and 6 at worst") {
    constexpr double degree = std::numbers::pi / 180;
    const std::array shapes{Bitmask::box(1, 1), Bitmask::box(8, 8).centered(), Bitmask::circle(16).centered(),
                            Bitmask::box(20, 32).centered()};
    double total = 0, worst = 0, count = 0;
    for (int angle = 0; angle < 360; ++angle) {
        const double x = std::sin(angle * degree), y = -std::cos(angle * degree);
        const Bitmask ramp =
            model::mask_where(120, 120, [&](Vec2i p) { return (p.x - 59.7) * x + (p.y - 59.6) * y < 0; });
        for (const Bitmask& shape : shapes) {
            for (int along = -12; along <= 12; along += 3) {
                const Vec2i start{static_cast<int>(60 + 40 * x - along * y), static_cast<int>(60 + 40 * y + along * x)};
                const Vec2f normal =
                    sweep(shape.at(start), {static_cast<int>(-60 * x), static_cast<int>(-60 * y)}, ramp).value().normal;
                const double error =
                    std::abs(std::atan2(normal.x * y - normal.y * x, normal.x * x + normal.y * y)) / degree;
                if (std::abs(std::hypot(normal.x, normal.y) - 1) > 1e-6) FAIL("not a unit vector");
                total += error;
                worst = std::max(worst, error);
                ++count;
            }
        }
    }
    CHECK(total / count <= 1.5);
    CHECK(worst <= 6);
}

TEST_CASE("a box on a ledge's edge, or in a corner, gets an exactly axial normal") {
    Bitmask ledge(100, 100);
    ledge.draw(Bitmask::box(50, 50).at({0, 50}));
    ledge.draw(Bitmask::box(10, 50));
    for (const int side : {1, 4, 16}) {
        const Bitmask box = Bitmask::box(side, side);
        for (int x = 10; x < 50; ++x) CHECK(sweep(box.at({x, 0}), {0, 90}, ledge).value().normal == Vec2f{0, -1});
        for (int y = 51 - side; y < 70; ++y)
            CHECK(sweep(box.at({70, y}), {-90, 0}, ledge).value().normal == Vec2f{1, 0});
    }
}

TEST_CASE("a grenade bounces off a 45-degree slope in one line") {
    const Bitmask slope = model::mask_where(100, 100, [](Vec2i p) { return p.y >= p.x; });
    const Hit hit = sweep(Bitmask::circle(8).at({50, 0}), {0, 90}, slope).value();
    CHECK(hit.exact_normal == Vec2i{1, -1});
    const Vec2f bounced = reflect({0, 10}, hit.normal), slid = slide({0, 10}, hit.normal);
    CHECK(std::hypot(bounced.x - 10, bounced.y) < 1e-4);
    CHECK(std::hypot(slid.x - 5, slid.y - 5) < 1e-4);
    CHECK(reflect({0, -10}, hit.normal) == Vec2f{0, -10});
    CHECK(reflect_exact({0, 10}, hit.exact_normal) == Motion{10, 0});
    CHECK(reflect_exact({0, 10}, {300, -300}, 50) == Motion{7.5, 2.5});
    CHECK(slide_exact({0, 4e9}, {1024, -1024}) == Motion{2e9, 2e9});
}
