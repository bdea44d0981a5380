#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/random.hpp"

#include <cmath>
#include <numbers>

TEST_CASE("a look-up in a rotation set that was moved from is misuse") {
    RotationSet set(Bitmask::box(2, 2), 4);
    const RotationSet taken = std::move(set);
    CHECK_THROWS_WITH(set.nearest(9), mentions("moved from")); // NOLINT(bugprone-use-after-move)
}

TEST_CASE("flips, turns and crops move each pixel exactly") {
    Random random(62);
    for (int round = 0; round < 60; ++round) {
        const Bitmask mask = random.pivoted_mask(70);
        const int w = mask.width(), h = mask.height();
        const Rect area{random.between(-9, 40), random.between(-9, 40), random.between(0, 50), random.between(0, 50)};
        const auto maps = [&](const Bitmask& result, auto move) {
            return result.count() == mask.count() &&
                   std::ranges::all_of(model::pixels(mask), [&](Vec2i p) { return model::covers(result, move(p)); });
        };
        REQUIRE(mask.flipped_x() == model::mask_where(w, h, [&](Vec2i p) {
                                        return mask.get({w - 1 - p.x, p.y});
                                    }).with_pivot(mask.pivot()));
        REQUIRE(mask.flipped_y() == model::mask_where(w, h, [&](Vec2i p) {
                                        return mask.get({p.x, h - 1 - p.y});
                                    }).with_pivot(mask.pivot()));
        REQUIRE(maps(mask.transposed(), [](Vec2i p) { return Vec2i{p.y, p.x}; }));
        REQUIRE(maps(mask.turned(1), [](Vec2i p) { return Vec2i{-1 - p.y, p.x}; }));
        REQUIRE(maps(mask.scaled(-1, 1), [](Vec2i p) { return Vec2i{-1 - p.x, p.y}; }));
        REQUIRE(maps(mask.trimmed(), [](Vec2i p) { return p; }));
        REQUIRE(mask.rotated(180) == mask.turned(1).turned(5));
        REQUIRE(mask.rotated(-90) == mask.turned(2).turned(1));
        REQUIRE(mask.transformed(270, 1, 1) == mask.turned(-1));
        REQUIRE(mask.scaled(3).resized(w, h) == mask);
        REQUIRE(model::pixels(mask.cropped(area)) ==
                model::shared_pixels(mask, Bitmask::box(area.w, area.h).at(Vec2i{area.x, area.y} - mask.pivot())));
    }
}

TEST_CASE("rotation and scale sample the old pixel under each new centre") {
    Random random(63);
    for (int round = 0; round < 80; ++round) {
        const Bitmask mask = random.pivoted_mask(30);
        const float degrees = static_cast<float>(random.between(-8000, 8000)) / 8;
        const float wide = static_cast<float>(random.between(2, 14)) / 8,
                    tall = static_cast<float>(random.between(2, 14)) / -8;
        const Bitmask result = mask.transformed(degrees, wide, tall);
        const double c = std::cos(degrees * std::numbers::pi / 180), s = std::sin(degrees * std::numbers::pi / 180);
        int wrong = 0;
        for (Vec2i p{-100, -100}; p.y < 100; ++p.y) {
            for (p.x = -100; p.x < 100; ++p.x) {
                const double x = ((p.x + 0.5) * c + (p.y + 0.5) * s) / wide,
                             y = ((p.y + 0.5) * c - (p.x + 0.5) * s) / tall;
                if (model::covers(result, p) ==
                    model::covers(mask, {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))}))
                    continue;
                wrong += std::abs(x - std::round(x)) > 1e-5 && std::abs(y - std::round(y)) > 1e-5 ? 1 : 0; // not a tie
            }
        }
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("a bar turned about its end hits where it is drawn, and has no holes") {
    const Bitmask bar = Bitmask::box(100, 6).with_pivot({0, 3}), dot = Bitmask::box(1, 1);
    const RotationSet turning(bar, 72);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const double angle = degrees * std::numbers::pi / 180;
        const auto along = [&](double length) {
            return Vec2i{static_cast<int>(500 + length * std::cos(angle)),
                         static_cast<int>(500 + length * std::sin(angle))};
        };
        const Bitmask turned = bar.rotated(static_cast<float>(degrees));
        CHECK(overlaps(turned.at({500, 500}), dot.at(along(97))));
        CHECK_FALSE(overlaps(turned.at({500, 500}), dot.at(along(103))));
        CHECK(outlines(turned, Connectivity::four).size() == 1);
        CHECK(turning.nearest(static_cast<float>(degrees) - 722) == turned.trimmed());
        CHECK(std::abs(std::remainder(orientation(turned) - static_cast<float>(degrees), 180)) < 0.5);
    }
}

