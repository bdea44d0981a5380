#include "support/catch.hpp"

#include <climits>
#include <cmath>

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
