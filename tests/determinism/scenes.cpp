// A few scenes, each with one recorded hash that every compiler, CPU and kernel must give. It needs no test library and
// no exceptions, so that it builds anywhere.

#include "support/scenes.hpp"

#include <pixhit/io/detail/crc32.hpp>

#include <cstdio>
#include <span>
#include <string_view>
#include <utility>

namespace {

using namespace pixhit;
using detail::Hasher, detail::packed;

void add(Hasher& hasher, Vec2f v) {
    hasher.add(detail::bit_cast<std::uint32_t>(v.x), detail::bit_cast<std::uint32_t>(v.y));
}

void add(Hasher& hasher, const MoveResult& r) {
    hasher.add(packed(r.position), r.on_floor, r.on_wall, r.on_ceiling, r.stuck, r.wall_side, r.floor_body.index,
               r.contacts.size());
    for (const Normal& normal : {r.floor_normal, r.wall_normal, r.ceiling_normal}) add(hasher, normal);
    for (const Crush& crush : r.crushed) hasher.add(crush.body.index, crush.pusher.index);
}

std::uint64_t walk(int platforms) {
    Random random(1);
    World world{Terrain(random.terrain(600, 300))};
    for (int i = 0; i < platforms; ++i) add_solid(world, {70 * i, 120 + 9 * i, 50, 8}, i % 3 == 0);
    for (int i = 0; i < 30; ++i) {
        const Bitmask shape = i % 2 == 0 ? Bitmask::circle(6 + 2 * i) : Bitmask::box(4 + i, 14);
        world.add({.shape = shape,
                   .position = random.inside({20, 0, 560, 100}),
                   .mover = {.step_height = i % 7, .max_slope_degrees = 30 + i}});
    }
    Hasher hasher;
    for (int frame = 0; frame < 120; ++frame) {
        world.for_each_body([&](BodyId id) {
            const float speed = std::array{0.3F, -1.0F, 2.7F}[(id.index + static_cast<unsigned>(frame / 40)) % 3];
            add(hasher, world.move(id, {speed, world.kind(id) == BodyKind::solid ? -speed : 3.1F}));
        });
        hasher.add(world.overlapping_pairs().size());
        hasher.add(world.hash());
    }
    return hasher.value();
}

std::uint64_t explosions() {
    World world = load_world(save(busy_world(2, 50))).value();
    Random random(3);
    const Snapshot start = world.snapshot();
    Hasher hasher;
    for (int frame = 0; frame < 50; ++frame) {
        play_frame(world, random);
        hasher.add(world.hash());
        if (frame == 20) world.restore(start);
    }
    hasher.add(detail::crc32(save(world)));
    return hasher.value();
}

std::uint64_t rotation() {
    const Bitmask ship =
        (Bitmask::polygon({{0, 0}, {45, 12}, {3, 31}, {11, 14}}) | Bitmask::line({0, 0}, {-9, 20}, 3)).centered();
    const RotationSet turning(ship, 37);
    Hasher hasher;
    for (int i = 0; i < 37; ++i) {
        for (const Bitmask& mask : {turning[i], ship.transformed(static_cast<float>(i * 101) * 0.125F, 1.3F, -0.7F),
                                    turning[i].grown(i % 4)}) {
            hasher.add(detail::crc32(save(mask)), detail::bit_cast<std::uint32_t>(orientation(mask)));
            add(hasher, centroid(mask).value_or(Vec2f{}));
        }
        for (const Outline& loop : polygons(turning[i], 1.5F)) {
            for (const Vec2i corner : loop.points) hasher.add(packed(corner));
        }
    }
    return hasher.value();
}

std::uint64_t melee() {
    Random random(27);
    World world{Terrain(random.terrain(200, 120))};
    const RotationSet blade(Bitmask::box(25, 3).with_pivot({-3, 1}), 14);
    std::vector<BodyId> swords;
    while (swords.size() < 12) {
        const BodyId fighter = world.add({Bitmask::ellipse(9, 15).centered(), random.inside({0, 0, 200, 60})});
        swords.push_back(world.add({.shape = blade[0], .kind = BodyKind::sensor, .swept = true}));
        world.attach(swords.back(), fighter, {3, -2});
    }
    Hasher hasher;
    for (int frame = 0; frame < 60; ++frame) {
        for (const BodyId sword : swords) {
            world.set_enabled(sword, !random.one_in(5));
            world.set_mirrored(world.root(sword), random.one_in(2));
            world.move(world.root(sword), random.within(4));
            world.turn(sword, blade, static_cast<float>(37 * frame), static_cast<float>(37 * frame + 37));
        }
        hasher.add(world.hash());
        hasher.add(world.overlapping_pairs().size());
    }
    hasher.add(blade.swept(-50, 200).count());
    return hasher.value();
}

std::uint64_t bounces() {
    Random random(4);
    const Bitmask level = random.terrain(500, 300), ball = Bitmask::circle(9);
    Hasher hasher;
    for (int shot = 0; shot < 30; ++shot) {
        Vec2i position = random.inside({0, 0, 500, 180});
        Motion velocity = random.within(12);
        for (int frame = 0; frame < 60; ++frame) {
            velocity += Motion{0, 0.6};
            const std::optional<Hit> hit = sweep(ball.at(position), velocity.whole(), level);
            position = hit ? hit->position + separate(ball.at(hit->position), level, 40).value_or(Vec2i{})
                           : position + velocity.whole();
            if (!hit) continue;
            velocity = reflect_exact(velocity, hit->exact_normal, 70);
            add(hasher, hit->normal);
            hasher.add(packed(position), packed(hit->pixel), detail::bit_cast<std::uint32_t>(hit->fraction),
                       packed(CrossMask().contact(position, level).push.value_or(Vec2i{})));
        }
        hasher.add(packed(raycast({250, 0}, position, level).value_or(Hit{}).pixel));
    }
    return hasher.value();
}

std::uint64_t action() {
    Random random(5);
    World world{Terrain(random.terrain(400, 300))};
    const RotationSet masks(Bitmask::box(120, 6).centered(), 45);
    const BodyId paddle = world.add({.shape = masks[0], .position = {200, 130}, .kind = BodyKind::solid});
    std::vector<BodyId> ids(24);
    for (int i = 0; BodyId & id : ids) {
        id = world.add({.shape = Bitmask::ellipse(6 + i % 9, 10),
                        .position = random.inside({100, 0, 200, 100}),
                        .mover = {.corner_correction = 4, .constant_speed = true, .up = {0, i % 7 == 0 ? 1 : -1}},
                        .pushable = i % 3 == 0});
        ++i;
    }
    const BodyId ball = world.add({Bitmask::circle(9), {20, 20}});
    Motion velocity{5, 0};
    Hasher hasher;
    for (int frame = 0; frame < 100; ++frame) {
        add(hasher, world.turn(paddle, masks, static_cast<float>(frame) * 2.5F, static_cast<float>(frame + 1) * 2.5F));
        for (const BodyId id : ids) add(hasher, world.move(id, {id.index % 2 == 0 ? 1.3F : -0.8F, 3.0F}));
        velocity = world.bounce(ball, velocity, {0, 0.3}).velocity;
        hasher.add(world.hash());
    }
    return hasher.value();
}

std::uint64_t navigation() {
    Random random(6);
    const Bitmask level = random.terrain(400, 300);
    const ClearanceMap map(Bitmask::circle(7), level);
    const FlowField field(map, Vec2i{-7, 100});
    PathFinder finder;
    std::vector<CrowdMember> members;
    Hasher hasher;
    for (int i = 0; i < 40; ++i) {
        const Vec2i from = random.inside(map.area()), to = random.inside(map.area());
        for (const Vec2i corner :
             straightened(map, finder.find(map, from, to, {.or_nearest = true}).path.value_or(Path{})))
            hasher.add(packed(corner));
        hasher.add(packed(field.step(from).value_or(Vec2i{9, 9})), visible_from(from, 90, level).mask.count());
        members.push_back({from, 20 + i});
    }
    SoftPush soft;
    for (const Motion push : soft.between(members)) hasher.add(push.raw_x(), push.raw_y());
    return hasher.value();
}

std::uint64_t crowd() {
    Random random(7);
    World world(Terrain(random.terrain(300, 200)));
    const BodyId gate = world.add({.shape = Bitmask::box(6, 200), .position = {150, 0}, .kind = BodyKind::solid});
    TerrainClearance room(Bitmask::circle(6).centered());
    Crowd crowd;
    std::vector<UnitId> units(60);
    for (UnitId& unit : units) unit = crowd.add({random.inside({0, 0, 300, 100}), random.between(2, 5), 1.3});
    Hasher hasher;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame % 100 == 0) {
            const std::array goals{random.inside({0, 0, 300, 200}), random.inside({0, 0, 300, 200})};
            for (const UnitId unit : units) crowd.send(unit, goals[unit.index < 8 ? 0 : 1]);
        }
        if (frame % 70 == 69) world.set_position(gate, {150, 90 - world.position(gate).y});
        crowd.step(room.update(world));
        for (const UnitId unit : units) hasher.add(packed(crowd.position(unit)), static_cast<int>(crowd.state(unit)));
    }
    hasher.add(visible_from({90, 60}, 120, world.terrain().solid(), Cone{33.3F, 100.5F}, Walls::seen).mask.count());
    return hasher.value();
}

