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
    CHECK(!finder.find(map, {51, 5}, {5, 5}));
    CHECK(finder.find(map, {51, 5}, {5, 5}, {.or_nearest = true}).path->corners == std::vector<Vec2i>{{49, 5}, {5, 5}});
}

TEST_CASE("a click on a rock gives a path within a small budget") {
    Bitmask level(1024, 600);
    level.fill({510, 280, 40, 40});
    const PathResult result =
        PathFinder().find(map_within(Bitmask::box(1, 1), level), {500, 300}, {515, 300}, {true, 500});
    REQUIRE(result.status == PathStatus::nearest);
    CHECK(result.path->corners.back() == Vec2i{509, 300});

    Random random(207);
    for (const Art& art : art_terrains()) {
        const ClearanceMap map = map_within(Bitmask::circle(8).centered(), art.mask);
        for (int i = 0; i < 10; ++i) {
            const Vec2i from = free_position(map, random), to = from + random.within(60);
            CAPTURE(art.name, from, to);
            CHECK(PathFinder().find(map, from, to, {true, 500}).status != PathStatus::gave_up);
        }
    }
}

TEST_CASE("or_nearest goes from the nearest fit to the nearest that it can reach, or as far as its budget") {
    Random random(208);
    PathFinder finder;
    int cut_short = 0;
    for (int round = 0; round < 300; ++round) {
        const ClearanceMap map = map_within(Bitmask::box(1 + round % 3, 2), cluttered(random));
        const Rect around{-10, -10, map.area().w + 20, 110};
        const Vec2i from = random.inside(around), to = random.inside(around);
        const PathResult result = finder.find(map, from, to, {.or_nearest = true});
        const std::optional<Vec2i> start = nearest_where(map.area(), from, [&](Vec2i p) { return map.fits(p); });
        CAPTURE(round, from, to);
        REQUIRE(result.path.has_value() == start.has_value());
        if (!start) continue;
        PlainGrid plain(map);
        const std::vector<int> costs = plain.distances(*start);
        const Vec2i end = nearest_where(map.area(), to, [&](Vec2i p) {
                              return costs[plain.index_of(p)] != PlainGrid::unreached;
                          }).value();
        REQUIRE(result.status == (end == to ? PathStatus::found : PathStatus::nearest));
        REQUIRE(result.path == finder.find(map, *start, end));

        const PathResult hasty = finder.find(map, from, to, {true, round % 12});
        if (hasty.status != PathStatus::gave_up) REQUIRE(hasty.path == result.path);
        const Path& part = hasty.path.value();
        REQUIRE(part.corners.front() == *start);
        REQUIRE(std::abs(walked_length(map, part) - part.length()) < 1e-6);
        REQUIRE(squared_distance(part.corners.back(), to) <= squared_distance(*start, to));
        cut_short += hasty.status == PathStatus::gave_up && part.length() > 0 ? 1 : 0;
    }
    CHECK(cut_short > 30);
}

TEST_CASE("the published scenarios have their lengths, and flow fields come close", "[.published_paths]") {
    if (art_files("paths").empty()) FAIL("PIXHIT_ART has no paths/");
    PathFinder finder;
    for (const Art& art : load_art("paths")) {
        const ClearanceMap map = map_within(Bitmask::box(1, 1), art.mask);
        for (int i = 0; Scenario s : scenarios_of(art.name)) {
            CAPTURE(art.name, s.from, s.to);
            REQUIRE(std::abs(finder.find(map, s.from, s.to).value().length() - s.length) <= 1e-5 * s.length);
            if (++i % 40 != 0) continue;
            REQUIRE(followed_length(map, FlowField(map, s.to), s.from) <= 1.061 * s.length);
            REQUIRE(s.from == s.to);
        }
    }
}

TEST_CASE("a flow field arrives from everywhere that is connected, by nearly the shortest way") {
    Random random(203);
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
            REQUIRE(followed_length(map, field, at) <= 1.061 * best);
            REQUIRE(std::ranges::count(goals, at) > 0);
        }
    }
}

TEST_CASE("of several goals, a flow field takes the nearest") {
    const ClearanceMap map = map_within(Bitmask::box(1, 1), Bitmask(400, 400));
    for (const Vec2i way : {Vec2i{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        Vec2i at{200, 200};
        const std::array goals{at + way * 75, at - Vec2i{140 * way.x, 0}};
        CHECK(followed_length(map, FlowField(map, goals), at) < 106.1);
        CHECK(at == goals[0]);
    }
}

TEST_CASE("a map with a warm finder on 4096x2048 takes under 16 MiB") {
    Random random(204);
    const ClearanceMap map = map_within(Bitmask::circle(6), random.terrain(4096, 2048));
    PathFinder finder;
    CHECK(finder.find(map, {0, 0}, {4000, 900}, {.or_nearest = true}).path.has_value());
    CHECK(map.memory_bytes() + finder.memory_bytes() < 16 << 20);
}
