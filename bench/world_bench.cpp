#include "harness.hpp"
#include "scenes.hpp"
#include "support/pygame.hpp"

#include <pixhit/world/mover/memo.hpp>

#include <benchmark/benchmark.h>

#include <memory>

namespace bench {
namespace {

// The same craters, each filled in again, on a level that repeats `across` x `down` times.
Batch carving(int across, int down) {
    const Bitmask& tile = terrains()[0].mask;
    Bitmask level(tile.width() * across, tile.height() * down);
    for (int i = 0; i < across * down; ++i)
        level.draw(tile.at({i % across * tile.width(), i / across * tile.height()}));
    return over(random_positions({0, 0, level.width(), level.height()}, 5000),
                [terrain = Terrain(level), crater = Bitmask::circle(60)](Vec2i p) mutable {
                    return terrain.fill(crater.at(p)).pixels + terrain.carve(crater.at(p)).pixels;
                });
}

struct Walker {
    std::size_t shape;
    Vec2i start, position;
    int velocity; // in quarter pixels
    BodyId id{};
};
constexpr int walker_frames = 24;

// 10,000 sprites standing on the ground, at 0.25, 1 and 3 pixels a frame. They turn when they are stopped, start again
// if they fall off the level, and walk on from batch to batch.
std::vector<Walker> walkers_on(const Bitmask& level, const std::vector<Art>& shapes) {
    Random random(11);
    std::vector<Walker> all;
    while (all.size() < 10'000) {
        const std::size_t shape = all.size() % shapes.size();
        const auto hit =
            sweep(shapes[shape].mask.at(random.inside({0, 0, level.width(), level.height()})), {0, 300}, level);
        const int speed = std::array{1, 4, 12}[static_cast<std::size_t>(random.between(0, 2))];
        if (hit && !hit->started_inside)
            all.push_back({shape, hit->position, hit->position, random.one_in(2) ? speed : -speed});
    }
    return all;
}

Batch walking(const Bitmask& level, bool normals, int distant_bodies = 0) {
    const std::vector<Art> shapes = up_to(64, sprites());
    const auto world = std::make_shared<World>(Terrain(level));
    std::vector<Walker> walkers = walkers_on(level, shapes);
    for (Walker& walker : walkers) walker.id = world->add({shapes[walker.shape].mask, walker.start});
    for (int i = 0; i < distant_bodies; ++i)
        world->add({shapes[0].mask, {10'000 + i % 300 * 90, i / 300 * 90}, BodyKind::solid});
    return [=, bottom = level.height()]() mutable {
        std::uint64_t grounded = 0;
        for (int frame = 0; frame < walker_frames; ++frame) {
            for (Walker& walker : walkers) {
                const MoveResult result = world->move(
                    walker.id, Motion::from_raw(walker.velocity * Motion::one / 4, Motion::one), {.normals = normals});
                benchmark::DoNotOptimize(result);
                grounded += result.on_floor ? 1 : 0;
                if (result.remaining.raw_x() != 0) walker.velocity = -walker.velocity;
                if (result.position.y > bottom) world->set_position(walker.id, walker.start);
            }
        }
        return grounded;
    };
}

// Steps up, snaps down and falls, and nothing else. So its answers differ from ours on steep ground.
Batch plain_walking([[maybe_unused]] const Bitmask& level) {
#ifdef PIXHIT_PEER_PYGAME
    const std::vector<Art> shapes = up_to(64, sprites());
    std::vector<PygameMask> masks;
    masks.reserve(shapes.size());
    for (const Art& shape : shapes) masks.push_back(to_pygame(shape.mask));
    return [masks, solid = to_pygame(level), walkers = walkers_on(level, shapes), bottom = level.height()]() mutable {
        std::uint64_t grounded = 0;
        for (int frame = 0; frame < walker_frames; ++frame) {
            for (Walker& walker : walkers) {
                Vec2i& p = walker.position;
                const auto blocked = [&](int x, int y) {
                    return bitmask_overlap(solid.get(), masks[walker.shape].get(), p.x + x, p.y + y) != 0;
                };
                const int way = walker.velocity > 0 ? 1 : -1;
                bool on_floor = blocked(0, 1);
                for (int steps = std::abs(walker.velocity * (frame + 1) / 4 - walker.velocity * frame / 4); steps > 0;
                     --steps) {
                    int lift = 0, drop = 0;
                    while (lift <= 4 && blocked(way, -lift)) lift += on_floor ? 1 : 5;
                    if (lift > 4) {
                        walker.velocity = -walker.velocity;
                        break;
                    }
                    p += {way, -lift};
                    while (on_floor && lift == 0 && drop <= 4 && !blocked(0, drop + 1)) ++drop;
                    on_floor = on_floor && drop <= 4;
                    p.y += on_floor ? drop : 0;
                }
                if (!on_floor && !blocked(0, 1)) ++p.y;
                grounded += on_floor ? 1 : 0;
                if (p.y > bottom) p = walker.start;
            }
        }
        return grounded;
    };
#else
    return {};
#endif
}

template <bool Normals>
std::vector<Case> walker_cases() {
    if (Normals)
        memory_figures().emplace_back("More for each body that uses `move`",
                                      std::to_string(sizeof(detail::BodyMemo)) + " bytes");
    std::vector<Case> cases;
    for (const Art& level : terrains())
        cases.push_back(
            {level.name, 10'000.0 * walker_frames, walking(level.mask, Normals), plain_walking(level.mask), false});
    return cases;
}

// Each frame has one explosion, so it also pays for the copy-on-write that the last snapshot causes.
std::vector<Case> snapshot_cases() {
    const Bitmask level =
        std::ranges::max(terrains(), {}, [](const Art& art) { return art.mask.count(); }).mask.resized(4096, 2048);
    const auto world = std::make_shared<World>(Terrain(level));
    const MaterialId rock = world->terrain().add_material(materials::rock),
                     water = world->terrain().add_material(materials::water);
    world->terrain().paint(Bitmask::box(4096, 100).at({0, 1948}), water);
    for (const Vec2i p : random_positions({0, 0, 4096, 2048}, 30))
        world->terrain().paint(Bitmask::circle(150).at(p), rock);
    const std::vector<Art> shapes = up_to(64, sprites());
    for (const Vec2i p : random_positions({0, 0, 4096, 2048}, 1000))
        world->add({shapes[world->size() % shapes.size()].mask, p});
    const std::vector<Vec2i> blasts = random_positions({0, 0, 4000, 1900}, 32);
    const auto ring = std::make_shared<std::array<Snapshot, 8>>();
    using Bytes = std::vector<std::uint8_t>;
    const std::size_t size = std::size_t{4096} * 2048 * 9 / 8;
    return {{"1000", static_cast<double>(blasts.size()),
             over(blasts,
                  [world, ring, crater = Bitmask::circle(60), frame = std::size_t{0}](Vec2i p) mutable {
                      if (world->terrain().carve(crater.at(p)).pixels == 0) world->terrain().fill(crater.at(p));
                      world->snapshot((*ring)[frame++ % ring->size()]);
                      return static_cast<std::int64_t>(world->hash() >> 8);
                  }),
             over(blasts,
                  [from = Bytes(size, 1), to = Bytes(size)](Vec2i p) mutable {
                      to = from;
                      benchmark::ClobberMemory();
                      return to[static_cast<std::size_t>(p.x)];
                  }),
             false}};
}

} // namespace

void add_world_rows() {
    const std::string plain = "a plain step-and-snap mover on pygame";
    rows().push_back(
        {"carve", "A 60-pixel `fill` and `carve`, on 10x the area", "itself, on one level", []() -> std::vector<Case> {
             return {{"60", 5000, carving(5, 2), carving(1, 1), false}};
         }});
    rows().push_back({"walkers", "`move`, 10,000 walkers", plain, walker_cases<true>});
    rows().push_back({"walkers-no-normals", "`move`, 10,000 walkers, normals off", plain, walker_cases<false>});
    rows().push_back(
        {"walkers-distant", "`move`, with 90,000 distant solids", "itself, with 100", []() -> std::vector<Case> {
             return {{"90000", 10'000.0 * walker_frames, walking(terrains()[0].mask, true, 90'000),
                      walking(terrains()[0].mask, true, 100)}};
         }});
    rows().push_back({"snapshot", "An explosion, `snapshot` and `hash`; 1,000 bodies",
                      "copying the bits and a byte a pixel", snapshot_cases});
}

} // namespace bench
