#include "support/catch.hpp"
#include "support/nav_model.hpp"

namespace {

constexpr std::array unit_radii{3, 4, 7};

// Units of three sizes on one level.
struct Army {
    Bitmask level;
    std::vector<ClearanceMap> maps;
    Crowd crowd;
    std::vector<UnitId> ids;
    std::vector<std::size_t> sizes;

    explicit Army(Bitmask walls) : level(std::move(walls)) {
        for (const int radius : unit_radii) maps.push_back(map_within(Bitmask::circle(2 * radius).centered(), level));
    }

    UnitId add(Vec2i position, std::size_t size, double speed = 1) {
        sizes.push_back(size);
        return ids.emplace_back(crowd.add({position, unit_radii[size], speed, static_cast<int>(size)}));
    }
    std::vector<UnitId> add_group(int count, Vec2i corner, int columns, double speed = 1) {
        std::vector<UnitId> group;
        for (int i = 0; i < count; ++i)
            group.push_back(add(corner + Vec2i{i % columns, i / columns} * 9,
                                i % 10 == 0  ? 2
                                : i % 3 == 0 ? 0
                                             : 1,
                                speed));
        return group;
    }
    void send(const std::vector<UnitId>& group, Vec2i goal) {
        for (const UnitId id : group) crowd.send(id, goal);
    }
    void build(Rect wall, bool solid = true) {
        level.fill(wall, solid);
        for (ClearanceMap& map : maps) map.update(level, wall);
    }

    void play(int frames) {
        while (frames-- > 0) crowd.step({maps.data(), &maps[1], &maps[2]});
    }
    // False if some are still moving after that many frames.
    bool finishes_within(int frames) {
        for (; frames > 0; frames -= 20) {
            play(20);
            least_spread = std::min(least_spread, spread());
            if (count(UnitState::moving) == 0) return true;
        }
        return false;
    }
    bool comes_to_rest() {
        play(240);
        const std::vector<Vec2i> before = positions();
        bool is_still = true;
        for (int frame = 0; frame < 30; ++frame) {
            play(1);
            is_still = is_still && positions() == before;
        }
        return is_still;
    }

    std::size_t count(UnitState state) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(ids, [&](UnitId id) { return crowd.state(id) == state; }));
    }
    std::vector<Vec2i> positions() const {
        std::vector<Vec2i> all;
        for (const UnitId id : ids) all.push_back(crowd.position(id));
        return all;
    }
    bool all_fit() const {
        std::size_t i = 0;
        return std::ranges::all_of(ids, [&](UnitId id) { return maps[sizes[i++]].fits(crowd.position(id)); });
    }
    bool are_within(const std::vector<UnitId>& group, int distance, Vec2i goal) const {
        return std::ranges::all_of(group, [&](UnitId id) {
            return squared_distance(crowd.position(id), goal) <= std::int64_t{distance} * distance;
        });
    }
    // The share of the units' pixels that no other hides.
    double spread() const {
        Bitmask covered(level.width(), level.height());
        std::int64_t total = 0;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            covered.draw(maps[sizes[i]].shape().at(crowd.position(ids[i])));
            total += maps[sizes[i]].shape().count();
        }
        return static_cast<double>(covered.count()) / static_cast<double>(total);
    }
    double least_spread = 1;
};

// 600x300, with an opening along the middle row.
Bitmask wall_with_gap(int left, int thickness, int gap) {
    Bitmask level(600, 300);
    level.fill({left, 0, thickness, 300});
    level.fill({left, 150 - gap / 2, thickness, gap}, false);
    return level;
}

} // namespace

TEST_CASE("a lone unit goes at its speed and stops exactly at its goal, even if it is sent in every frame") {
    const double speed = GENERATE(0.1, 0.7, 1.0, 3.5, 256.0);
    const bool has_field = GENERATE(false, true), is_nagged = GENERATE(false, true);
    Army army{Bitmask(200, 200)};
    const UnitId unit = army.add({20, 20}, 1, speed);
    int frames = 0;
    for (; frames < 2000 && army.crowd.position(unit) != Vec2i{120, 120}; ++frames) {
        // The second goal is never the nearer.
        const std::array goals{Vec2i{120, 120}, Vec2i{190, 180 + frames % 2}};
        if (frames == 0 || is_nagged) army.crowd.send(unit, std::span(goals).first(has_field ? 2 : 1));
        army.play(1);
    }
    CHECK(std::abs(frames - 141.42 / speed) < 1.5);
    army.play(1);
    CHECK((army.crowd.state(unit) == UnitState::arrived && army.crowd.position(unit) == Vec2i{120, 120}));
}

