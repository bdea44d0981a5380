// The mover's promise as a property. The soak is run by name: world_tests "[soak]".

#include "support/art.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace {

constexpr Filter blocking(BodyId self) { return {layers::terrain | layers::solid, self, {}, false}; }

constexpr std::array<Vec2i, 4> axes{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

struct Tally {
    std::int64_t moves = 0, embedded = 0, crossed = 0, crushed = 0, blocked = 0;
};

// Each level is cut into rooms by one-pixel walls that nothing can carve, so a body that changes room has tunnelled.
// The walls are diagonal, which is the hardest kind.
constexpr int room_size = 256;
std::pair<int, int> room_of(Vec2i p) { return {(p.x + p.y) >> 8, (p.x - p.y) >> 8}; }

void soak(const Bitmask& level, const std::vector<Bitmask>& shapes, std::uint32_t seed, std::int64_t moves,
          Tally& tally) {
    Random random(seed);
    World world{Terrain(level)};
    const int span = level.width() + level.height();
    const MaterialId rock = world.terrain().add_material(materials::rock),
                     planks = world.terrain().add_material(materials::platform);
    for (int i = -span / room_size * room_size; i < span; i += room_size) {
        world.terrain().paint(Bitmask::line({i, 0}, {i + level.height(), level.height()}), rock);
        world.terrain().paint(Bitmask::line({i, 0}, {i - level.height(), level.height()}), rock);
    }
    for (const Rect side :
         {Rect{0, 0, span, 1}, {0, 0, 1, span}, {0, level.height() - 1, span, 1}, {level.width() - 1, 0, 1, span}})
        add_ground(world, side, rock);
    const Rect inner{40, 40, level.width() - 80, level.height() - 80};

    struct Actor {
        BodyId id;
        Vec2i probe; // one of its pixels, from its position
        std::pair<int, int> room;
    };
    std::vector<Actor> actors(40);
    const auto respawn = [&](Actor& actor, Vec2i close_to) {
        world.remove(actor.id);
        const Bitmask& shape = random.pick(shapes);
        Vec2i position = close_to;
        while (!inner.contains(position) || world.overlaps(shape.at(position))) position = random.inside(inner);
        const MoverSettings settings{static_cast<MoveMode>(std::max(random.between(-3, 2), 0)),
                                     random.between(0, 9),
                                     random.between(0, 9),
                                     random.between(20, 75),
                                     32,
                                     random.between(0, 1) * 6,
                                     random.one_in(3),
                                     random.one_in(4) ? random.pick(axes) : axes[0]};
        const bool crate = random.one_in(8);
        actor.id = world.add({.shape = shape,
                              .position = position,
                              .layer = crate ? layers::solid : layers::actor,
                              .mover = settings,
                              .pushable = crate && random.one_in(2)});
        actor.probe = model::pixels(shape)[0];
        actor.room = room_of(position + actor.probe);
    };
    const auto check = [&](const Actor& actor) {
        tally.embedded += world.overlaps(world.placed(actor.id), blocking(actor.id)) ? 1 : 0;
        tally.crossed += room_of(world.position(actor.id) + actor.probe) != actor.room ? 1 : 0;
    };
    const auto replace_crushed = [&](const auto& result) {
        ++tally.moves;
        tally.crushed += std::ssize(result.crushed);
        for (const Crush& crush : result.crushed) world.remove(crush.body);
        for (Actor& actor : actors) {
            if (!world.contains(actor.id)) respawn(actor, {});
        }
    };
    const auto move = [&](BodyId id, Motion motion) {
        if (random.one_in(10)) return replace_crushed(world.bounce(id, motion, {0, 0.3}));
        const MoveResult result = world.move(id, motion, {.drop_through = random.one_in(30)});
        tally.blocked += result.remaining != Motion{} ? 1 : 0;
        replace_crushed(result);
    };
    const RotationSet paddle(Bitmask::box(70, 3).centered(), 30);
    for (Actor& actor : actors) respawn(actor, {});

    BodyId solid;
    for (const std::int64_t end = tally.moves + moves; tally.moves < end;) {
        for (const Actor& actor : actors) {
            const Vec2i raw = random.within(65536 * (random.one_in(200) ? 2000 : random.one_in(10) ? 40 : 4));
            move(actor.id, Motion::from_raw(raw.x, raw.y + 65536));
            check(actor);
        }
        const Vec2i target = world.position(random.pick(actors).id);
        const Bitmask& block = random.pick(shapes);
        const Vec2i start = target + random.within(70);
        if (!world.overlaps(block.at(start), {layers::actor | layers::solid})) {
            world.remove(solid);
            solid =
                world.add({.shape = block, .position = start, .kind = BodyKind::solid, .one_way = random.one_in(4)});
            move(solid, target - start + random.within(9));
            if (random.one_in(3) && world.contains(solid)) replace_crushed(world.morph(solid, paddle[0]));
            if (world.contains(solid) && world.shape(solid) == paddle[0])
                replace_crushed(world.turn(solid, paddle, 0, static_cast<float>(random.between(-90, 90))));
            for (const Actor& actor : actors) check(actor);
        }
        if (random.one_in(4))
            world.terrain().carve(Bitmask::circle(random.between(10, 60)).at(target + random.within(40)));
        if (random.one_in(20)) world.terrain().fill(Bitmask::box(60, 3).at(target + random.within(60)), planks);
        if (random.one_in(5)) respawn(random.pick(actors), target + random.within(40));
    }
}

void check_promise(std::int64_t moves, bool on_art) {
    std::vector<Bitmask> shapes{Bitmask::box(1, 1),  Bitmask::box(8, 16),
                                Bitmask::box(33, 5), Bitmask::circle(7),
                                Bitmask::circle(30), Bitmask::from_ascii({"#####", "#....", "#####"})};
    for (const Art& sprite : up_to(48, art_sprites())) {
        if (components(sprite.mask).size() == 1) shapes.push_back(sprite.mask); // so all its pixels are in one room
    }
    std::vector<Bitmask> levels{Random(90).terrain(700, 500)};
    for (const Art& art : on_art ? art_terrains() : std::vector<Art>{}) levels.push_back(art.mask);
    Tally tally;
    const std::int64_t per_run = std::min<std::int64_t>(moves / std::ssize(levels), 100'000);
    for (std::uint32_t run = 0; tally.moves < moves; ++run)
        soak(levels[run % levels.size()], shapes, run, per_run, tally);
    CHECK(tally.embedded == 0);
    CHECK(tally.crossed == 0);
    CHECK(tally.crushed > moves / 2000);
    CHECK(tally.blocked > moves / 10);
}

} // namespace

TEST_CASE("no actor is ever embedded or across a wall, unless named as crushed") { check_promise(30'000, false); }
TEST_CASE("the promise holds for 10 million moves on real terrain", "[.soak]") { check_promise(10'000'000, true); }
TEST_CASE("the promise holds for 100 million moves", "[.long-soak]") { check_promise(100'000'000, true); }

TEST_CASE("mirrored scenes give mirrored moves, and a dry run gives the same answer") {
    Random random(91);
    const Bitmask level = random.terrain(400, 300);
    World world{Terrain(level)}, mirror{Terrain(level.scaled(-1, 1), {-400, 0})};
    const auto mirrored = [](Vec2i v) { return Vec2i{-v.x, v.y}; };
    std::vector<BodyId> ids;
    while (ids.size() < 25) {
        BodyDef def{.shape = random.mask(24),
                    .position = random.inside({0, 0, 400, 200}),
                    .kind = ids.size() < 3 ? BodyKind::solid : BodyKind::actor,
                    .one_way = ids.empty(),
                    .mover = {.mode = static_cast<MoveMode>(ids.size() % 5 % 3),
                              .corner_correction = ids.size() % 2 == 0 ? 4 : 0,
                              .constant_speed = ids.size() % 3 == 0},
                    .pushable = ids.size() > 20};
        ids.push_back(world.add(def));
        def.shape = def.shape.scaled(-1, 1);
        def.position = mirrored(def.position);
        mirror.add(def);
    }
    for (int step = 0; step < 8000; ++step) {
        const BodyId id = random.pick(ids);
        const Vec2i raw = random.within(400'000) + Vec2i{0, world.position(id).y < 200 ? 150'000 : -150'000};
        const MoveResult tried = world.test_move(id, Motion::from_raw(raw.x, raw.y));
        const MoveResult a = world.move(id, Motion::from_raw(raw.x, raw.y)),
                         b = mirror.move(id, Motion::from_raw(-raw.x, raw.y));
        const auto flags = [](const MoveResult& r) {
            return std::tuple(r.on_floor, r.on_ceiling, r.on_wall, r.on_steep, r.stuck, r.crushed.size());
        };
        REQUIRE((a == tried && mirrored(a.position) == b.position && flags(a) == flags(b) &&
                 a.wall_side == -b.wall_side && mirrored(a.floor_normal.exact) == b.floor_normal.exact &&
                 mirrored(a.wall_normal.exact) == b.wall_normal.exact));
        if (step % 5 != 0) continue;
        REQUIRE(mirrored(world.bounce(id, Motion::from_raw(raw.x, raw.y), {0, 0.3}).position) ==
                mirror.bounce(id, Motion::from_raw(-raw.x, raw.y), {0, 0.3}).position);
    }
}
