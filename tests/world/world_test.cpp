#include "support/catch.hpp"
#include "support/response_model.hpp"
#include "support/scenes.hpp"

#include <map>
#include <unordered_set>

namespace {

// Every answer comes from going through every body.
struct ListWorld {
    struct Entry {
        BodyDef def;
        Vec2i swept_from;
    };
    std::map<BodyId, Entry> bodies;

    std::vector<BodyPair> pairs() {
        std::vector<BodyPair> all;
        for (const auto& [a, first] : bodies) {
            for (const auto& [b, second] : bodies) {
                const BodyDef &p = first.def, &q = second.def;
                if (a >= b || ((*p.layer & q.reports) | (*q.layer & p.reports)) == 0) continue;
                const Vec2i relative = (p.position - first.swept_from) - (q.position - second.swept_from);
                if (p.swept || q.swept
                        ? sweep(p.shape.at(first.swept_from), relative, q.shape.at(second.swept_from)).has_value()
                        : overlaps(p.shape.at(p.position), q.shape.at(q.position))) {
                    all.push_back({a, b});
                }
            }
        }
        for (auto& [id, entry] : bodies) entry.swept_from = entry.def.position;
        return all;
    }

    std::vector<Target> under(const Terrain& terrain, Placed shape, const Filter& filter) const {
        std::vector<Target> all;
        for (const auto& [id, entry] : bodies) {
            const BodyDef& def = entry.def;
            if ((*def.layer & *filter.layers) != 0 && id != filter.ignore && (filter.one_way || !def.one_way) &&
                overlaps(shape, def.shape.at(def.position)))
                all.push_back({id});
        }
        for (int id = 0; id < terrain.material_count(); ++id) {
            if ((terrain.material(id).layer & *filter.layers) == 0 || (terrain.material(id).one_way && !filter.one_way))
                continue;
            if (std::ranges::any_of(model::pixels(shape), [&](Vec2i p) { return terrain.material_at(p) == id; }))
                all.push_back({{}, static_cast<MaterialId>(id)});
        }
        return all;
    }

    // All that passes the filter, in one mask whose pivot is the world's origin.
    Bitmask flattened(const Terrain& terrain, const Filter& filter) const {
        Bitmask all = model::mask_where(400, 400, [&](Vec2i p) {
            const auto id = terrain.material_at(p - Vec2i{100, 100});
            return id && (terrain.material(*id).layer & *filter.layers) != 0 &&
                   (filter.one_way || !terrain.material(*id).one_way);
        });
        for (const auto& [id, entry] : bodies) {
            const BodyDef& def = entry.def;
            if ((*def.layer & *filter.layers) != 0 && id != filter.ignore && (filter.one_way || !def.one_way))
                all.draw(def.shape.at(def.position + Vec2i{100, 100}));
        }
        return all.with_pivot({100, 100});
    }
};

void check_queries(const World& world, const ListWorld& list, Random& random, bool casts_too) {
    const Filter filter{static_cast<Layers>(random.between(0, 31)),
                        list.bodies.empty() ? BodyId{} : list.bodies.begin()->first,
                        {},
                        random.one_in(2)};
    const Bitmask shape = random.pivoted_mask(20), dot = Bitmask::box(1, 1);
    const Vec2i at = random.inside({0, 0, 200, 200}), motion = random.within(60);
    const Terrain& terrain = world.terrain();
    const std::vector<Target> under = list.under(terrain, shape.at(at), filter);
    REQUIRE(world.query_mask(shape.at(at), filter) == under);
    REQUIRE(world.overlaps(shape.at(at), filter) == !under.empty());
    REQUIRE(world.query_rect({at.x, at.y, 17, 9}, filter) == list.under(terrain, Bitmask::box(17, 9).at(at), filter));
    REQUIRE(world.query_point(at, filter) == list.under(terrain, dot.at(at), filter));
    if (!casts_too) return;
    const Bitmask all = list.flattened(terrain, filter);
    const auto hit = world.sweep(shape.at(at), motion, filter);
    REQUIRE(std::optional<Hit>(hit) == sweep(shape.at(at), motion, all));
    REQUIRE(std::optional<Hit>(world.raycast(at, at + motion, filter)) == raycast(at, at + motion, all));
    if (hit) REQUIRE(hit->target == list.under(terrain, dot.at(hit->pixel), filter).at(0));
    const Separation out = world.separate(shape.at(at), filter);
    REQUIRE(out.push == separate(shape.at(at), all));
    REQUIRE(out.inside.has_value() == !under.empty());
}

} // namespace