TEST_CASE("a slow unit catches a goal that changes in every frame") {
    Army army{Bitmask(200, 200)};
    const UnitId unit = army.add({20, 20}, 1, 0.3);
    for (int frame = 0; frame < 400; ++frame) {
        army.crowd.send(unit, {120, 50 + frame % 2});
        army.play(1);
    }
    CHECK(army.are_within({unit}, 2, {120, 50}));
}

TEST_CASE("two units pass each other head on, even where there is no room") {
    const int gap = GENERATE(300, 14);
    const double speed = GENERATE(0.3, 1.0, 4.0);
    const std::size_t size = GENERATE(0U, 2U);
    Army army(wall_with_gap(200, 200, gap));
    const UnitId east = army.add({150, 150}, 2, speed), west = army.add({450, 150}, size, speed);
    army.crowd.send(east, {450, 150});
    army.crowd.send(west, {150, 150});
    REQUIRE(army.finishes_within(static_cast<int>(600 / speed)));
    CHECK(army.positions() == std::vector<Vec2i>{{450, 150}, {150, 150}});
}

TEST_CASE("two groups of 100 pass through each other, in the open and in a corridor four units wide") {
    const int gap = GENERATE(300, 32);
    const double speed = GENERATE(0.6, 1.0, 2.0);
    Army army(wall_with_gap(200, 200, gap));
    const std::vector<UnitId> east = army.add_group(100, {40, 110}, 10, speed),
                              west = army.add_group(100, {480, 110}, 10, speed);
    army.send(east, {520, 150});
    army.send(west, {80, 150});
    REQUIRE(army.finishes_within(static_cast<int>(1200 / speed)));
    CHECK(army.count(UnitState::arrived) == 200);
    CHECK(army.least_spread > 0.7);
    CHECK(army.comes_to_rest());
    CHECK((army.are_within(east, 80, {520, 150}) && army.are_within(west, 80, {80, 150})));
    CHECK(army.spread() > 0.98);
}

TEST_CASE("500 units pass a gap three units wide and come to rest, by a field or by paths") {
    const bool by_paths = GENERATE(false, true);
    Army army(wall_with_gap(230, 20, 24));
    const std::vector<UnitId> all = army.add_group(500, {30, 40}, 20);
    const Vec2i goal{470, 150};
    army.send(all, goal);
    for (std::size_t i = 0; by_paths && i < all.size(); ++i)
        army.crowd.follow(all[i],
                          PathFinder().find(army.maps[army.sizes[i]], army.crowd.position(all[i]), goal).value());
    REQUIRE(army.finishes_within(2400));
    CHECK(army.count(UnitState::arrived) == 500);
    CHECK(army.least_spread > 0.7);
    CHECK(army.comes_to_rest());
    CHECK((army.all_fit() && army.are_within(all, 170, goal)));
    CHECK(army.spread() > 0.98);
}

TEST_CASE("idle units on one spot spread out and come to rest") {
    Army army{Bitmask(400, 400)};
    for (std::size_t i = 0; i < 300; ++i) army.add({200, 200}, i % 2);
    CHECK(army.comes_to_rest());
    CHECK(army.spread() > 0.95);
    CHECK(army.count(UnitState::idle) == 300);
}

TEST_CASE("units wait at a shut gate, get out of it when it shuts on them, and go on when it opens") {
    const int count = GENERATE(3, 120);
    const Rect gate{300, 130, 20, 40};
    Army army(wall_with_gap(300, 20, 0));
    const std::vector<UnitId> all = army.add_group(count, {40, 110}, 10);
    army.send(all, {500, 150});
    REQUIRE(army.finishes_within(600));
    CHECK(army.count(UnitState::cut_off) == all.size());
    CHECK(army.comes_to_rest());
    CHECK(army.are_within(all, 130, {300, 150}));

    army.build(gate, false);
    const auto is_in_gate = [&](Vec2i p) { return gate.contains(p); };
    for (int frame = 0; frame < 100 && std::ranges::none_of(army.positions(), is_in_gate); ++frame) army.play(1);
    army.build(gate);
    REQUIRE(!army.all_fit());
    army.play(1);
    CHECK(army.all_fit());
    REQUIRE(army.finishes_within(600));

    army.build(gate, false);
    REQUIRE(army.finishes_within(1000));
    CHECK((army.count(UnitState::arrived) == all.size() && army.are_within(all, 100, {500, 150})));
}

