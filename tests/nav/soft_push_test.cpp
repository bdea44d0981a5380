#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

namespace {

// The units take turns among the fields.
void play_by_hand(const ClearanceMap& map, std::vector<CrowdMember>& units, std::span<const FlowField> fields,
                  int frames) {
    std::vector<Motion> remainders(units.size());
    SoftPush soft;
    while (frames-- > 0) {
        const std::span<const Motion> pushes = soft.between(units);
        for (std::size_t i = 0; i < units.size(); ++i) {
            Motion& motion = remainders[i] += pushes[i];
            if (!fields.empty()) motion += fields[i % fields.size()].step(units[i].position).value();
            units[i].position = map.slide(units[i].position, motion.whole());
            motion -= motion.whole();
        }
    }
}

} // namespace

TEST_CASE("the soft push is a share of each overlap, and the larger unit gives way less") {
    SoftPush soft;
    const std::vector<CrowdMember> members{{{-3, 7}, 5}, {{3, 7}, 5}, {{3, 17}, 5}, {{INT_MAX, INT_MIN}, 9}};
    const std::span<const Motion> pushes = soft.between(members, 50, 99);
    CHECK(std::vector(pushes.begin(), pushes.end()) == std::vector<Motion>{{-2, 0}, {2, 0}, {}, {}});
    CHECK(soft.between(std::vector<CrowdMember>{{{0, 0}, 6}, {{4, 0}, 2}}, 50, 99)[1] == Motion{3, 0});
    CHECK(soft.between(members, 50)[0] == Motion{-0.3, 0});
    CHECK_THROWS_WITH(soft.between(members, 15, -1), mentions("max_push"));
    CHECK_THROWS_WITH(soft.between(members, 101), mentions("0 to 100"));
}

TEST_CASE("in a crowd of all sizes, each member gets the sum of what each other would give it alone") {
    Random random(8);
    std::vector<CrowdMember> members{{{900, 0}, 1000}};
    while (members.size() < 300) {
        const CrowdMember member{random.within(200), random.one_in(30) ? random.between(20, 60) : random.between(0, 9)};
        if (std::ranges::count(members, member.position, &CrowdMember::position) == 0) members.push_back(member);
    }
    SoftPush soft;
    std::vector<Motion> expected(members.size());
    for (std::size_t a = 0; a < members.size(); ++a) {
        for (std::size_t b = 0; b < members.size(); ++b) {
            if (a != b) expected[a] += soft.between(std::array{members[a], members[b]})[0];
        }
    }
    CHECK(std::ranges::count(expected, Motion{}) < 150);
    CHECK(std::ranges::equal(soft.between(members), expected));
}

TEST_CASE("500 units that start on one spot spread out, and pass a gap three units wide") {
    Bitmask level(600, 300);
    level.fill({290, 0, 20, 138});
    level.fill({290, 162, 20, 138});
    const ClearanceMap map = map_within(Bitmask::circle(8).centered(), level);
    const FlowField field(map, Vec2i{500, 150});
    std::vector<CrowdMember> units(500, {{120, 100}, 4});
    play_by_hand(map, units, {}, 300);
    Bitmask covered(600, 300);
    for (const CrowdMember& unit : units) covered.draw(map.shape().at(unit.position));
    CHECK(covered.count() > 500 * map.shape().count() * 3 / 4);
    play_by_hand(map, units, {&field, 1}, 900);
    CHECK(std::ranges::count_if(units, [](const CrowdMember& unit) { return unit.position.x > 400; }) >= 495);
}

TEST_CASE("under the soft push, units that walk at each other pass") {
    const int width = GENERATE(200, 48, 13), other_radius = GENERATE(3, 6, 20), pairs = GENERATE(1, 2, 10);
    const ClearanceMap map = map_within(Bitmask::circle(12).centered(), Bitmask(600, width));
    const std::array ends{Vec2i{520, width / 2}, Vec2i{80, width / 2}};
    const std::array fields{FlowField(map, ends[0]), FlowField(map, ends[1])};
    std::vector<CrowdMember> units;
    for (int i = 0; i < pairs; ++i) units.insert(units.end(), {{ends[1], 6}, {ends[0], other_radius}});
    play_by_hand(map, units, fields, 900);
    for (std::size_t i = 0; i < units.size(); ++i) CHECK((units[i].position.x > 300) == (i % 2 == 0));
}