TEST_CASE("the world equals a list of bodies through random changes") {
    const int spread = GENERATE(0, 1'000'000, 500'000'000);
    Random random(82);
    World world(busy_world(3, 40).terrain());
    ListWorld list;
    std::vector<BodyId> ids;
    std::vector<BodyPair> earlier;
    // With no spread there are few kinds of body; with it, more than there are report groups.
    const auto bits = [&] {
        return static_cast<Layers>(spread == 0 ? random.between(0, 3) * 2 : 1 << random.between(0, 9));
    };
    const auto place = [&] {
        const Vec2i far_off = random.one_in(10) ? random.within(spread) : Vec2i{};
        return random.inside({-50, -50, 300, 300}) + far_off;
    };
    const auto any_shape = [&] { return random.pivoted_mask(random.one_in(40) ? 300 : 24); };
    for (int step = 0; step < 1500; ++step) {
        if (step < 150 || random.one_in(8)) {
            const BodyDef def{.shape = any_shape(),
                              .position = place(),
                              .layer = bits(),
                              .reports = bits(),
                              .one_way = random.one_in(5),
                              .swept = step > 700 && random.one_in(4)};
            ids.push_back(world.add(def));
            REQUIRE(list.bodies.emplace(ids.back(), ListWorld::Entry{def, def.position}).second);
        } else if (const BodyId id = random.pick(ids); !list.bodies.contains(id) || random.one_in(8)) {
            REQUIRE(world.remove(id) == (list.bodies.erase(id) == 1));
        } else {
            BodyDef& def = list.bodies[id].def;
            switch (random.between(0, 5)) {
            case 0: world.set_shape(id, def.shape = any_shape(), Fit::force); break;
            case 1: world.set_layer(id, *(def.layer = bits())); break;
            case 2: world.set_reports(id, def.reports = bits()); break;
            case 3: world.terrain().carve(Bitmask::circle(15).at(place())); break;
            default:
                world.set_position(id, def.position = random.one_in(3) ? place() : def.position + random.within(40));
                if (!def.swept) list.bodies[id].swept_from = def.position;
            }
        }
        if (step % 3 == 0) check_queries(world, list, random, step % 60 == 0);
        if (step % 50 != 0) continue;
        const std::vector<BodyPair> pairs = list.pairs();
        std::vector<BodyPair> began, ended;
        std::ranges::set_difference(pairs, earlier, std::back_inserter(began));
        std::ranges::set_difference(earlier, pairs, std::back_inserter(ended));
        const auto found = world.overlapping_pairs();
        REQUIRE(std::vector(found.begin(), found.end()) == pairs);
        REQUIRE(std::ranges::equal(world.begin_events(), began));
        REQUIRE(std::ranges::equal(world.end_events(), ended));
        REQUIRE(world.bodies().size() == list.bodies.size());
        earlier = pairs;
    }
    CHECK(earlier.size() > 10);
}

TEST_CASE("a crowd on one spot is listed whole and in order") {
    World world;
    const Bitmask dot = Bitmask::box(2, 2);
    for (int i = 0; i < 1500; ++i) world.add({.shape = dot, .reports = i < 100 ? layers::all : layers::none});
    const std::vector<Target> found = world.query_point({1, 1});
    CHECK(std::ranges::equal(found, world.bodies(), {}, &Target::body));
    const auto pairs = world.overlapping_pairs();
    CHECK(pairs.size() == 100 * 99 / 2 + 100 * 1400);
    CHECK(std::ranges::is_sorted(pairs));
}