TEST_CASE("units on their way notice a wall that comes or goes, by paths or by a field") {
    const int count = GENERATE(1, 20);
    Army army{Bitmask(600, 300)};
    const std::vector<UnitId> all = army.add_group(count, {20, 20}, 5);
    const auto change = [&](Vec2i goal, Rect wall, bool solid) {
        army.build(wall, !solid);
        army.send(all, goal);
        army.play(5);
        army.build(wall, solid);
        CHECK(army.finishes_within(1000));
        CHECK(army.count(UnitState::arrived) == all.size());
    };
    SECTION("the only door opens") {
        army.build({300, 0, 10, 300});
        change({500, 280}, {300, 0, 10, 60}, false);
    }
    SECTION("the building on the goal is razed") { change({450, 150}, {400, 100, 100, 100}, false); }
    SECTION("a door far ahead shuts") {
        army.build({100, 60, 400, 180});
        change({560, 120}, {480, 0, 10, 60}, true);
    }
}

TEST_CASE("units that are cut off go on when they can get nearer, and only then") {
    const int count = GENERATE(1, 5, 40);
    const Rect outer_wall{150, 0, 10, 300};
    Army army(wall_with_gap(400, 10, 0));
    army.build(outer_wall);
    const std::vector<UnitId> all = army.add_group(count, {20, 120}, 5);
    army.send(all, {550, 150});
    REQUIRE(army.finishes_within(400));
    REQUIRE(army.comes_to_rest());

    const std::vector<Vec2i> waiting = army.positions();
    army.build({300, 20, 30, 30});
    army.play(40);
    CHECK((army.positions() == waiting && army.count(UnitState::cut_off) == all.size()));

    army.build(outer_wall, false);
    REQUIRE(army.finishes_within(600));
    CHECK((army.count(UnitState::cut_off) == all.size() && army.are_within(all, 80, {400, 150})));
    CHECK(army.comes_to_rest());
}

TEST_CASE("small units pass the large ones that a narrow gap has stopped") {
    const int count = GENERATE(3, 20);
    const Vec2i goal{400, 150};
    Army army(wall_with_gap(0, 600, 10));
    army.build({0, 135, 300, 30}, false);
    std::vector<UnitId> small_ones;
    for (int i = 0; i < 20; ++i) army.crowd.send(army.add({200 + i, 150}, 2), goal);
    for (int i = 0; i < count; ++i) small_ones.push_back(army.add({10 + 3 * i, 150}, 0, 0.7));
    army.send(small_ones, goal);
    REQUIRE(army.finishes_within(3000));
    CHECK(std::ranges::all_of(small_ones, [&](UnitId id) { return army.crowd.position(id).x > 290; }));
    CHECK(army.comes_to_rest());
}

TEST_CASE("a jammed heap comes to rest even if it is stopped in every frame") {
    Army army{Bitmask(30, 30)};
    for (int i = 0; i < 40; ++i) army.add({15, 15}, 1);
    std::vector<Vec2i> before;
    for (int frame = 0; frame < 250; ++frame) {
        before = army.positions();
        for (const UnitId unit : army.ids) army.crowd.stop(unit);
        army.play(1);
    }
    CHECK(army.positions() == before);
}

TEST_CASE("on any terrain each unit stops, and has arrived exactly if the model has a way for it") {
    Random random(211);
    std::size_t arrived = 0, cut_off = 0;
    for (int round = 0; round < 30; ++round) {
        Bitmask level = boulders(random, {300, 200}, random.between(0, 80));
        if (round % 3 == 0 && !art_terrains().empty()) level = random.pick(art_terrains()).mask.resized(450, 300);
        if (round % 3 == 1) level.fill({150, 0, 4, 190});
        const Rect area{0, 0, level.width(), level.height()};
        Army army(level);
        std::vector<Vec2i> goals;
        for (int groups = random.between(1, 3); groups > 0; --groups) {
            const Vec2i corner = random.inside(area), goal = random.inside(area);
            const double speed = std::array{0.5, 1.0, 2.0, 7.0, 40.0}[static_cast<std::size_t>(random.between(0, 4))];
            army.send(army.add_group(random.one_in(2) ? 4 : 60, corner, 8, speed), goal);
            goals.resize(army.ids.size(), goal);
        }
        CAPTURE(round);
        REQUIRE(army.finishes_within(4000));
        REQUIRE((army.comes_to_rest() && army.all_fit()));
        for (std::size_t size = 0; size < army.maps.size(); ++size) {
            const ClearanceMap& map = army.maps[size];
            const PlainGrid plain(map);
            std::optional<Vec2i> goal;
            std::vector<int> costs;
            for (std::size_t i = 0; i < army.ids.size(); ++i) {
                if (army.sizes[i] != size) continue;
                if (std::exchange(goal, goals[i]) != goals[i])
                    costs =
                        plain.distances(nearest_where(area, goals[i], [&](Vec2i p) { return map.fits(p); }).value());
                const bool has_way = costs[plain.index_of(army.crowd.position(army.ids[i]))] != PlainGrid::unreached;
                REQUIRE(army.crowd.state(army.ids[i]) == (has_way ? UnitState::arrived : UnitState::cut_off));
            }
        }
        arrived += army.count(UnitState::arrived);
        cut_off += army.count(UnitState::cut_off);
    }
    CHECK(std::min(arrived, cut_off) > 100);
}

