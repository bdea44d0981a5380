#include "plain_mover.hpp"

#include <pixhit/world/mover/memo.hpp>

#include <benchmark/benchmark.h>

#include <memory>

namespace bench {
namespace {

using Twist = WalkerScene::Twist;

// Grass covers all that faces the sky. Planks are one-way: every fourth walker starts on one, and others pass beneath
// with their heads in it.
Terrain dressed_level(WalkerScene& scene) {
    Terrain terrain(scene.level);
    if (scene.twist == Twist::grass) {
        Bitmask surface = scene.level;
        surface.erase(scene.level.at({0, 3}));
        terrain.paint(surface, terrain.add_material({}));
    }
    if (scene.twist == Twist::planks) {
        constexpr int height = 40;
        const MaterialId wood = terrain.add_material(materials::platform);
        for (std::size_t i = 0; i < scene.walkers.size(); i += 4) {
            WalkerScene::Walker& walker = scene.walkers[i];
            const Bitmask& sprite = scene.sprites[walker.sprite][0];
            const Bitmask plank = Bitmask::box(100, 4);
            const Vec2i start = walker.start - Vec2i{0, height}, corner = start + Vec2i{-30, sprite.height()};
            if (overlaps(sprite.at(start), scene.level) || overlaps(plank.at(corner), scene.level)) continue;
            terrain.fill(plank.at(corner), wood);
            walker.start = start;
        }
    }
    return terrain;
}

Batch walking(WalkerScene scene, int distant_bodies = 0) {
    const auto world = std::make_shared<World>(dressed_level(scene));
    std::vector<BodyId> platforms;
    for (const Vec2i at : scene.platforms)
        platforms.push_back(
            world->add({Bitmask::box(WalkerScene::platform_width, WalkerScene::platform_height), at, BodyKind::solid}));
    const Layers blocked_by = layers::terrain | layers::solid | (scene.twist == Twist::blocking ? layers::actor : 0);
    for (WalkerScene::Walker& walker : scene.walkers)
        walker.id =
            world->add({.shape = scene.sprites[walker.sprite][0], .position = walker.start, .blocked_by = blocked_by});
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
                const MoveResult result =
                    world->move(walker.id, Motion::from_raw(walker.velocity * Motion::one / 4, Motion::one));
                benchmark::DoNotOptimize(result);
                grounded += result.on_floor ? 1 : 0;
                if (result.remaining.raw_x() != 0) walker.velocity = -walker.velocity;
                if (result.position.y > scene.level.height()) world->set_position(walker.id, walker.start);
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

} // namespace

void add_mover_rows() {
    const std::string plain = "a plain step-and-snap mover on pygame";
    const auto add = [&](const char* key, const char* work, Twist twist) {
        rows().push_back({key, work, plain, [twist] { return walker_cases(300, {2, 6, 12}, twist); }});
    };
    add("game-walking", "`move`, 300 walkers over a level", Twist::none);
    add("game-craters", "The same, with a crater each frame", Twist::craters);
    add("game-platforms", "The same, with 30 moving platforms", Twist::platforms);
    add("game-animation", "The same, with a new picture every fifth frame", Twist::animation);
    add("game-blocking", "The same, blocking each other", Twist::blocking);
    add("game-grass", "The same, on a layer of another material", Twist::grass);
    rows().push_back({"game-planks", "The same, on and under one-way planks", "itself, with none", [] {
                          std::vector<Case> cases = walker_cases(300, {2, 6, 12}, Twist::planks);
                          for (std::size_t i = 0; i < cases.size(); ++i)
                              cases[i].peer = walking(WalkerScene(terrains()[i].mask, 300, {2, 6, 12}));
                          return cases;
                      }});
    rows().push_back({"walkers", "`move`, 10,000 walkers", plain, [] {
                          memory_figures().emplace_back("More for each body that uses `move`",
                                                        std::to_string(sizeof(detail::BodyMemo)) + " bytes");
                          return walker_cases(10'000, {1, 4, 12}, Twist::none);
                      }});
    rows().push_back(
        {"walkers-distant", "`move`, with 90,000 distant solids", "itself, with 100", []() -> std::vector<Case> {
             const WalkerScene scene(terrains()[0].mask, 10'000, {1, 4, 12});
             return {{"90000", 10'000.0 * WalkerScene::frames, walking(scene, 90'000), walking(scene, 100)}};
         }});
}

} // namespace bench
