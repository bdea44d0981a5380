#include "support/catch.hpp"
#include "support/nav_model.hpp"
#include "support/scenes.hpp"

namespace {

bool is_free_step(const ClearanceMap& map, Vec2i at, Vec2i way) {
    return map.fits(at + way) && map.fits(at + Vec2i{way.x, 0}) && map.fits(at + Vec2i{0, way.y});
}

// Negative if a step is not free.
double walked_length(const ClearanceMap& map, const Path& path) {
    double length = 0;
    for (Vec2i at = path.corners.at(0); const Vec2i corner : path.corners) {
        for (const Vec2i way{detail::sign(corner.x - at.x), detail::sign(corner.y - at.y)}; at != corner; at += way) {
            if (!is_free_step(map, at, way)) return -1;
            length += std::hypot(way.x, way.y);
        }
    }
    return length;
}

double followed_length(const ClearanceMap& map, const FlowField& field, Vec2i& at) {
    double length = 0;
    for (Vec2i way; (way = field.step(at).value()) != Vec2i{}; at += way) {
        if (!is_free_step(map, at, way) || length > 1e6) return -1;
        length += std::hypot(way.x, way.y);
    }
    return length;
}

Bitmask cluttered(Random& random) {
    Bitmask level(random.between(20, 170), 90);
    const int largest = random.between(1, 14);
    for (int i = random.between(0, level.width() * 60 / (largest * largest + 1)); i > 0; --i) {
        const Vec2i p = random.inside({0, 0, level.width(), 90}), size = random.inside({1, 1, largest, largest});
        level.draw(Bitmask::ellipse(size.x, size.y).at(p));
    }
    return level;
}

} // namespace

TEST_CASE("paths are as short as the model's, and the mover follows them straightened") {
    Random random(202);
    PathFinder finder;
    int found = 0, refused = 0;
    for (int round = 0; round < 40; ++round) {
        const Bitmask level = cluttered(random), shape = Bitmask::circle(round % 3 * 2 + 1).centered();
        const ClearanceMap map = round % 4 == 0 ? ClearanceMap(shape, level) : map_within(shape, level);
        PlainGrid plain(map);
        World world{Terrain(level)};
        const BodyId unit = world.add({.shape = shape, .mover = {MoveMode::top_down}});
        for (int i = 0; i < 25; ++i) {
            const Vec2i from = random.inside(map.area()), to = random.inside(map.area());
            const std::optional<Path> path = finder.find(map, from, to);
            CAPTURE(round, from, to);
            REQUIRE(std::abs((path ? path->length() : -1) - plain.shortest(from, to)) < 1e-6);
            ++(path ? found : refused);
            if (!path) continue;
            REQUIRE((path->corners.front() == from && path->corners.back() == to));
            REQUIRE(std::abs(walked_length(map, *path) - path->length()) < 1e-6);
            REQUIRE(PathFinder().find(map, from, to) == path);
            world.set_position(unit, from);
            for (const Vec2i corner : straightened(map, *path)) {
                REQUIRE(!sweep(world.placed(unit), corner - world.position(unit), level));
                const MoveResult moved = world.move(unit, corner - world.position(unit));
                REQUIRE((moved.position == corner && moved.remaining == Motion{}));
            }
            REQUIRE(world.position(unit) == to);
        }
    }
    CHECK(std::min(found, refused) > 200);
}

TEST_CASE("a search can go to the nearest position, or give up") {
    Bitmask level(100, 60);
    level.fill({50, 0, 4, 50});
    const Bitmask dot = Bitmask::box(1, 1);
    PathFinder finder;
    CHECK(finder.find(map_within(dot, level), {5, 5}, {95, 5}, {.budget = 1}).status == PathStatus::gave_up);
    CHECK(straightened(map_within(dot, level), *finder.find(map_within(dot, level), {5, 5}, {40, 20})).size() == 2);
    CHECK(finder.find(map_within(dot, level), {5, 5}, {5, 5})->corners.size() == 1);
    level.fill({50, 0, 4, 60});
    const ClearanceMap map = map_within(dot, level);
    for (const Vec2i goal : {Vec2i{95, 30}, {51, 30}, {INT_MAX, 30}}) {
        CHECK(finder.find(map, {5, 5}, goal, {}).status == PathStatus::no_way);
        const PathResult result = finder.find(map, {5, 5}, goal, {.or_nearest = true});
        REQUIRE(result.status == PathStatus::nearest);
        CHECK(result.path->corners.back() == Vec2i{49, 30});
    }
    CHECK(!finder.find(map, {51, 5}, {5, 5}, {.or_nearest = true}).path);
}

TEST_CASE("the published scenarios have their lengths, and flow fields come close") {
    PathFinder finder;
    for (const Art& art : load_art("paths")) {
        const ClearanceMap map = map_within(Bitmask::box(1, 1), art.mask);
        double ratios = 0;
        int count = 0;
        for (int i = 0; Scenario s : scenarios_of(art.name)) {
            CAPTURE(art.name, s.from, s.to);
            REQUIRE(std::abs(finder.find(map, s.from, s.to).value().length() - s.length) <= 1e-5 * s.length);
            if (++i % 40 != 0) continue;
            ratios += followed_length(map, FlowField(map, s.to), s.from) / s.length;
            REQUIRE(s.from == s.to);
            ++count;
        }
        CAPTURE(art.name, ratios / count);
        CHECK(ratios / count < 1.1);
    }
}

TEST_CASE("a flow field arrives from everywhere that is connected, by nearly the shortest way") {
    Random random(203);
    double ours = 0, shortest = 0;
    for (int round = 0; round < 30; ++round) {
        const ClearanceMap map = map_within(Bitmask::box(1 + round % 2, 1), cluttered(random));
        PlainGrid plain(map);
        std::vector<Vec2i> goals(static_cast<std::size_t>(1 + round % 3));
        for (Vec2i& goal : goals) goal = random.inside(map.area());
        const FlowField field(map, goals);
        for (int i = 0; i < 15; ++i) {
            Vec2i at = random.inside(map.area());
            double best = HUGE_VAL;
            for (const Vec2i goal : goals) {
                if (const double length = plain.shortest(at, goal); length >= 0) best = std::min(best, length);
            }
            REQUIRE(field.step(at).has_value() == (best < HUGE_VAL));
            if (best == HUGE_VAL) continue;
            ours += followed_length(map, field, at);
            shortest += best;
            REQUIRE(std::ranges::count(goals, at) > 0);
        }
    }
    CHECK(ours < 1.1 * shortest);
}

TEST_CASE("a map with a warm finder on 4096x2048 takes under 16 MiB") {
    Random random(204);
    const ClearanceMap map = map_within(Bitmask::circle(6), random.terrain(4096, 2048));
    PathFinder finder;
    CHECK(finder.find(map, {0, 0}, {4000, 900}, {.or_nearest = true}).path.has_value());
    CHECK(map.memory_bytes() + finder.memory_bytes() < 16 << 20);
}