TEST_CASE("a bullet that touches two ships can be removed inside the pairs loop") {
    World world;
    const BodyId bullet = world.add({Bitmask::box(4, 4), {8, 0}});
    world.add({Bitmask::box(10, 10), {0, 0}});
    world.add({Bitmask::box(10, 10), {10, 0}});
    std::vector<bool> removed;
    for (const BodyPair pair : world.overlapping_pairs()) {
        removed.push_back(world.remove(pair.a));
        for (int i = 0; i < 100; ++i)
            world.add({Bitmask::box(1, 1), {100 + 2 * i, 50 * static_cast<int>(removed.size())}});
    }
    CHECK(removed == std::vector{true, false});
    CHECK(world.overlapping_pairs().empty());
    REQUIRE(world.end_events().size() == 2);
    CHECK(world.end_events()[0].a == bullet);
}

TEST_CASE("a swept bullet is reported however fast it crosses a sprite") {
    for (const int speed : {64, 1000, 1 << 28}) {
        for (int start = -60; start < -4; start += 5) {
            World world;
            world.add({Bitmask::circle(42)});
            const BodyId bullet = world.add({.shape = Bitmask::box(4, 4), .position = {start, 20}, .swept = true});
            world.set_position(bullet, {start + speed, 20});
            CHECK(world.overlapping_pairs().size() == 1);
            world.set_position(bullet, {start, 20});
            world.reset_sweep(bullet);
            CHECK(world.overlapping_pairs().empty());
        }
    }
}

TEST_CASE("set_position leaves a way only for a swept body, and move leaves one for any") {
    const bool swept = GENERATE(false, true);
    const int far_side = GENERATE(20, 1000);
    World world;
    world.add({.shape = Bitmask::box(2, 2), .position = {10, 0}, .kind = BodyKind::sensor, .swept = true});
    const BodyId ship = world.add({.shape = Bitmask::box(4, 4), .swept = swept});
    const auto check_meets = [&](bool meets) { CHECK(world.overlapping_pairs().size() == (meets ? 1U : 0U)); };
    SECTION("a teleport past the bullet") {
        world.set_position(ship, {far_side, 0});
        check_meets(swept);
    }
    SECTION("a teleport onto it") {
        world.set_position(ship, {9, 0});
        check_meets(true);
    }
    SECTION("a move past it") {
        world.move(ship, {far_side, 0});
        check_meets(true);
    }
    SECTION("a move, and then a teleport past it") {
        world.move(ship, {2, 0});
        world.set_position(ship, {far_side, 0});
        check_meets(swept);
    }
    SECTION("a teleport past it, and then a move back past it") {
        world.set_position(ship, {far_side, 0});
        world.move(ship, {-far_side, 0});
        check_meets(!swept); // a swept way is one straight line, and this one ends where it began
    }
}

TEST_CASE("rays pass sensors and water unless asked, and name what they hit") {
    World world = flat_world();
    const MaterialId water = world.terrain().add_material(materials::water);
    add_ground(world, {0, 80, 400, 20}, water);
    const std::array sensors{world.add({Bitmask::box(9, 9), {0, 20}, BodyKind::sensor})};
    CHECK(world.raycast({5, 0}, {5, 150})->target == Target{{}, MaterialId{0}});
    CHECK(world.raycast({5, 0}, {5, 150}, {layers::all})->target == Target{sensors[0]});
    CHECK(world.raycast({5, INT_MIN}, {5, INT_MAX}, {.layers = layers::all, .also_ignore = sensors})->target ==
          Target{{}, water});
    CHECK(world.first_at({5, 90}) == Target{{}, water});
    CHECK_FALSE(world.first_at({5, 50}));
}