TEST_CASE("a crowd that is rolled back has the same future, whatever its maps have been through") {
    Random setup(212);
    Army army(boulders(setup, {300, 200}, 20));
    army.add_group(90, {20, 20}, 10);
    const auto play = [&](std::uint32_t seed) {
        Random random(seed);
        for (int turn = 0; turn < 20; ++turn) {
            const Vec2i corner = random.inside({0, 0, 300, 200});
            army.build({corner.x, corner.y, 8, 60}, random.one_in(2));
            const int left_out = random.between(0, 89);
            army.send({army.ids.begin() + left_out, army.ids.end()}, random.inside({0, 0, 300, 200}));
            army.crowd.remove(army.ids[7]);
            army.ids[7] = army.crowd.add({corner});
            army.play(random.between(1, 30));
        }
        return army.positions();
    };
    play(1);
    const Army saved = army;
    const std::vector<Vec2i> future = play(2);
    CHECK(future != saved.positions());
    play(3);
    army.crowd = saved.crowd;
    army.ids = saved.ids;
    army.level = saved.level;
    for (ClearanceMap& map : army.maps) map.update(army.level, {0, 0, 300, 200});
    CHECK(play(2) == future);
}

TEST_CASE("handles outlive the removal of other units, and go stale with their own") {
    Crowd crowd;
    CHECK(!crowd.contains({}));
    const UnitId first = crowd.add({{1, 1}}), second = crowd.add({{2, 2}});
    crowd.send(first, {5, 5});
    crowd.send(second, {5, 5});
    crowd.remove(first);
    const UnitId third = crowd.add({{3, 3}});
    CHECK((crowd.size() == 2 && third.index == first.index && !crowd.contains(first)));
    CHECK((crowd.position(second) == Vec2i{2, 2} && crowd.state(second) == UnitState::moving));
    CHECK((crowd.position(third) == Vec2i{3, 3} && crowd.state(third) == UnitState::idle));
    CHECK_THROWS_WITH(crowd.position(first), mentions("stale"));

    const ClearanceMap map = map_within(Bitmask::box(1, 1), Bitmask(100, 100));
    crowd.set_position(second, {50, 5});
    crowd.set_speed(second, 10);
    crowd.step(map);
    crowd.stop(second);
    crowd.step(map);
    CHECK((crowd.position(second) == Vec2i{40, 5} && crowd.state(second) == UnitState::idle));
    crowd.set_position(second, {-5000, 5});
    crowd.step(map);
    CHECK(crowd.position(second) == Vec2i{0, 5});
    crowd.follow(third, {{{3, 3}, {9, 9}}});
    crowd.send(second, {INT_MIN, INT_MAX});
    crowd.step(ClearanceMap());
    CHECK((crowd.state(second) == UnitState::cut_off && crowd.state(third) == UnitState::cut_off));
}

TEST_CASE("a crowd refuses what is past its limits") {
    Crowd crowd;
    CHECK_THROWS_WITH(crowd.add({.position = {INT_MAX, 0}}), mentions("position"));
    CHECK_THROWS_WITH(crowd.add({.position = {}, .radius = 16385}), mentions("16384"));
    CHECK_THROWS_WITH(crowd.add({.position = {}, .speed = 257}), mentions("256"));
    CHECK_THROWS_WITH(crowd.add({.position = {}, .speed = NAN}), mentions("speed"));
    CHECK_THROWS_WITH(crowd.add({.position = {}, .map = -1}), mentions("map"));
    CHECK(crowd.size() == 0);
    const UnitId unit = crowd.add({.position = {}, .map = 1});
    CHECK_THROWS_WITH(crowd.step(ClearanceMap()), mentions("needs map 1"));
    CHECK_THROWS_WITH(crowd.send(unit, std::span<const Vec2i>()), mentions("no goals"));
    CHECK_THROWS_WITH(crowd.follow(unit, {}), mentions("no corners"));
}
