#include "box2d_mover.hpp"
#include "plain_mover.hpp"

#include <benchmark/benchmark.h>

#include <memory>
#include <utility>

namespace bench {
namespace {

using Twist = WalkerScene::Twist;

// A quarter turn clockwise, as Bitmask::turned() makes.
constexpr Vec2i quarter_turned(Vec2i v) { return {-v.y, v.x}; }

// Grass covers all that faces the sky.
Terrain dressed_level(const WalkerScene& scene) {
    if (scene.twist == Twist::up) return Terrain(scene.level.turned(1), {-scene.level.height(), 0});
    Terrain terrain(scene.level);
    if (scene.twist == Twist::grass) {
        Bitmask surface = scene.level;
        surface.erase(scene.level.at({0, 3}));
        terrain.paint(surface, terrain.add_material({}));
    }
    if (scene.twist == Twist::planks) {
        const MaterialId wood = terrain.add_material(materials::platform);
        for (const Vec2i corner : scene.planks) terrain.fill(scene.plank.at(corner), wood);
    }
    return terrain;
}

MoverSettings settings_for(Twist twist) {
    if (twist == Twist::slope) return {.max_slope_degrees = 30};
    if (twist == Twist::up) return {.up = quarter_turned({0, -1})};
    if (twist == Twist::top_down) return {.mode = MoveMode::top_down};
    return {};
}

// Whether a walker turns round after this move.
bool turns(const World& world, const WalkerScene& scene, WalkerScene::Walker& walker, const MoveResult& result,
           int frame) {
    if (scene.twist == Twist::up) return result.remaining.raw_y() != 0;
    // A slide refuses part of most moves, so it turns only once it has got nowhere for four frames.
    if (scene.twist == Twist::top_down)
        return frame % 4 == 0 && std::exchange(walker.position, result.position) == result.position;
    // Riders pace their lift, or they would all have walked off it within a second.
    if (scene.twist == Twist::lifts && result.floor_body) {
        const int middle =
            result.position.x + scene.sprites[walker.sprite][0].width() / 2 - world.position(result.floor_body).x;
        if (walker.velocity > 0 ? middle > WalkerScene::platform_width - 12 : middle < 12) return true;
    }
    return result.remaining.raw_x() != 0;
}

Batch walking(WalkerScene scene, int distant_bodies = 0) {
    const auto world = std::make_shared<World>(dressed_level(scene));
    const bool sideways = scene.twist == Twist::up;
    if (sideways) {
        for (std::vector<Bitmask>& cycle : scene.sprites) cycle[0] = cycle[0].turned(1);
        for (WalkerScene::Walker& walker : scene.walkers) walker.start = quarter_turned(walker.start);
    }
    std::vector<BodyId> platforms;
    for (const Vec2i at : scene.platforms)
        platforms.push_back(
            world->add({.shape = Bitmask::box(WalkerScene::platform_width, WalkerScene::platform_height),
                        .position = at,
                        .kind = BodyKind::solid,
                        .one_way = scene.twist == Twist::lifts}));
    const Layers blocked_by = layers::terrain | layers::solid | (scene.twist == Twist::blocking ? layers::actor : 0);
    for (WalkerScene::Walker& walker : scene.walkers)
        walker.id = world->add({.shape = scene.sprites[walker.sprite][0],
                                .position = walker.start,
                                .blocked_by = blocked_by,
                                .mover = settings_for(scene.twist)});
    for (const WalkerScene::Walker& walker : scene.walkers) {
        for (int i = 0; scene.twist == Twist::parts && i < 4; ++i)
            world->attach(world->add({Bitmask::box(8, 8), {}, BodyKind::sensor}), walker.id, {4 * i, 3 * i});
    }
    for (int i = 0; i < distant_bodies; ++i)
        world->add({scene.sprites[0][0], {10'000 + i % 300 * 90, i / 300 * 90}, BodyKind::solid});
    const Snapshot start = scene.craters.empty() ? Snapshot() : world->snapshot();
    return [=, time = 0]() mutable {
        std::uint64_t grounded = 0;
        for (int frame = 0; frame < WalkerScene::frames; ++frame, ++time) {
            if (!scene.craters.empty()) {
                if (WalkerScene::restarts(time)) world->restore(start);
                world->terrain().carve(
                    scene.crater.at(scene.craters[static_cast<std::size_t>(time) % scene.craters.size()]));
            }
            if (WalkerScene::restarts(time)) {
                for (const WalkerScene::Walker& walker : scene.walkers) world->set_position(walker.id, walker.start);
            }
            for (const BodyId platform : platforms) world->move(platform, Vec2i{WalkerScene::platform_way(frame), 0});
            for (std::size_t i = 0; WalkerScene::Walker & walker : scene.walkers) {
                if (const int picture = scene.twist == Twist::animation ? WalkerScene::picture(i++, time) : -1;
                    picture >= 0)
                    world->set_shape(walker.id, scene.sprites[walker.sprite][static_cast<std::size_t>(picture)],
                                     Fit::nudge);
                const std::int64_t pace = walker.velocity * Motion::one / 4;
                const MoveResult result = world->move(walker.id, sideways ? Motion::from_raw(-Motion::one, pace)
                                                                          : Motion::from_raw(pace, Motion::one));
                benchmark::DoNotOptimize(result);
                grounded += result.on_floor ? 1 : 0;
                if (turns(*world, scene, walker, result, frame)) walker.velocity = -walker.velocity;
                if ((sideways ? -result.position.x : result.position.y) > scene.level.height())
                    world->set_position(walker.id, walker.start);
            }
        }
        return grounded;
    };
}

std::vector<Case> walker_cases(std::size_t count, std::array<int, 3> speeds, Twist twist) {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const WalkerScene scene(level.mask, count, speeds, twist);
        cases.push_back({level.name, static_cast<double>(count) * WalkerScene::frames, walking(scene), {}, false});
#ifdef PIXHIT_PEER_PYGAME
        cases.back().peer = PlainMover(scene);
#endif
    }
    return cases;
}

std::vector<Case> cases_against_box2d() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const WalkerScene scene(level.mask, 300, {2, 6, 12});
        cases.push_back({level.name, 300.0 * WalkerScene::frames, walking(scene), {}, false});
#ifdef PIXHIT_PEER_BOX2D_3
        cases.back().peer = [mover = std::make_shared<CapsuleMover>(scene)] { return mover->run(); };
#endif
    }
    return cases;
}

// Turned sideways, or with parts, it is the very same scene, so the same number of walkers must be on the floor.
std::vector<Case> cases_against_a_plain_walk(Twist twist) {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const auto batch = [&](Twist with) { return walking(WalkerScene(level.mask, 300, {2, 6, 12}, with)); };
        cases.push_back({level.name, 300.0 * WalkerScene::frames, batch(twist), batch(Twist::none),
                         twist == Twist::up || twist == Twist::parts});
    }
    return cases;
}

std::size_t bytes_for_each_mover() {
    const WalkerScene scene(terrains()[0].mask, 10'000, {1, 4, 12});
    World world{Terrain(scene.level)};
    for (const WalkerScene::Walker& walker : scene.walkers) world.add({scene.sprites[walker.sprite][0], walker.start});
    const std::size_t before = world.memory_bytes();
    for (const BodyId id : world.bodies()) world.move(id, {1, 1});
    return (world.memory_bytes() - before) / world.size();
}

} // namespace

void add_mover_rows() {
    const std::string plain = "a plain step-and-snap mover on pygame";
    const auto add = [&](const char* key, const char* work, Twist twist) {
        rows().push_back({key, work, plain, [twist] { return walker_cases(300, {2, 6, 12}, twist); }});
    };
    rows().push_back(
        {"game-box2d", "`move`, 300 walkers over a level", "Box2D 3's capsule mover", cases_against_box2d});
    add("game-walking", "The same", Twist::none);
    add("game-craters", "The same, with a crater each frame", Twist::craters);
    add("game-platforms", "The same, with 30 moving platforms", Twist::platforms);
    add("game-animation", "The same, with a new picture every fifth frame", Twist::animation);
    add("game-blocking", "The same, blocking each other", Twist::blocking);
    add("game-grass", "The same, on a layer of another material", Twist::grass);
    add("game-planks", "The same, with one in four on a one-way shelf", Twist::planks);
    const auto add_against_itself = [](const char* key, const char* work, Twist twist) {
        rows().push_back({key, work, "itself, a plain walk", [twist] { return cases_against_a_plain_walk(twist); }});
    };
    add_against_itself("game-slope", "`move` with a slope limit of 30 degrees", Twist::slope);
    add_against_itself("game-up", "`move` with another `up`", Twist::up);
    add_against_itself("game-top-down", "`move`, `top_down` along walls", Twist::top_down);
    add_against_itself("game-lifts", "`move` on and through 15 moving one-way platforms", Twist::lifts);
    add_against_itself("game-parts", "`move` with four parts", Twist::parts);
    rows().push_back({"walkers", "`move`, 10,000 walkers", plain, [] {
                          memory_figures().emplace_back("More for each body that uses `move`",
                                                        std::to_string(bytes_for_each_mover()) + " bytes");
                          return walker_cases(10'000, {1, 4, 12}, Twist::none);
                      }});
    rows().push_back(
        {"walkers-distant", "`move`, with 90,000 distant solids", "itself, with 100", []() -> std::vector<Case> {
             const WalkerScene scene(terrains()[0].mask, 10'000, {1, 4, 12});
             return {{"90000", 10'000.0 * WalkerScene::frames, walking(scene, 90'000), walking(scene, 100)}};
         }});
}

} // namespace bench
