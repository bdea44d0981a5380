// A rope that is clear of the solid, is taut, and never swept over a solid pixel is the only right one.

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/rope_model.hpp"

TEST_CASE("a tether winds round a peg of one pixel, and unwinds only the way that it came") {
    const auto peg = Bitmask::box(1, 1);
    const std::vector<Vec2i> lap{{-5, 5}, {5, 5}, {5, -5}, {-5, -5}};
    Tether tether({-5, -20});
    for (std::size_t i = 0; i < 12; ++i) REQUIRE(tether.drag(lap[i % 4], peg));
    CHECK(tether.points().size() == 2 + 11);
    CHECK(tether.wound_length() == 21 + 10);
    for (std::size_t i = 12; i-- > 0;) REQUIRE(tether.drag(lap[i % 4], peg));
    CHECK(tether.points().size() == 2);
    CHECK(tether.pivot() == Vec2i{-5, -20});
    CHECK(tether.wound_length() == 0);
}

TEST_CASE("a tether stops at a wall, stays in a buried anchor, and refuses to go too far") {
    const Bitmask wall = Bitmask::box(1, 99).centered();
    Tether tether({-9, 0}), buried({0, 0});
    CHECK(!tether.drag({9, 0}, wall));
    CHECK(tether.points().back().air == Vec2i{-1, 0});
    CHECK(!buried.drag({9, 0}, wall));
    CHECK(buried.points().back().air == Vec2i{0, 0});
    CHECK_THROWS_WITH(tether.drag({-9, Tether::reach + 1}, wall), mentions("Tether::drag"));
    CHECK(tether.drag({-9, Tether::reach}, wall));
}

TEST_CASE("a tether dragged at random agrees with the model, mirrored and far from the origin") {
    Random random(31);
    std::size_t most_points = 0;
    for (int scene = 0; scene < rope_model::scenes; ++scene) {
        Bitmask pegs(40, 40);
        for (int i = random.between(3, 25); i > 0; --i) {
            const Bitmask peg = Bitmask::circle(random.one_in(2) ? 1 : random.between(2, 9));
            pegs.draw(peg.at(random.inside({0, 0, 40, 40})));
        }
        const Vec2i anchor = random.inside({0, 0, 40, 40}), corner{INT_MAX - 60, INT_MIN + 20};
        pegs.set(anchor, false);
        const auto twin_of = [&](Vec2i p) { return corner + Vec2i{39 - p.x, p.y}; };
        Tether tether(anchor), twin(twin_of(anchor));
        for (int step = 0; step < 60; ++step) {
            CAPTURE(scene, step);
            if (random.one_in(12)) pegs.erase(Bitmask::circle(7).at(random.inside({0, 0, 40, 40})));
            const Tether before = tether;
            const Vec2i end = before.points().back().air, near_by = end + random.within(3);
            const Vec2i to = scene % 2 == 0 ? random.inside({-4, -4, 48, 48})
                                            : Vec2i{std::clamp(near_by.x, -4, 43), std::clamp(near_by.y, -4, 43)};
            REQUIRE(tether.drag(to, pegs) == !raycast(end, to, pegs));
            REQUIRE(rope_model::fault(before, tether, pegs) == rope_model::Fault::none);
            REQUIRE(std::abs(static_cast<double>(tether.wound_length()) - rope_model::wound_length(tether)) < 0.6);
            twin.drag(twin_of(to), pegs.flipped_x().at(corner));
            REQUIRE(twin.points().size() == tether.points().size());
            REQUIRE(twin.pivot() == twin_of(tether.pivot()));
            most_points = std::max(most_points, tether.points().size());
        }
    }
    CHECK(most_points > 20);
}

TEST_CASE("a tether still follows its end when ground is poured over it") {
    Random random(32);
    Tether tether({20, 20});
    for (int step = 0; step < 10 * rope_model::scenes; ++step) {
        const Bitmask ground = random.mask(40, 40);
        const Vec2i end = tether.points().back().air, to = random.inside({0, 0, 40, 40});
        const bool is_clear = !raycast(end, to, ground);
        REQUIRE(tether.drag(to, ground) == is_clear);
        if (is_clear) REQUIRE(tether.points().back().air == to);
    }
}
