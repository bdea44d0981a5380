#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

TEST_CASE("tiles collide by AND") {
    const Tile a = Bitmask::box(4, 4).tile({0, 0});
    CHECK((a & Bitmask::box(4, 4).tile({-2, -3})).count() == 2);
    CHECK((a & Bitmask::box(4, 4).tile({-2, -3})).any());
    CHECK_FALSE((a & Bitmask::box(4, 4).tile({-4, 0})).any());
}

TEST_CASE("masks that share only row 0, or only column 0, overlap") {
    const Bitmask box = Bitmask::box(40, 40);
    CHECK(overlap_area(box, box.at({0, -39})) == 40);
    CHECK(overlap_area(box, box.at({-39, 0})) == 40);
    CHECK(overlaps(box, box.at({-39, -39})));
    CHECK_FALSE(overlaps(box, box.at({-40, 0})));
}

TEST_CASE("the pivot lies at the position, and results are in the caller's coordinates") {
    const Bitmask ship = Bitmask::box(5, 4).centered();
    CHECK(ship.pivot() == Vec2i{2, 2});
    CHECK(overlap_point(ship.at({100, 50}), Bitmask::box(200, 200)) == Vec2i{98, 48});
    CHECK(ship.get({0, 0}));
}

TEST_CASE("a circle holds the pixel centres within its radius") {
    for (int d = 0; d < 70; ++d) {
        CHECK(Bitmask::circle(d) == model::mask_where(d, d, [&](Vec2i p) {
                  const int u = 2 * p.x + 1 - d, v = 2 * p.y + 1 - d;
                  return u * u + v * v <= d * d;
              }));
    }
}

TEST_CASE("copies share storage until one is edited") {
    const Bitmask original = Bitmask::box(40, 40);
    Bitmask copy = original;
    CHECK(&detail::plane_of(copy) == &detail::plane_of(original));
    copy.set({1, 1}, false);
    CHECK(original.count() == 1600);
    CHECK(copy.count() == 1599);
}

TEST_CASE("a mask drawn onto itself uses its old pixels") {
    Random random(10);
    for (int round = 0; round < 50; ++round) {
        const Bitmask old = random.mask(90);
        const Vec2i offset = random.within(40);
        Bitmask self = old, other = old;
        self.set({0, 0}, !old.get({0, 0}));
        self.set({0, 0}, old.get({0, 0})); // now it is the sole owner of its storage
        round % 2 == 0 ? self.draw(self.at(offset)) : self.erase(self.at(offset));
        round % 2 == 0 ? other.draw(old.at(offset)) : other.erase(old.at(offset));
        REQUIRE(self == other);
    }
}

TEST_CASE("every query accepts a mask with no pixels") {
    Bitmask box = Bitmask::box(100, 100);
    for (Bitmask empty : {Bitmask(), Bitmask(0, 5), Bitmask(5, 0), Bitmask(5, 5), Bitmask(200, 200)}) {
        CHECK_FALSE(overlaps(empty.at({3, 3}), box));
        CHECK(overlap_area(box, empty.at({3, 3})) == 0);
        CHECK_FALSE(overlap_point(box, empty.at({3, 3})));
        CHECK(overlap_mask(empty, box).mask.width() == 0);
        CHECK_FALSE(empty.tile({-1, -1}).any());
        CHECK(empty.bounds() == Rect{});
        box.erase(empty);
        empty.draw(box.at({-1, -1}));
        CHECK(empty.count() == std::int64_t{std::min(empty.width(), 99)} * std::min(empty.height(), 99));
    }
    CHECK(box.count() == 10000);
}

TEST_CASE("a bad size is refused by name") {
    CHECK_THROWS_WITH(Bitmask(70000, 1), mentions("pixhit::Bitmask: width 70000 is above the limit of 65536"));
    CHECK_THROWS_WITH(Bitmask::box(65536, 65536), mentions("2147483648 pixels"));
    CHECK_THROWS_WITH(Bitmask::circle(-1), mentions("negative"));
    CHECK(Bitmask(65536, 1).width() == 65536);
}

TEST_CASE("a 4096x2048 mask takes at most 1.15 MiB") {
    const std::size_t bytes = Bitmask(4096, 2048).memory_bytes();
    CHECK(bytes >= 1U << 20);
    CHECK(bytes <= 115 * (1U << 20) / 100);
}

TEST_CASE("a mask with no rows or no columns overlaps nothing") {
    const Bitmask large = Bitmask::box(2000, 2000);
    on_every_kernel([&] {
        for (const Bitmask& thin : {Bitmask(200, 0), Bitmask(0, 200), Bitmask(3000, 0)}) {
            CHECK_FALSE(overlaps(thin.at({64, 32}), large));
            CHECK(overlap_area(large, thin.at({64, 32})) == 0);
        }
    });
}