TEST_CASE("misuse of the world is named and changes nothing") {
    World world = flat_world();
    const BodyId stale = add_actor(world, {50, 100});
    world.remove(stale);
    const BodyId id = add_actor(world, {50, 100});
    const std::uint64_t before = world.hash();
    CHECK(std::unordered_set{id, stale, BodyId{}}.size() == 3);
    CHECK_THROWS_WITH(world.set_position(stale, {}), mentions("World::set_position: body 0 of generation 1 is stale"));
    CHECK_THROWS_WITH(world.position({}), mentions("is null"));
    CHECK_THROWS_WITH(world.set_position(id, {limits::world + 1, 0}), mentions("outside the world"));
    CHECK_THROWS_WITH(world.add({.position = {0, INT_MIN}}), mentions("outside the world"));
    CHECK_THROWS_WITH(world.add({.mover = {.step_height = 65}}), mentions("step_height 65"));
    CHECK_THROWS_WITH(world.set_shape(id, Bitmask().with_pivot({INT_MAX, 0})), mentions("pivot"));
    CHECK_THROWS_WITH(world.move(id, {32767.5, 0}), mentions("past the limit of 32767"));
    CHECK_THROWS_WITH(world.move(id, {0, std::nan("")}), mentions("NaN"));
    CHECK_THROWS_WITH(world.separate(world.placed(id), {}, 2000), mentions("max_distance"));
    CHECK(world.hash() == before);
}

TEST_CASE("rays and sweeps pass through a sensor on any layer, unless its layer is named") {
    World world = flat_world();
    const BodyId trigger = world.add({Bitmask::box(20, 4), {0, 50}, BodyKind::sensor, layers::user});
    const Bitmask dot = Bitmask::box(1, 1);
    CHECK(world.raycast({5, 0}, {5, 150})->pixel == Vec2i{5, 100});
    CHECK(world.raycast_all({5, 0}, {5, 150}).size() == 1);
    CHECK(world.sweep(dot.at({5, 0}), {0, 150})->position == Vec2i{5, 99});
    CHECK(world.separate(dot.at({5, 50})).push == Vec2i{});
    CHECK(world.raycast({5, 0}, {5, 150}, {layers::user})->target.body == trigger);
    CHECK(world.first_at({5, 50})->body == trigger);
}

TEST_CASE("pairs() only reads") {
    World world;
    const BodyPair pair{add_actor(world, {}), add_actor(world, {})};
    CHECK(world.pairs().empty());
    world.overlapping_pairs();
    const std::uint64_t before = world.hash();
    CHECK(std::ranges::equal(world.pairs(), std::array{pair}));
    CHECK(world.begin_events().size() == 1);
    CHECK(world.hash() == before);
}

TEST_CASE("a move ignores one body, or a list of them") {
    World world;
    const BodyId hero = add_actor(world, {}), first = add_solid(world, {10, -20, 2, 20}),
                 second = add_solid(world, {30, -20, 2, 20});
    const std::vector both{first, second};
    const MoveOptions kept{.ignore = BodyId{first}};
    CHECK(world.test_move(hero, {50, 0}, kept).position.x == 26);
    CHECK(world.test_move(hero, {50, 0}, {.ignore = both}).position.x == 50);
    CHECK(world.test_move(hero, {50, 0}, {.ignore = std::span(both).first(1)}).position.x == 26);
    CHECK(world.test_move(hero, {50, 0}, {.ignore = {both.data(), 2}}).position.x == 50);
    CHECK(world.test_move(hero, {50, 0}, {.ignore = BodyId{}}).position.x == 6);
}

TEST_CASE("a look ahead with probe_next equals the real jump") {
    Random random(92);
    World world{Terrain(random.terrain(600, 300))};
    MoveContext context;
    for (int jump = 0; jump < 100; ++jump) {
        const BodyId id = add_actor(world, random.inside({50, 20, 500, 200}), {.constant_speed = jump % 2 == 0});
        Motion velocity = Motion(random.within(30)) / 7;
        MoveResult ahead = world.move(id, velocity);
        std::vector<std::pair<Motion, MoveResult>> plan;
        for (int frame = 0; frame < 40; ++frame) {
            velocity.set_y(ahead.on_floor ? -5.3 : velocity.y() + 0.4);
            plan.emplace_back(velocity, ahead = world.probe_next(context, id, ahead, velocity));
        }
        for (const auto& [motion, foreseen] : plan) REQUIRE(world.move(id, motion) == foreseen);
        world.remove(id);
    }
}