struct Scene {
    const char* name;
    std::uint64_t (*run)();
    std::uint64_t recorded;
};

// At a release, and only then, copy PIXHIT_VERSION and the recorded hashes to here.
constexpr int released_version = 100;
constexpr std::pair<std::string_view, std::uint64_t> released_hashes[] = {
    {"walkers", 0xC8F2D47D53C396C6}, {"platforms", 0x00B877E6F0EDAD92},  {"explosions", 0x57F3A8C89539E437},
    {"action", 0xD30B70A9D1FA798D},  {"navigation", 0x8F3736FE712B6760}, {"rotation", 0x3A9652FB78A3343E},
    {"bounces", 0xDBB42E4A8BB1443F}};

// Lockstep peers compare versions, so two builds whose results differ must not share one.
bool version_tells_results_apart(std::span<const Scene> scenes) {
    if (PIXHIT_VERSION > released_version) return true;
    for (const Scene& scene : scenes) {
        for (const auto& [name, hash] : released_hashes) {
            if (name != scene.name || hash == scene.recorded) continue;
            std::printf("%s has another hash than in release %d; raise PIXHIT_VERSION and add to CHANGELOG.md\n",
                        scene.name, released_version);
            return false;
        }
    }
    return true;
}

} // namespace

int main() {
    const std::array scenes{Scene{"walkers", [] { return walk(0); }, 0x2A0C963F0AE67BE3},
                            Scene{"platforms", [] { return walk(8); }, 0xBCC4B3A3FE20129C},
                            Scene{"explosions", explosions, 0x65C0182759BF29D9},
                            Scene{"action", action, 0x6169E1DA77D181C2},
                            Scene{"navigation", navigation, 0x2910CC89D3E64747},
                            Scene{"crowd", crowd, 0x1820A32B9EA72DB3},
                            Scene{"rotation", rotation, 0x3A9652FB78A3343E},
                            Scene{"melee", melee, 0x86F9A99D4A3225AC},
                            Scene{"bounces", bounces, 0xDBB42E4A8BB1443F}};
    if (!version_tells_results_apart(scenes)) return 1;
    int failures = 0;
    for (const char* kernel : {"scalar", "sse2", "avx2", "neon", "wasm"}) {
        if (!set_kernel(kernel)) continue;
        for (const Scene& scene : scenes) {
            const std::uint64_t hash = scene.run();
            if (hash == scene.recorded) continue;
            std::printf("%s on %s: the hash is 0x%08X%08X\n", scene.name, kernel, static_cast<unsigned>(hash >> 32),
                        static_cast<unsigned>(hash));
            ++failures;
        }
        std::printf("%s ", kernel);
    }
    std::puts(failures == 0 ? "gave the recorded hashes" : "did not all give the recorded hashes");
    return failures == 0 ? 0 : 1;
}
