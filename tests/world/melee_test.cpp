// What a turn covers, and whom a swept body hits in it.

#include "support/catch.hpp"
#include "support/replicas.hpp"
#include "support/scenes.hpp"

namespace melee {

constexpr std::array counts{1, 4, 7, 16, 64, 360};

Bitmask blade(int length, int width) { return Bitmask::box(length, width).with_pivot({-4, width / 2}); }

// The shape at every tenth of a degree.
Bitmask turned_finely(const Bitmask& shape, float from, float to) {
    Bitmask all = shape.rotated(to);
    for (int tenth = static_cast<int>(std::ceil(std::min(from, to) * 10));
         static_cast<float>(tenth) <= std::max(from, to) * 10; ++tenth)
        all = all | shape.rotated(static_cast<float>(tenth) / 10);
    return all;
}

bool is_within(const Bitmask& inner, const Bitmask& outer) { return overlap_area(inner, outer) == inner.count(); }

BodyId add_sword(World& world, const Bitmask& shape, Vec2i position = {}) {
    return world.add({.shape = shape, .position = position, .kind = BodyKind::sensor, .swept = true});
}
BodyId add_target(World& world, const Bitmask& shape, Vec2i position) {
    return world.add({.shape = shape, .position = position, .kind = BodyKind::sensor, .reports = layers::none});
}
bool are_paired(const World& world, BodyId a, BodyId b) {
    return std::ranges::count(world.pairs(), BodyPair{a, b}) == 1;
}

} // namespace melee

TEST_CASE("RotationSet::swept has every mask on the way, and is within a pixel of the true arc") {
    using namespace melee;
    Random random(27);
    for (int round = 0; round < 60; ++round) {
        const Bitmask shape = round % 3 == 0 ? Bitmask::ellipse(21, 9).with_pivot(random.within(20))
                                             : blade(random.between(5, 50), random.between(1, 6));
        const int count = random.pick(counts);
        const RotationSet masks(shape, count);
        const auto from = static_cast<float>(random.between(-400, 400)),
                   to = from + static_cast<float>(random.between(-100, 100));
        CAPTURE(round, count, from, to);
        const Bitmask swept = masks.swept(from, to);
        const auto angle_of_mask = [&](float degrees) {
            return std::floor(degrees * static_cast<float>(count) / 360 + 0.5F) * 360 / static_cast<float>(count);
        };
        const float least = std::min(from, to), most = std::max(from, to);
        for (float degrees = least; degrees <= most; ++degrees) REQUIRE(is_within(masks.nearest(degrees), swept));
        if (from == to) continue;
        const Bitmask arc =
            turned_finely(shape, std::min(least, angle_of_mask(least)), std::max(most, angle_of_mask(most)));
        CHECK(is_within(swept, arc.grown(1, Brush::square)));
        CHECK(is_within(arc.shrunk(1, Brush::square), swept));
        CHECK(swept == masks.swept(to, from));
    }
}

TEST_CASE("RotationSet::swept at its limits") {
    const RotationSet masks(melee::blade(40, 3), 8);
    CHECK(masks.swept(10, 10) == masks[0]);
    CHECK(masks.swept(0, 3600) == masks.swept(90, -270));
    CHECK_FALSE(RotationSet(Bitmask(5, 5), 8).swept(0, 90).any());
    CHECK_THROWS_WITH(masks.swept(0, 4000), mentions("3600"));
    CHECK_THROWS_WITH(RotationSet(Bitmask::box(2, 2).with_pivot({1 << 24, 0}), 4).swept(0, 90), mentions("rim"));
}

