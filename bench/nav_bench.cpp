// Clearance maps, paths, flow fields, crowds and sight.

#include "harness.hpp"
#include "scenes.hpp"
#include "support/nav_model.hpp"
#include "support/pygame.hpp"

#ifdef PIXHIT_PEER_LIBTCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#endif

#include <memory>

namespace bench {
namespace {

Case fits_case(const Art& sprite, const Art& solid) {
    const std::vector<Vec2i> positions = random_positions(positions_meeting(sprite.mask, solid.mask));
    Case made{sprite.name + " on " + solid.name,
              position_count,
              over(positions, [map = ClearanceMap(sprite.mask, solid.mask)](Vec2i p) { return map.fits(p) ? 0 : 1; }),
              {}};
#ifdef PIXHIT_PEER_PYGAME
    made.peer = over(positions, [a = to_pygame(solid.mask), b = to_pygame(sprite.mask)](Vec2i p) {
        return bitmask_overlap(a.get(), b.get(), p.x, p.y) != 0 ? 1 : 0;
    });
#endif
    return made;
}

std::vector<Case> fits_cases(bool on_terrain) {
    std::vector<Case> cases;
    const std::vector<Art> small = up_to(on_terrain ? 64 : 256, sprites());
    Random random(1);
    for (std::size_t i = 0; i < small.size(); i += 1 + small.size() / 16)
        cases.push_back(fits_case(small[i], on_terrain ? terrain_for(cases.size()) : random.pick(small)));
    return cases;
}

Case path_case(const std::string& name, const ClearanceMap& map, const std::vector<Scenario>& trips) {
    const auto rounded = [](double length) { return std::llround(length * 16); };
    return {name, static_cast<double>(trips.size()),
            over(trips,
                 [=, finder = PathFinder()](const Scenario& s) mutable {
                     const std::optional<Path> path = finder.find(map, s.from, s.to);
                     return rounded(path ? path->length() : -1);
                 }),
            over(trips, [=, plain = PlainGrid(map)](const Scenario& s) mutable {
                return rounded(plain.shortest(s.from, s.to));
            })};
}

std::vector<Scenario> every_nth(const std::vector<Scenario>& all, std::size_t stride) {
    std::vector<Scenario> some;
    for (std::size_t i = stride / 2; i < all.size(); i += stride) some.push_back(all[i]);
    return some;
}

std::vector<Case> published_paths() {
    std::vector<Case> cases;
    for (const Art& art : load_art("paths"))
        cases.push_back(
            path_case(art.name, map_within(Bitmask::box(1, 1), art.mask), every_nth(scenarios_of(art.name), 10)));
    return cases;
}

std::vector<Case> terrain_paths(bool connected) {
    std::vector<Case> cases;
    const std::vector<Art> small = up_to(48, sprites());
    Random random(2);
    for (const Art& level : terrains()) {
        const ClearanceMap map = map_within(random.pick(small).mask, level.mask);
        std::vector<Scenario> trips;
        for (int tries = 0; tries < 300 && trips.size() < (connected ? 6U : 2U); ++tries) {
            const Scenario trip{free_position(map, random), free_position(map, random)};
            if (PathFinder().find(map, trip.from, trip.to).has_value() == connected) trips.push_back(trip);
        }
        if (!trips.empty()) cases.push_back(path_case(level.name, map, trips));
    }
    return cases;
}

// The answer is which positions have a way; tests hold the lengths close.
std::vector<Case> flow_cases() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const ClearanceMap map = map_within(Bitmask::circle(12), level.mask.resized(2048, 1024));
        Random random(3);
        const std::vector<Vec2i> goals{free_position(map, random), free_position(map, random)},
            probes = random_positions(map.area(), 100);
        cases.push_back({level.name, 2,
                         over(goals,
                              [=](Vec2i goal) {
                                  const FlowField field(map, goal);
                                  return std::ranges::count_if(probes,
                                                               [&](Vec2i p) { return field.step(p).has_value(); });
                              }),
                         over(goals, [=, plain = PlainGrid(map)](Vec2i goal) {
                             const std::vector<int> costs = plain.distances(goal);
                             return std::ranges::count_if(
                                 probes, [&](Vec2i p) { return costs[plain.index_of(p)] != PlainGrid::unreached; });
                         })});
    }
    return cases;
}