TEST_CASE("grow and shrink equal the model") {
    Random random(64);
    for (int round = 0; round < 40; ++round) {
        const Bitmask mask = random.pivoted_mask(45);
        const int radius = random.between(0, 6);
        const Brush brush = round % 2 == 0 ? Brush::round : Brush::square;
        const auto near_a = [&](bool on, Vec2i p) {
            for (Vec2i d{-radius, -radius}; d.y <= radius; ++d.y) {
                for (d.x = -radius; d.x <= radius; ++d.x) {
                    if ((brush == Brush::square || d.x * d.x + d.y * d.y <= radius * radius) && mask.get(p + d) == on)
                        return true;
                }
            }
            return false;
        };
        const Vec2i rim{radius, radius};
        REQUIRE(mask.grown(radius, brush) ==
                model::mask_where(mask.width() + 2 * radius, mask.height() + 2 * radius, [&](Vec2i p) {
                    return near_a(true, p - rim);
                }).with_pivot(mask.pivot() + rim));
        REQUIRE(mask.shrunk(radius, brush) == model::mask_where(mask.width(), mask.height(), [&](Vec2i p) {
                                                  return !near_a(false, p);
                                              }).with_pivot(mask.pivot()));
    }
}

TEST_CASE("algebra lines masks up by their pivots") {
    Random random(65);
    for (int round = 0; round < 40; ++round) {
        const Bitmask a = random.pivoted_mask(50), b = random.pivoted_mask(50);
        const auto where = [&](auto rule) {
            const Bitmask all = model::mask_where(80, 80, [&](Vec2i p) {
                return rule(model::covers(a.at({10, 10}), p), model::covers(b.at({10, 10}), p));
            });
            return model::pixels(all.at({-10, -10}));
        };
        REQUIRE(model::pixels(a & b) == where(std::logical_and{}));
        REQUIRE(model::pixels(a | b) == where(std::logical_or{}));
        REQUIRE(model::pixels(a ^ b) == where(std::not_equal_to{}));
        Bitmask edited = a;
        edited.invert();
        REQUIRE((edited ^ a) == Bitmask::box(a.width(), a.height()).with_pivot(a.pivot()));
        edited.fill();
        edited.fill({-5, 0, INT_MAX, 1}, false);
        REQUIRE(edited.count() == std::int64_t{a.width()} * (a.height() - 1));
    }
}

TEST_CASE("a rectangle is exported as bytes") {
    const Bitmask mask = Random(66).terrain(90, 40);
    std::vector<std::uint8_t> bytes(80 * 19 + 75, 9), expected = bytes;
    export_bytes(mask, {20, 25, 75, 20}, bytes, {200, 3, 80});
    for (int i = 0; i < 75 * 20; ++i)
        expected.data()[i / 75 * 80 + i % 75] = mask.get({20 + i % 75, 25 + i / 75}) ? 200 : 3;
    CHECK(bytes == expected);
    CHECK_THROWS_WITH(export_bytes(mask, {0, 0, 76, 20}, bytes, {.stride = 80}), mentions("cannot hold"));
    CHECK_THROWS_WITH(export_bytes(mask, {0, 0, 76, 2}, bytes, {.stride = 75}), mentions("stride 75"));
}

TEST_CASE("a transform past the limits is refused by name") {
    const Bitmask box = Bitmask::box(100, 100);
    CHECK_THROWS_WITH(box.rotated(std::nanf("")), mentions("the angle is NaN"));
    CHECK_THROWS_WITH(box.scaled(HUGE_VALF), mentions("the scale is NaN or infinite"));
    CHECK_THROWS_WITH(box.scaled(1000), mentions("width 100000 is above the limit"));
    CHECK_THROWS_WITH(box.scaled(1e20F), mentions("past the limit"));
    CHECK_THROWS_WITH(box.grown(-1), mentions("radius -1"));
    CHECK_THROWS_WITH(box.with_pivot({INT_MIN, 0}).turned(2), mentions("int range"));
    CHECK_THROWS_WITH(RotationSet(box, 0), mentions("count 0"));
    CHECK(box.scaled(0).width() == 0);
    CHECK(box.rotated(1e30F).any());
}

TEST_CASE("a RotationSet past its limit is refused, and ordinary ones are made") {
    CHECK_THROWS_WITH(RotationSet(Bitmask::box(4096, 8), 3600),
                      mentions("RotationSet: a 4096x8 shape at 3600 angles takes 19") &&
                          mentions("above the limit of 2147483648; use fewer angles"));
    CHECK_THROWS_AS(RotationSet(Bitmask::box(4096, 8).centered(), 420), std::length_error);
    CHECK(RotationSet(Bitmask::box(4096, 8), 4)[1].height() == 4096);
#ifndef PIXHIT_TEST_SANITIZED // these sample 180 million pixels
    CHECK(RotationSet(Bitmask::circle(512).centered(), 360).nearest(90).width() == 512);
    CHECK(RotationSet(Bitmask::box(64, 64).centered(), 3600).nearest(180).count() == 4096);
#endif
    CHECK_FALSE(RotationSet(Bitmask(), 7)[3].any());
}