TEST_CASE("a swept sword hits all that is in its arc, and nothing else, at any speed") {
    using namespace melee;
    Random random(28);
    int hits = 0, misses = 0;
    for (int round = 0; round < 150; ++round) {
        const RotationSet masks(round % 4 == 0 ? random.pivoted_mask(14)
                                               : blade(random.between(10, 50), random.between(1, 5)),
                                random.pick(counts));
        const auto from = static_cast<float>(random.between(-400, 400));
        const float to =
            from + static_cast<float>(random.between(1, random.one_in(5) ? 800 : 90) * (round % 2 * 2 - 1));
        const bool is_mirrored = random.one_in(2), is_part = is_mirrored || random.one_in(2);
        World world;
        const BodyId sword = add_sword(world, masks.nearest(from)), hand = add_target(world, {}, {});
        if (is_part) world.attach(sword, hand, {});
        world.set_mirrored(hand, is_mirrored);
        std::vector<BodyId> targets;
        while (targets.size() < 60) targets.push_back(add_target(world, random.mask(4), random.within(50)));
        world.overlapping_pairs();

        // In one call or in several, it is one swing.
        const float middle = random.one_in(2) ? from : std::round((from + to) / 2);
        world.turn(sword, masks, from, middle);
        REQUIRE(replicas_agree(world, [&](World& each) { return each.turn(sword, masks, middle, to); }));
        REQUIRE(replicas_agree(world, [&](World& each) { return each.overlapping_pairs().size(); }));
        const Bitmask arc = (masks.swept(from, middle) | masks.swept(middle, to)).scaled(is_mirrored ? -1 : 1, 1);
        for (const BodyId target : targets) {
            CAPTURE(round, target, from, middle, to);
            const bool is_in_arc = overlaps(arc, world.placed(target));
            REQUIRE(are_paired(world, sword, target) == is_in_arc);
            ++(is_in_arc ? hits : misses);
        }
        world.overlapping_pairs();
        for (const BodyId target : targets)
            REQUIRE(are_paired(world, sword, target) == overlaps(world.placed(sword), world.placed(target)));
    }
    CHECK(hits > 300);
    CHECK(misses > 300);
}

TEST_CASE("a swing there and back within a frame covers both ways") {
    using namespace melee;
    const RotationSet masks(blade(40, 2), 72);
    World world;
    const BodyId sword = add_sword(world, masks[0]);
    const BodyId below = add_target(world, Bitmask::box(2, 2), {20, 20}),
                 above = add_target(world, Bitmask::box(2, 2), {20, -20});
    add_target(world, Bitmask::box(2, 2), {-30, 0});
    world.turn(sword, masks, 0, 60);
    world.turn(sword, masks, 60, -60);
    world.turn(sword, masks, 300, 360);
    CHECK(std::ranges::equal(world.overlapping_pairs(), std::array{BodyPair{sword, below}, BodyPair{sword, above}}));
}

TEST_CASE("bodies that move and turn at once are paired as in many small steps") {
    using namespace melee;
    Random random(29);
    const Bitmask shape = blade(30, 4), ball = Bitmask::circle(7).centered();
    const RotationSet masks(shape, 360);
    int hits = 0, misses = 0;
    for (int round = 0; round < 300; ++round) {
        const bool both_turn = round % 3 == 0;
        const Vec2i start = random.within(45), way = random.within(60), own_way = random.within(15);
        const Vec2i from = random.within(180), by = random.within(120);
        const auto degrees = [&](int base, int turn, int step) {
            return static_cast<float>(base) + static_cast<float>(turn * step) / 100;
        };
        World world;
        const BodyId sword = add_sword(world, masks[from.x]);
        const BodyId other = both_turn ? add_sword(world, masks[from.y], start) : add_target(world, ball, start);
        world.move(sword, own_way);
        world.move(other, way);
        world.turn(sword, masks, degrees(from.x, 0, 0), degrees(from.x, by.x, 100));
        if (both_turn) world.turn(other, masks, degrees(from.y, 0, 0), degrees(from.y, by.y, 100));
        world.overlapping_pairs();

        bool surely = false, perhaps = false;
        for (int step = 0; step <= 100 && !surely; ++step) {
            const Bitmask& own = masks.nearest(degrees(from.x, by.x, step));
            const Bitmask& others = both_turn ? masks.nearest(degrees(from.y, by.y, step)) : ball;
            const Placed there = others.at(start + Motion(way - own_way).scaled(step, 100).whole());
            surely = overlap_area(own, there) >= 8;
            perhaps = perhaps || overlaps(own.grown(3, Brush::square), there);
        }
        CAPTURE(round);
        if (surely) REQUIRE(are_paired(world, sword, other));
        if (!perhaps) REQUIRE_FALSE(are_paired(world, sword, other));
        hits += surely ? 1 : 0;
        misses += perhaps ? 0 : 1;
    }
    CHECK(hits > 20);
    CHECK(misses > 20);
}

TEST_CASE("an arc outlasts placing and mirroring its character") {
    using namespace melee;
    const RotationSet masks(blade(40, 2), 72);
    World world;
    const BodyId sword = add_sword(world, masks[0]), hand = add_target(world, {}, {});
    const BodyId target = add_target(world, Bitmask::box(2, 2), {80, 20});
    world.attach(sword, hand, {});
    world.turn(sword, masks, 0, 90);
    world.set_position(hand, {100, 0});
    world.set_mirrored(hand, true);
    world.overlapping_pairs();
    CHECK(are_paired(world, sword, target));
}