// Both start from where the crowd stands after `frames_before`, with their fields made.
Case crowd_case(const Art& level, int frames_before) {
    constexpr int frames = 10;
    constexpr std::size_t count = 10000;
    const ClearanceMap map = map_within(Bitmask::circle(8).centered(), level.mask.resized(2048, 1024));
    Random random(5);
    // Every unit has a way, or the loop would have less to do than the crowd.
    Vec2i goal;
    FlowField field;
    std::vector<Vec2i> starts;
    while (starts.size() < count) {
        field = FlowField(map, goal = free_position(map, random));
        starts = random_positions(map.area(), 20 * count);
        std::erase_if(starts, [&](Vec2i p) { return !field.step(p); });
    }
    Crowd crowd;
    std::vector<UnitId> ids(count);
    for (std::size_t i = 0; i < count; ++i) crowd.send(ids[i] = crowd.add({starts[i], 4}), goal);
    for (int frame = 0; frame < frames_before; ++frame) crowd.step(map);
    std::vector<CrowdMember> members;
    for (const UnitId id : ids) members.push_back({crowd.position(id), 4});
    const auto ours = [=] {
        Crowd copy = crowd;
        for (int frame = 0; frame < frames; ++frame) copy.step(map);
        return fold(0, copy.position(ids[0]).x);
    };
    const auto by_hand = [=, soft = SoftPush()]() mutable {
        std::vector<CrowdMember> units = members;
        std::vector<Motion> remainders(count);
        for (int frame = 0; frame < frames; ++frame) {
            // With no cap on a push, which would only add to the time.
            const std::span<const Motion> pushes = soft.between(units, 15, limits::move);
            for (std::size_t i = 0; i < units.size(); ++i) {
                remainders[i] += pushes[i] + field.step(units[i].position).value_or(Vec2i{});
                units[i].position = map.slide(units[i].position, remainders[i].whole());
                remainders[i] -= remainders[i].whole();
            }
        }
        return fold(0, units[0].position.x);
    };
    return {level.name, frames, ours, by_hand, false};
}

std::vector<Case> crowd_cases(int frames_before) {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < terrains().size(); i += 2) cases.push_back(crowd_case(terrains()[i], frames_before));
    return cases;
}

// Each batch plays an even number of frames, so a door ends where it began.
Batch clearance_frames(const Bitmask& level, int walkers, bool has_door, bool updates = true) {
    World world{Terrain(level)};
    Random random(6);
    std::vector<BodyId> ids(static_cast<std::size_t>(walkers));
    const Bitmask shape = Bitmask::circle(12).centered();
    for (BodyId& id : ids) id = world.add({.shape = shape, .position = random.inside(world.terrain().bounds())});
    const BodyId door = world.add({.shape = Bitmask::box(16, 48), .position = {500, 300}, .kind = BodyKind::solid});
    return [=, room = TerrainClearance(shape)]() mutable {
        for (int frame = 0; frame < 20; ++frame) {
            for (const BodyId id : ids) world.set_position(id, world.position(id) + Vec2i{frame % 2 * 2 - 1, 0});
            if (has_door) world.set_position(door, {500, 300 + frame % 2 * 48});
            if (updates) room.update(world);
        }
        return std::uint64_t{0};
    };
}

std::vector<Case> door_cases() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const Bitmask solid = level.mask.resized(2048, 1024);
        const auto afresh = [=](int /*frame*/) { return map_within(Bitmask::circle(12).centered(), solid).area().w; };
        cases.push_back({level.name, 20, clearance_frames(solid, 0, true), over(std::vector<int>(20), afresh), false});
    }
    return cases;
}

std::vector<Case> quiet_update_cases() {
    const Art& level = terrains()[0];
    return {{level.name, 20, clearance_frames(level.mask, 10000, false),
             clearance_frames(level.mask, 10000, false, false), false}};
}

std::vector<Case> rollback_cases() {
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const Bitmask solid = level.mask.resized(4096, 2048), shape = Bitmask::circle(12),
                      blast = Bitmask::circle(600).centered();
        const World before{Terrain(solid)};
        const auto there_and_back = [=, world = before, saved = before.snapshot(),
                                     room = TerrainClearance(shape)]() mutable {
            world.terrain().carve(blast.at({2048, 1500}));
            room.update(world);
            world.restore(saved);
            return fold(0, room.update(world).area().w);
        };
        cases.push_back({level.name, 1, there_and_back, [=] { return fold(0, map_within(shape, solid).area().w); }});
    }
    return cases;
}

#ifdef PIXHIT_PEER_LIBTCOD
using TcodMap = std::shared_ptr<TCOD_Map>;

