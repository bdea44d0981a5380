#include "support/catch.hpp"

#include <pixhit/core/detail/integer_math.hpp>

#include <climits>
#include <cmath>
#include <concepts>
#include <functional>

TEST_CASE("rectangles are half-open, even at the ends of the int range") {
    CHECK(Rect{1, 1, 2, 2}.contains({2, 2}));
    CHECK_FALSE(Rect{1, 1, 2, 2}.contains({3, 2}));
    CHECK(Rect{INT_MAX - 1, 0, 10, 1}.contains({INT_MAX, 0}));
    CHECK_FALSE(Rect{INT_MIN, 0, 10, 1}.contains({INT_MAX, 0}));
}

TEST_CASE("a Result holds a value or an error, and reading the other is misuse") {
    const Result<int> good = 7, bad = Error{"no luck"};
    CHECK(*good == 7);
    CHECK_FALSE(bad);
    CHECK(bad.error().message == "no luck");
    CHECK_THROWS_WITH(*bad, mentions("no luck"));
    CHECK_THROWS_AS(good.error(), std::logic_error);
}

TEST_CASE("integer square roots round down") {
    for (const std::uint64_t root : {1ULL, 2ULL, 3ULL, 255ULL, 65536ULL, 3037000499ULL, 4294967295ULL}) {
        CHECK(detail::square_root(root * root) == root);
        CHECK(detail::square_root(root * root - 1) == root - 1);
        CHECK(detail::square_root(root * root + 2 * root) == root);
    }
}

TEST_CASE("motion is fixed point, truncated toward zero, and refuses what it cannot hold") {
    CHECK(Motion{0.3, -0.3F} == Motion::from_raw(19660, -19660));
    CHECK(Motion(Vec2i{2, -3}) == Motion{2U, -3L});
    CHECK(Motion{-1.75, 2.5}.whole() == Vec2i{-1, 2});
    CHECK_THROWS_WITH(Motion(std::nan(""), 0), mentions("x is NaN or infinite"));
    CHECK_THROWS_WITH(Motion(0, HUGE_VALF), mentions("y is NaN or infinite"));
    CHECK_THROWS_WITH(Motion(1e30, 0), mentions("past the limit"));
    CHECK_THROWS_WITH(Motion::from_raw(INT64_MIN, 0), mentions("past the limit"));
}

TEST_CASE("vectors have the everyday arithmetic") {
    Vec2f v{1, 2};
    v += Vec2f{2, 2};
    CHECK(length(v) == 5);
    v *= .5F;
    v -= {0.5F, 0};
    CHECK((v == Vec2f{1, 2} && -v == Vec2f{-1, -2} && .5F * v == v / 2 && dot(v, Normal{{0, -1}, {}}) == -2));
    Vec2i p = Vec2i{3, -4} * 2;
    CHECK((p == 2 * Vec2i{3, -4} && length(p) == 10 && p / 4 == Vec2i{1, -2} && p.to_vec2f() == Vec2f{6, -8}));
    CHECK((p *= -1) == Vec2i{-6, 8});
    CHECK(dot(Vec2i{INT_MAX, INT_MAX}, Vec2i{2, 2}) == 4LL * INT_MAX);
    static_assert(![](auto q) {
        return requires { q * 0.5; };
    }(Vec2i{}));
}

TEST_CASE("motion scales exactly, alike for both signs, and friction brings it to rest") {
    CHECK(Motion{1.5, -2} * 2 == Motion{3, -4});
    CHECK(0.5 * Motion::from_raw(3, -3) == Motion::from_raw(1, -1));
    CHECK(Motion::from_raw(1LL << 47, -1000).scaled(INT_MAX - 1, INT_MAX) ==
          Motion::from_raw((1LL << 47) - 65537, -999));
    Motion velocity{8, -8};
    velocity -= Vec2i{1, -1};
    CHECK(velocity / 7 == Motion{1, -1});
    for (int frame = 0; frame < 200; ++frame) velocity *= 0.9;
    CHECK(velocity == Motion{});
    CHECK_THROWS_WITH(Motion(1e9, 0) * 1e9, mentions("past the limit"));
    CHECK_THROWS_WITH(velocity / 0, mentions("divisor is 0"));
    CHECK(Motion(3e9, -3e9).whole() == Vec2i{INT_MAX, INT_MIN});
}

TEST_CASE("a fraction is refused where it would be rounded to a whole number") {
    CHECK((std::invocable<std::multiplies<>, Vec2i, unsigned> && std::invocable<std::multiplies<>, long, Vec2i>));
    CHECK((std::invocable<std::divides<>, Vec2i, long> && std::invocable<std::divides<>, Motion, std::size_t>));
    CHECK_FALSE(std::invocable<std::multiplies<>, Vec2i, double>);
    CHECK_FALSE(std::invocable<std::multiplies<>, float, Vec2i>);
    CHECK_FALSE(std::invocable<std::divides<>, Vec2i, double>);
    CHECK_FALSE(std::invocable<std::divides<>, Motion, double>);
    CHECK(Vec2i{-6, 9} / 3U == Vec2i{-2, 3});
}

TEST_CASE("one axis of a Motion is read, set and clamped exactly") {
    Motion motion = Motion::from_raw((std::int64_t{1} << 47) + 1, -3);
    CHECK(Motion{motion.x(), motion.y()} == motion);
    motion.set_y(-7.5);
    motion.clamp_x(-2, 2.25);
    CHECK(motion == Motion{2.25, -7.5});
    motion.set_x(-motion.x());
    motion.clamp_y(-6, 6);
    CHECK(motion == Motion{-2.25, -6});
    motion.clamp_x(-HUGE_VAL, -3);
    motion.clamp_y(-7, HUGE_VAL);
    CHECK(motion == Motion{-3, -6});
    CHECK_THROWS_WITH(motion.clamp_x(HUGE_VAL, HUGE_VAL), mentions("infinite"));
    CHECK_THROWS_WITH(motion.clamp_x(1, 0), mentions("swap"));
    CHECK_THROWS_WITH(motion.set_x(1e30), mentions("limit"));
}
