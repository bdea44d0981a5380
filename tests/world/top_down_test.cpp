#include "support/art.hpp"
#include "support/stage.hpp"

#include <set>

TEST_CASE("top-down, a slide follows the wall's slope and not its stairs") {
    const Picture picture{"............................####", //
                          "........................########", //
                          "....................############", //
                          ".........@......################", //
                          "............####################", //
                          "........########################", //
                          "....############################", //
                          "################################"};
    in_every_form(picture, Bitmask::box(2, 2), {MoveMode::top_down}, [](Stage& stage) {
        stage.move({1, 2}, 20);
        CHECK(std::abs(stage.position().x - 18) <= 2);
    });
}

TEST_CASE("top-down, a slide never goes against the input, shakes or gains speed") {
    double worst_error = 0;
    for (const double slope : {0.05, 0.125, 0.25, 0.4, 0.5, 0.7, 1.0}) {
        const Bitmask wall =
            ground_of(900, 1000, [&](int x) { return 500 - static_cast<int>(std::floor((x - 450) * slope)); });
        for (const bool transposed : {false, true}) {
            World world{Terrain(transposed ? wall.transposed() : wall)};
            const auto turned = [&](auto v) { return transposed ? decltype(v){v.y, v.x} : v; };
            for (int heading = 0; heading < 170; heading += 7) {
                const Bitmask shape = heading % 2 == 0 ? Bitmask::box(4, 4) : Bitmask::circle(6 + heading % 20);
                const double speed = std::array{0.3, 1.0, 2.5}[static_cast<std::size_t>(heading % 3)];
                const double angle = (heading + 5) * std::numbers::pi / 180; // from the wall's rising direction
                const double direction = angle - std::atan(slope);
                const Vec2f input = turned(Vec2f{static_cast<float>(speed * std::cos(direction)),
                                                 static_cast<float>(speed * std::sin(direction))});
                const Vec2i start = turned(sweep(shape.at({450, 0}), {0, 900}, wall).value().position);
                const BodyId id = world.add({.shape = shape, .position = start, .mover = {MoveMode::top_down}});
                CAPTURE(slope, transposed, heading);
                std::set<std::pair<int, int>> left_behind;
                for (int frame = 0; frame < 100 / speed; ++frame) {
                    const Vec2i from = world.position(id), to = world.move(id, input).position;
                    if (to != from) left_behind.emplace(from.x, from.y);
                    REQUIRE(!left_behind.contains({to.x, to.y}));
                }
                const Vec2f moved = (world.position(id) - start).to_vec2f();
                CHECK(dot(moved, input) >= 0);
                CHECK(length(moved) <= 101.5);
                worst_error = std::max(worst_error, std::abs(length(moved) - 100 * std::abs(std::cos(angle))));
                world.remove(id);
            }
        }
    }
    CHECK(worst_error < 25);
}

TEST_CASE("top-down, a steady push against rough ground never comes back to a place") {
    Random random(41);
    const Bitmask level = art_terrains().empty() ? random.terrain(900, 500) : art_terrains()[0].mask;
    World world{Terrain(level)};
    int shaken = 0, slid = 0;
    for (int walk = 0; walk < 600; ++walk) {
        const Bitmask shape = walk % 2 == 0 ? Bitmask::box(5, 9) : Bitmask::circle(5 + walk % 20);
        const Vec2i raw = random.within(150'000);
        const auto hit = sweep(shape.at(random.inside(world.terrain().bounds())), raw / 300, level);
        if (!hit || hit->started_inside) continue;
        const BodyId id = world.add({.shape = shape, .position = hit->position, .mover = {MoveMode::top_down}});
        std::set<std::pair<int, int>> left_behind;
        bool returned = false;
        for (int frame = 0; frame < 80; ++frame) {
            const Vec2i from = world.position(id), to = world.move(id, Motion::from_raw(raw.x, raw.y)).position;
            if (to != from) left_behind.emplace(from.x, from.y);
            returned |= left_behind.contains({to.x, to.y});
        }
        shaken += returned ? 1 : 0;
        slid += left_behind.size() > 10 ? 1 : 0;
        world.remove(id);
    }
    CHECK(slid > 50);
    CHECK(shaken == 0);
}

TEST_CASE("top-down, a body rounds a near corner, and keeps its speed along a flat wall") {
    const Picture picture{"............", //
                          "............", //
                          ".@..########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########", //
                          "....########"};
    in_every_form(picture, Bitmask::box(2, 2), {MoveMode::top_down}, [](Stage& stage) {
        Stage other = stage;
        stage.move({0.5F, 0}, 16);
        other.move({2, 1}, 2);
        CHECK(stage.position() == Vec2i{7, 0});
        CHECK(other.position() == Vec2i{2, 4});
    });
}

TEST_CASE("the manual's RTS units block each other, and carry nobody") {
    World world;
    const auto add_unit = [&](Vec2i at) {
        return world.add({.shape = Bitmask::box(8, 8),
                          .position = at,
                          .blocked_by = layers::terrain | layers::solid | layers::actor,
                          .mover = {MoveMode::top_down}});
    };
    const BodyId north = add_unit({0, 0}), south = add_unit({0, 8});
    CHECK(world.move(south, {0, -3}).position == Vec2i{0, 8});
    world.move(south, {5, 0});
    CHECK(world.position(north) == Vec2i{0, 0});
}

TEST_CASE("top-down, a body that is pressed into a corner between two slopes comes to rest") {
    // A long slide is no fault, so look for a return to a place that it has left.
    const auto shakes = [](const World& level, const Bitmask& shape, Vec2i start, Motion input) {
        World world = level;
        const BodyId id = world.add({.shape = shape, .position = start, .mover = {MoveMode::top_down}});
        std::vector<Vec2i> way{start};
        for (int frame = 0; frame < 300; ++frame) {
            const Vec2i place = world.move(id, input).position;
            if (place == way.back()) continue;
            if (std::ranges::find(way, place) != way.end()) return true;
            way.push_back(place);
        }
        return false;
    };
    const int turns = GENERATE(0, 1);
    for (const int left : {10, 20, 30, 45, 60, 70}) {
        for (const int right : {10, 20, 30, 45, 60, 70}) {
            const Bitmask corner = ground_of(200, 200, [&](int x) {
                const double rise = std::abs(x - 100) * std::tan((x < 100 ? left : right) * std::numbers::pi / 180);
                return std::max(0, 180 - static_cast<int>(rise));
            });
            const auto turned = [&](auto v) { return turns == 0 ? v : decltype(v){v.y, v.x}; };
            const World level{Terrain(turns == 0 ? corner : corner.transposed())};
            for (const Bitmask& shape : all_feet()) {
                for (const Vec2f input : {Vec2f{0, 0.7F}, {0, 3}, {0.1F, 0.7F}, {-0.3F, 1.3F}}) {
                    for (const int x : {92, 108}) {
                        CAPTURE(turns, left, right, shape.width(), shape.height(), input.x, input.y, x);
                        CHECK_FALSE(shakes(level, shape.centered(), turned(Vec2i{x, 110}), turned(input)));
                    }
                }
            }
        }
    }
}