TcodMap tcod_map(const Bitmask& solid) {
    TcodMap map(TCOD_map_new(solid.width(), solid.height()), TCOD_map_delete);
    for (Vec2i p; p.y < solid.height(); ++p.y) {
        for (p.x = 0; p.x < solid.width(); ++p.x)
            TCOD_map_set_properties(map.get(), p.x, p.y, !solid.get(p), !solid.get(p));
    }
    return map;
}

// libtcod cuts corners, so its paths are a little shorter; the answer is whether there is one.
std::vector<Case> tcod_paths() {
    std::vector<Case> cases;
    for (const Art& art : load_art("paths")) {
        const std::vector<Scenario> trips = every_nth(scenarios_of(art.name), 50);
        const TcodMap map = tcod_map(art.mask);
        const std::shared_ptr<TCOD_Path> search(TCOD_path_new_using_map(map.get(), std::numbers::sqrt2_v<float>),
                                                TCOD_path_delete);
        cases.push_back(
            {art.name, static_cast<double>(trips.size()),
             over(trips, [ours = map_within(Bitmask::box(1, 1), art.mask), finder = PathFinder()](
                             const Scenario& s) mutable { return finder.find(ours, s.from, s.to).has_value(); }),
             over(trips, [map, search](const Scenario& s) {
                 return TCOD_path_compute(search.get(), s.from.x, s.from.y, s.to.x, s.to.y);
             })});
    }
    return cases;
}
#endif

// libtcod has other rules at the edges of shadows, so the answers are not compared. Its windows are filled beforehand.
std::vector<Case> sight_cases() {
    constexpr int radius = 160;
    std::vector<Case> cases;
    for (const Art& level : terrains()) {
        const ClearanceMap air = map_within(Bitmask::box(1, 1), level.mask);
        Random random(4);
        std::vector<Vec2i> eyes(20);
        for (Vec2i& eye : eyes) eye = free_position(air, random);
        cases.push_back({level.name,
                         20,
                         over(eyes, [&level](Vec2i eye) { return visible_from(eye, radius, level.mask).mask.count(); }),
                         {},
                         false});
#ifdef PIXHIT_PEER_LIBTCOD
        std::vector<TcodMap> windows(eyes.size());
        std::ranges::transform(eyes, windows.begin(), [&](Vec2i eye) {
            return tcod_map(level.mask.cropped({eye.x - radius, eye.y - radius, 2 * radius + 1, 2 * radius + 1}));
        });
        cases.back().peer = over(windows, [](const TcodMap& window) {
            return TCOD_map_compute_fov(window.get(), radius, radius, radius, false, FOV_SHADOW);
        });
#endif
    }
    return cases;
}

} // namespace

void add_nav_rows() {
    rows().push_back({"nav-fits-terrain", "`ClearanceMap::fits`, sprites up to 64 px on terrain", "pygame's overlap",
                      [] { return fits_cases(true); }});
    rows().push_back({"nav-fits-sprites", "`ClearanceMap::fits`, two sprites", "pygame's overlap",
                      [] { return fits_cases(false); }});
    rows().push_back({"nav-paths", "`PathFinder::find`, published scenarios", "A*", published_paths});
#ifdef PIXHIT_PEER_LIBTCOD
    rows().push_back({"nav-tcod", "The same", "libtcod's A*", tcod_paths});
#endif
    rows().push_back(
        {"nav-terrain", "`PathFinder::find`, a sprite on terrain", "A*", [] { return terrain_paths(true); }});
    rows().push_back({"nav-no-way", "The same where there is no way", "A*", [] { return terrain_paths(false); }});
    rows().push_back({"nav-flow", "Building a `FlowField` on 2048x1024", "Dijkstra with a bucket queue", flow_cases});
    rows().push_back({"nav-crowd", "`Crowd::step`, 10,000 units that are spread out",
                      "itself, a loop of `SoftPush` and `slide`", [] { return crowd_cases(30); }});
    rows().push_back({"nav-crowd-dense", "The same once they have bunched", "itself, a loop of `SoftPush` and `slide`",
                      [] { return crowd_cases(200); }});
    rows().push_back(
        {"nav-door", "`TerrainClearance::update` after a door moves, on 2048x1024", "itself, a new map", door_cases});
    rows().push_back(
        {"nav-quiet", "Placing 10,000 actors, and an `update`", "itself, placing alone", quiet_update_cases});
    rows().push_back({"nav-rollback", "A 600-pixel blast and its rollback, each with an `update`",
                      "itself, one new map of 4096x2048", rollback_cases});
    rows().push_back({"nav-sight", "`visible_from`, radius 160", "libtcod's shadowcasting", sight_cases});
}

} // namespace bench
