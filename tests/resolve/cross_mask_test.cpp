#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"
#include "support/response_model.hpp"

namespace {

CrossContact contact_by_pixels(const CrossMask& cross, Vec2i top_left, Placed solid) {
    const int width = cross.mask().width(), height = cross.mask().height(), arm = cross.arm();
    CrossContact c;
    for (const Vec2i pixel : model::shared_pixels(cross.mask().at(top_left), solid)) {
        const auto [x, y] = pixel - top_left;
        if (y < arm) {
            c.top = std::max(c.top, y + 1);
        } else if (y >= height - arm) {
            c.bottom = std::max(c.bottom, height - y);
        } else if (x < arm) {
            c.left = std::max(c.left, x + 1);
        } else if (x >= width - arm) {
            c.right = std::max(c.right, width - x);
        } else {
            c.ambiguous = true;
        }
    }
    c.ambiguous |= (c.top > 0 && c.bottom > 0) || (c.left > 0 && c.right > 0);
    const Vec2i push{c.left - c.right, c.top - c.bottom};
    const bool frees = !c.ambiguous && model::shared_pixels(cross.mask().at(top_left + push), solid).empty();
    c.push = frees ? push : model::separate(cross.mask().at(top_left), solid, std::max(16, 2 * arm));
    return c;
}

} // namespace

TEST_CASE("a cross is a box with its corners cut away") {
    CHECK(CrossMask(5, 4, 1).mask() == Bitmask::from_ascii({".###.", //
                                                            "#####", //
                                                            "#####", //
                                                            ".###."}));
    CHECK(CrossMask().mask().count() == 32 * 32 - 4 * 64);
    CHECK_THROWS_WITH(CrossMask(32, 16, 8), mentions("arm 8 does not fit"));
    CHECK_THROWS_WITH(CrossMask(32, 32, 0), mentions("arm 0"));
}

TEST_CASE("a cross in a corner is pushed out of floor and wall at once") {
    Bitmask room = Bitmask::box(200, 200);
    room.erase(Bitmask::box(100, 100).at({50, 50}));
    CHECK(CrossMask().contact({47, 123}, room) == CrossContact{0, 5, 3, 0, false, Vec2i{3, -5}});
    CHECK(CrossMask().contact({60, 60}, room) == CrossContact{0, 0, 0, 0, false, Vec2i{0, 0}});
}

TEST_CASE("a cross in a long, narrow gap reports both depths and is stuck") {
    Bitmask rock = Bitmask::box(300, 300);
    rock.erase(Bitmask::box(27, 300).at({100, 0}));
    CHECK(CrossMask().contact({98, 130}, rock) == CrossContact{0, 0, 2, 3, true, std::nullopt});
}

TEST_CASE("cross contacts equal the model at any size") {
    Random random(30);
    const Bitmask terrain = random.terrain(400, 300).with_pivot({7, -9});
    int pushes = 0;
    for (int round = 0; round < 400; ++round) {
        const int arm = round % 2 == 0 ? 8 : random.between(1, round % 10 == 1 ? 40 : 10);
        const Vec2i centre = random.inside({1, 1, 30, 30});
        const CrossMask cross = arm == 8 ? CrossMask() : CrossMask(2 * arm + centre.x, 2 * arm + centre.y, arm);
        const Vec2i position = random.inside({-40, 100, 440, 120});
        const CrossContact expected = contact_by_pixels(cross, position, terrain);
        pushes += expected.push.value_or(Vec2i{}) != Vec2i{} ? 1 : 0;
        CAPTURE(round);
        on_every_kernel([&] { REQUIRE(cross.contact(position, terrain) == expected); });
    }
    CHECK(pushes > 20);
}

TEST_CASE("a cross wedged into the mouth of a narrow gap backs out") {
    Bitmask rock(300, 300);
    rock.draw(Bitmask::box(300, 200).at({0, 100}));
    rock.erase(Bitmask::box(27, 200).at({100, 100}));
    CHECK(CrossMask().contact({98, 81}, rock) == CrossContact{0, 0, 2, 3, true, Vec2i{0, -5}});
}

TEST_CASE("a cross sunk 12 pixels into a floor comes up") {
    const Bitmask floor = Bitmask::box(300, 100);
    const CrossContact contact = CrossMask().contact({100, -20}, floor);
    CHECK(contact.ambiguous);
    CHECK(contact.push == Vec2i{0, -12});
    CHECK_FALSE(CrossMask().contact({100, -20}, floor, 11).push);
}
