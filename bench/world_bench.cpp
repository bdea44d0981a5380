#include "harness.hpp"
#include "scenes.hpp"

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

// Each frame has one explosion.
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

// Squares of 128 pixels from each level, which has rock and water too.
std::vector<Case> material_cases() {
    constexpr int side = 128;
    std::vector<Case> cases;
    for (const Art& art : terrains()) {
        Terrain terrain(art.mask);
        const MaterialId rock = terrain.add_material(materials::rock), water = terrain.add_material(materials::water);
        const Rect level = terrain.bounds();
        terrain.fill_air(Bitmask::box(level.w, 100).at({0, level.h - 100}), water);
        for (const Vec2i p : random_positions(level, 30)) terrain.paint(Bitmask::circle(150).at(p), rock);
        const std::vector<Vec2i> corners = random_positions({0, 0, level.w - side, level.h - side}, 100);
        const auto reading = [&](auto read) {
            return over(corners,
                        [terrain, read, bytes = std::vector<std::uint8_t>(std::size_t{side} * side)](Vec2i p) mutable {
                            read(terrain, p, bytes);
                            benchmark::ClobberMemory();
                            return bytes.front() + bytes[bytes.size() / 2] + bytes.back();
                        });
        };
        const auto at_once = [](const Terrain& from, Vec2i p, std::span<std::uint8_t> bytes) {
            from.export_materials({p.x, p.y, side, side}, bytes);
        };
        const auto one_by_one = [](const Terrain& from, Vec2i p, std::span<std::uint8_t> bytes) {
            for (int i = 0; i < side * side; ++i)
                bytes[static_cast<std::size_t>(i)] = from.material_at(p + Vec2i{i % side, i / side}).value_or(255);
        };
        cases.push_back({art.name, static_cast<double>(corners.size()), reading(at_once), reading(one_by_one)});
    }
    return cases;
}

} // namespace

void add_world_rows() {
    rows().push_back(
        {"materials", "`export_materials`, 128x128 pixels", "itself, a loop over `material_at`", material_cases});
    rows().push_back(
        {"carve", "A 60-pixel `fill` and `carve`, on 10x the area", "itself, on one level", []() -> std::vector<Case> {
             return {{"60", 5000, carving(5, 2), carving(1, 1), false}};
         }});
    rows().push_back({"snapshot", "An explosion, `snapshot` and `hash`; 1,000 bodies",
                      "copying the bits and a byte a pixel", snapshot_cases});
}

} // namespace bench
