// How walking feels on rough ground. world_tests "[feel]" prints the figures for several settings.

#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cstdio>

namespace {

struct Feel {
    int walks = 0, stuck = 0, lost_floor = 0, climbed_face = 0;
};

// The heights, from `start`, at which the shape rests in the next 16 columns. It ends early at a change of over
// `limit`.
std::vector<int> ground_ahead(const Bitmask& shape, const Bitmask& level, Vec2i start, int way, int limit) {
    const auto blocked = [&](Vec2i p) { return overlaps(shape.at(p), level); };
    std::vector<int> heights;
    for (Vec2i p = start; heights.size() < 16; heights.push_back(start.y - p.y)) {
        const int from = p.y;
        while (blocked(p + Vec2i{way, 0})) {
            if (from - --p.y > limit || blocked(p)) return heights;
        }
        for (p.x += way; !blocked(p + Vec2i{0, 1});) {
            if (++p.y - from > limit) return heights;
        }
    }
    return heights;
}

// Under a line that starts a step up and ends where a ramp at the limit does, so that no ramp past the limit counts. At
// the defaults that is 45 degrees raised by 4 pixels. `side` 1 tests only above.
bool is_walkable(const std::vector<int>& heights, const MoverSettings& settings, int side) {
    const double slope =
        (std::ceil(16 * std::tan(settings.max_slope_degrees * std::numbers::pi / 180)) - settings.step_height) / 16;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if ((side == 1 ? heights[i] : std::abs(heights[i])) >
            slope * static_cast<double>(i + 1) + settings.step_height + 1e-9)
            return false;
    }
    return heights.size() == 16;
}

void walk(World& world, BodyId id, double speed, Feel& feel) {
    const int way = speed > 0 ? 1 : -1;
    const MoverSettings settings = world.mover(id);
    const auto walkable = [&](Vec2i from, int side) {
        return is_walkable(ground_ahead(world.shape(id), world.terrain().solid(), from, way, settings.step_height),
                           settings, side);
    };
    const double face = std::tan(std::min(settings.max_slope_degrees + 19, 85) * std::numbers::pi / 180);
    std::vector<Vec2i> trail{world.position(id)};
    ++feel.walks;
    for (int frame = 0; frame < 60 / std::abs(speed); ++frame) {
        const Vec2i from = world.position(id);
        const MoveResult result = world.move(id, {speed, 1});
        if (result.position.x != from.x) trail.push_back(result.position);
        // A long face is 12 columns or more.
        const auto foot = std::find_if(trail.rbegin(), trail.rend(),
                                       [&](Vec2i p) { return std::abs(p.x - result.position.x) >= 12; });
        if (foot != trail.rend() && foot->y - result.position.y >= face * std::abs(foot->x - result.position.x))
            return void(++feel.climbed_face);
        if (!result.on_floor) return void(feel.lost_floor += walkable(from, 0) ? 1 : 0);
        if (result.remaining.raw_x() != 0) return void(feel.stuck += walkable(result.position, 1) ? 1 : 0);
    }
}

Feel measure_feel(const MoverSettings& settings, int walks_on_each) {
    std::vector<Bitmask> shapes{Bitmask::box(8, 16), Bitmask::box(20, 30), Bitmask::circle(12), Bitmask::circle(24)};
    if (const auto sheet = art_image("sheets", "pingus-walker"))
        shapes.push_back(slice_sheet(sheet->view(), {32, 32})[0]);
    if (const auto sheet = art_image("sheets", "hedgewars-hedgehog"))
        shapes.push_back(slice_sheet(sheet->view(), {32, 32})[0]);
    std::vector<Art> levels = art_terrains();
    if (levels.empty()) levels.push_back({"hills", Random(92).terrain(2000, 400)});
    Random random(93);
    Feel feel;
    for (const Art& level : levels) {
        World world{Terrain(level.mask)};
        for (const int end = feel.walks + walks_on_each; feel.walks < end;) {
            const BodyId id = world.add(
                {.shape = random.pick(shapes), .position = random.inside(world.terrain().bounds()), .mover = settings});
            const double speed = std::array{0.25, 1.0, 3.0}[static_cast<std::size_t>(feel.walks % 3)];
            if (!overlaps(world.placed(id), level.mask) && world.move(id, {0, 300}).on_floor)
                walk(world, id, random.one_in(2) ? speed : -speed, feel);
            world.remove(id);
        }
    }
    return feel;
}

} // namespace

TEST_CASE("walkers seldom stick or lose the floor, and never climb a long, steep face") {
    const Feel feel = measure_feel({}, 1500);
    CHECK(feel.stuck <= feel.walks * 2 / 1000);
    CHECK(feel.lost_floor <= feel.walks * 3 / 1000);
    CHECK(feel.climbed_face == 0);
}

TEST_CASE("the feel at other step heights and slope limits", "[.feel]") {
    for (const auto& [step, limit] : {std::pair{4, 50}, {2, 50}, {8, 50}, {4, 35}, {4, 60}, {8, 65}}) {
        const Feel feel = measure_feel({MoveMode::platformer, step, step, limit}, 7000);
        std::printf("step %d, limit %d: of %d walks, %d stuck, %d lost the floor, %d climbed a face\n", step, limit,
                    feel.walks, feel.stuck, feel.lost_floor, feel.climbed_face);
        CHECK(feel.stuck <= feel.walks * 2 / 1000);
        CHECK(feel.lost_floor <= feel.walks * 4 / 1000);
        CHECK(feel.climbed_face == 0);
    }
}
