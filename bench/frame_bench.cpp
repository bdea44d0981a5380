// All the collision work in one frame of four kinds of game. No peer does these jobs, so the rows give times alone.

#include "harness.hpp"
#include "scenes.hpp"

#include <memory>

namespace bench {
namespace {

constexpr int frames_in_a_batch = 120;

// A Game is made from a level, and plays one frame. Each batch starts it afresh from a copy.
template <class Game>
std::vector<Case> frames_of() {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < terrains().size(); i += 2) {
        cases.push_back({terrains()[i].name,
                         frames_in_a_batch,
                         [start = Game(terrains()[i].mask)] {
                             Game game = start;
                             std::uint64_t checksum = 0;
                             for (int frame = 0; frame < frames_in_a_batch; ++frame)
                                 checksum = fold(checksum, game.play(frame));
                             return checksum;
                         },
                         {}});
    }
    return cases;
}

struct Peopled {
    World world;
    Random random{1};
    std::vector<Art> shapes = up_to(48, sprites());

    explicit Peopled(const Bitmask& level) : world(Terrain(level)) {}

    Vec2i free_spot(const Bitmask& shape) {
        for (;;) {
            if (const Vec2i p = random.inside(world.terrain().bounds()); !world.overlaps(shape.at(p))) return p;
        }
    }
    std::vector<BodyId> add(std::size_t count, BodyDef def) {
        std::vector<BodyId> ids(count);
        const bool has_shape = def.shape.any();
        for (BodyId& id : ids) {
            if (!has_shape) def.shape = random.pick(shapes).mask;
            def.position = free_spot(def.shape);
            id = world.add(def);
            if (def.kind == BodyKind::actor && !has_shape) world.move(id, {0, 400});
        }
        return ids;
    }
    void walk(const std::vector<BodyId>& ids, int frame) {
        for (const BodyId id : ids)
            world.move(id, {(frame / 40 + static_cast<int>(id.index)) % 2 == 0 ? 1.5 : -1.5, 3});
    }
};

struct PlatformerFrame : Peopled {
    using Peopled::Peopled;
    std::vector<BodyId> lifts = add(20, {.shape = Bitmask::box(64, 8), .kind = BodyKind::solid}),
                        walkers = add(100, {.mover = {.corner_correction = 4}}),
                        pickups = add(200, {.kind = BodyKind::sensor});

    std::int64_t play(int frame) {
        for (const BodyId lift : lifts) world.move(lift, {frame < 60 ? 1 : -1, 0});
        walk(walkers, frame);
        return std::ssize(world.overlapping_pairs());
    }
};

struct ArtilleryFrame : Peopled {
    using Peopled::Peopled;
    std::vector<BodyId> worms = add(16, {}), grenades = add(100, {Bitmask::circle(9)});
    std::vector<Motion> velocities{grenades.size(), Motion{3, -4}};
    Bitmask blast = Bitmask::circle(64).centered();
    Snapshot snapshot;

    std::int64_t play(int frame) {
        walk(worms, frame);
        for (std::size_t i = 0; i < grenades.size(); ++i)
            velocities[i] = world.bounce(grenades[i], velocities[i], {0, 0.25}).velocity;
        if (frame % 10 == 0) world.terrain().cut(blast.at(world.position(random.pick(grenades))));
        world.snapshot(snapshot);
        return static_cast<std::int64_t>(world.hash() % 1000);
    }
};

struct BulletFrame : Peopled {
    explicit BulletFrame(const Bitmask& /*level*/) : Peopled(Bitmask(1280, 720)) {}
    std::vector<BodyId> ships = add(50, {.kind = BodyKind::sensor}),
                        bullets = add(10'000, {.shape = Bitmask::ellipse(6, 3),
                                               .kind = BodyKind::sensor,
                                               .reports = layers::none,
                                               .swept = true});

    std::int64_t play(int /*frame*/) {
        for (const BodyId id : bullets)
            world.set_position(id, world.position(id) +
                                       Vec2i{static_cast<int>(id.index % 7) - 3, static_cast<int>(id.index % 5) - 2});
        return std::ssize(world.overlapping_pairs());
    }
};

struct RtsFrame : Peopled {
    explicit RtsFrame(const Bitmask& level) : Peopled(level.resized(2048, 1024)) {
        for (UnitId& unit : units) unit = crowd.add({free_spot(shape), 4});
    }
    Bitmask shape = Bitmask::circle(8).centered(), seen{2048, 1024};
    std::vector<UnitId> units{2000};
    TerrainClearance room{shape};
    Crowd crowd;

    std::int64_t play(int frame) {
        if (frame % 60 == 0) {
            const Vec2i goal = free_spot(shape);
            for (const UnitId unit : units) crowd.send(unit, goal);
        }
        crowd.step(room.update(world));
        seen.clear();
        for (std::size_t i = 0; i < units.size(); i += 100) {
            const Patch view = visible_from(crowd.position(units[i]), 160, world.terrain().solid());
            seen.draw(view.mask.at(view.position));
        }
        return as_answer(crowd.position(units[0]));
    }
};

} // namespace

void add_frame_rows() {
    rows().push_back({"frame-platformer", "A platformer's frame: 100 walkers, 20 lifts, 200 pickups", "",
                      frames_of<PlatformerFrame>});
    rows().push_back({"frame-artillery",
                      "An artillery frame: 16 worms, 100 grenades, 6 blasts a second, a snapshot and a hash", "",
                      frames_of<ArtilleryFrame>});
    rows().push_back(
        {"frame-bullets", "A bullet hell's frame: 10,000 swept bullets, 50 ships", "", frames_of<BulletFrame>});
    rows().push_back(
        {"frame-rts", "An RTS frame: 2,000 units, 20 fields of view, an order a second", "", frames_of<RtsFrame>});
}

} // namespace bench
