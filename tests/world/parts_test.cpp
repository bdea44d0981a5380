// Parts, switching bodies off, and facing the other way.

#include "support/catch.hpp"
#include "support/replicas.hpp"
#include "support/scenes.hpp"

#include <map>

namespace parts {

BodyId add_sensor(World& world, const Bitmask& shape, Vec2i position = {}) {
    return world.add({.shape = shape, .position = position, .kind = BodyKind::sensor, .layer = layers::user});
}

BodyId add_part(World& world, BodyId parent, Vec2i offset, const Bitmask& shape = Bitmask::box(4, 4)) {
    const BodyId part = add_sensor(world, shape);
    world.attach(part, parent, offset);
    return part;
}

std::vector<BodyPair> list(std::span<const BodyPair> pairs) { return {pairs.begin(), pairs.end()}; }

// All the pixels of these bodies, in the 200x200 square round `centre`.
Bitmask picture(const World& world, std::initializer_list<BodyId> ids, Vec2i centre) {
    Bitmask all(200, 200);
    for (const BodyId id : ids) all.draw(world.shape(id).at(world.position(id) - centre + Vec2i{100, 100}));
    return all;
}

Bitmask with_nose(int width) {
    Bitmask shape(width + 3, 16);
    shape.fill({0, 0, width, 16});
    shape.fill({width, 3, 3, 2});
    return shape;
}

} // namespace parts

TEST_CASE("a part follows its parent through everything, and is removed with it") {
    using namespace parts;
    World world = flat_world();
    const BodyId lift = add_solid(world, {80, 60, 40, 4}), hero = add_actor(world, {100, 60});
    const BodyId hand = add_part(world, hero, {6, -9}), sword = add_part(world, hand, {3, 1});
    const auto follows = [&](Vec2i hero_position) {
        return world.position(hero) == hero_position && world.position(hand) == hero_position + Vec2i{6, -9} &&
               world.position(sword) == hero_position + Vec2i{9, -8} && !debug::validate(world) &&
               world.first_at(world.position(sword) + Vec2i{3, 3}, {layers::user})->body == sword;
    };
    CHECK(world.parent(sword) == hand);
    CHECK(world.parent(hero) == BodyId{});
    CHECK(world.root(sword) == hero);
    CHECK(world.root(hero) == hero);
    const Snapshot start = world.snapshot();

    world.move(hero, {2.5, 1});
    CHECK(follows({102, 60}));
    CHECK(world.draw_position(sword) == world.draw_position(hero) + Vec2f{9, -8});
    world.test_move(lift, {9, -9});
    CHECK(follows({102, 60}));
    world.move(lift, {5, -3});
    CHECK(follows({107, 57}));
    world.set_position(hero, {200, 100});
    CHECK(follows({200, 100}));
    world.move(add_solid(world, {186, 80, 10, 19}), {7, 0});
    CHECK(follows({207, 100}));
    CHECK(world.set_shape(hero, standing(Bitmask::box(12, 16))));
    CHECK(follows({209, 100}));
    world = load_world(save(world)).value();
    CHECK(follows({209, 100}));
    world.restore(start);
    world.move(hero, {1, 1});
    CHECK(follows({101, 60}));

    world.detach(sword);
    world.move(hero, {1, 1});
    CHECK(world.position(sword) == Vec2i{110, 52});
    world.attach(sword, hand, {});
    world.remove(hero);
    CHECK(world.bodies() == std::vector{lift});
}

TEST_CASE("a family is never paired with itself, and to ignore a body is to ignore its parts") {
    using namespace parts;
    World world;
    const BodyId hero = add_actor(world, {}), hurtbox = add_part(world, hero, {-2, -9});
    const BodyId sword = add_part(world, hurtbox, {0, 0}, Bitmask::box(30, 2)), enemy = add_actor(world, {25, 0});
    world.set_swept(sword, GENERATE(false, true));
    CHECK(list(world.overlapping_pairs()) == std::vector<BodyPair>{{sword, enemy}});
    CHECK(world.raycast({0, -9}, {99, -9}, {layers::all, hero})->target.body == enemy);
    CHECK(world.query_point({0, -9}, {.also_ignore = {&hurtbox, 1}}) == std::vector<Target>{{hero}});
    world.detach(sword);
    CHECK(world.overlapping_pairs().size() == 3);
}

TEST_CASE("a part blocks nothing, even on a layer that blocks") {
    using namespace parts;
    World world = flat_world();
    const BodyId unit = world.add({.shape = Bitmask::box(8, 8), .position = {50, 92}, .blocked_by = layers::all});
    const BodyId owner = add_sensor(world, {}, {58, 80}), shield = add_sensor(world, Bitmask::box(4, 20), {58, 80});
    CHECK(world.move(unit, {0, 1}).on_wall);
    world.attach(shield, owner, {});
    CHECK_FALSE(world.move(unit, {0, 1}).on_wall);
    CHECK_FALSE(world.overlaps(world.shape(unit).at({55, 92}), world.filter_of(unit)));
    world.set_shape(shield, Bitmask::box(20, 20).with_pivot({16, 0}));
    world.turn(shield, RotationSet(Bitmask::box(4, 20), 8), 0, 360);
    world.move(owner, {-20, 0});
    CHECK(world.position(unit) == Vec2i{50, 92});
    CHECK(world.move(unit, {-30, 1}).position == Vec2i{20, 92});
}

TEST_CASE("misuse of parts names the way out, and changes nothing") {
    using namespace parts;
    World world;
    const BodyId hero = add_actor(world, {}), other = add_actor(world, {50, 0}), gone = add_actor(world, {});
    const BodyId wall = add_solid(world, {0, 0, 9, 9}), loose = add_sensor(world, {});
    const BodyId first = add_part(world, loose, {});
    BodyId last = first;
    for (int depth = 1; depth < limits::part_depth; ++depth) last = add_part(world, last, {});
    const BodyId spare = add_sensor(world, {});
    world.remove(gone);
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(world.attach(loose, last, {}), mentions("cycle"));
    CHECK_THROWS_WITH(world.attach(spare, spare, {}), mentions("cycle"));
    CHECK_THROWS_WITH(world.attach(spare, spare, {}), mentions("its own parent"));
    CHECK_THROWS_WITH(world.attach(spare, gone, {}), mentions("stale"));
    CHECK_THROWS_WITH(world.attach(other, hero, {}), mentions("BodyKind::sensor"));
    CHECK_THROWS_WITH(world.attach(wall, hero, {}), mentions("blocks nothing"));
    CHECK_THROWS_WITH(world.attach(spare, last, {}), mentions("limit of 8"));
    CHECK_THROWS_WITH(world.attach(loose, hero, {}), mentions("limit of 8"));
    CHECK_THROWS_WITH(world.attach(spare, hero, {0, 40000}), mentions("offset"));
    CHECK_THROWS_WITH(world.set_blocked_by(last, layers::terrain), mentions("layers::none"));
    CHECK_THROWS_WITH(world.set_layer(last, layers::solid), mentions("detach()"));
    CHECK_THROWS_WITH(world.move(last, {1, 0}), mentions("root()"));
    CHECK_THROWS_WITH(world.bounce(last, {1, 0}, {}), mentions("root()"));
    CHECK_THROWS_WITH(world.set_position(last, {}), mentions("attach()"));
    CHECK_THROWS_WITH(world.set_mirrored(last, true), mentions("root()"));
    CHECK(world.hash() == before);
    world.attach(first, hero, {});
    CHECK(world.root(last) == hero);
}

TEST_CASE("a disabled body keeps its settings, meets nothing, and gives the right events") {
    using namespace parts;
    World world = flat_world();
    const BodyId door = add_solid(world, {60, 60, 4, 40}), hero = add_actor(world, {56, 100});
    const BodyId box = add_part(world, hero, {0, -9}, Bitmask::box(9, 2));
    const std::vector<BodyPair> touching{{door, box}};
    CHECK(list(world.overlapping_pairs()) == touching);
    CHECK(world.move(hero, {0, 1}).on_wall);

    const BodyId switched = std::array{door, hero, box}[GENERATE(0U, 1U, 2U)];
    const Layers layer = world.layer(switched), blocked_by = world.blocked_by(switched);
    world.set_enabled(switched, false);
    CHECK_FALSE(world.enabled(switched));
    CHECK(world.enabled(box) == (switched == door));
    CHECK(world.layer(switched) == layer);
    CHECK(world.blocked_by(switched) == blocked_by);
    CHECK(std::ranges::count(world.query_rect({0, 0, 400, 99}), switched, &Target::body) == 0);
    CHECK(world.test_move(hero, {20, 0}).position.x == (switched == box ? 56 : 76));
    CHECK(world.overlapping_pairs().empty());
    CHECK(list(world.end_events()) == touching);

    world.set_reports(switched, layers::user);
    world = load_world(save(world)).value();
    world.set_enabled(switched, true);
    CHECK(world.reports(switched) == layers::user);
    CHECK(world.move(hero, {0, 1}).on_wall);
    world.overlapping_pairs();
    CHECK(list(world.begin_events()) == touching);
}

TEST_CASE("a part that was off stays off when its parent is switched on, and no switch or teleport leaves a way") {
    using namespace parts;
    World world;
    const BodyId hero = add_actor(world, {}), sword = add_part(world, hero, {10, -9});
    add_actor(world, {100, 0});
    world.set_swept(sword, true);
    world.set_position(hero, {200, 0});
    CHECK(world.overlapping_pairs().empty());
    world.set_enabled(sword, false);
    world.set_enabled(hero, false);
    world.move(hero, {-200, 0});
    world.set_enabled(hero, true);
    CHECK_FALSE(world.enabled(sword));
    world.set_enabled(sword, true);
    CHECK(world.overlapping_pairs().empty());
    world.move(hero, {200, 0});
    CHECK(world.overlapping_pairs().size() == 1);
}

TEST_CASE("facing the other way mirrors a whole family, and never drifts") {
    using namespace parts;
    const int width = GENERATE(8, 9), pivot_kind = GENERATE(0, 1, 2);
    const bool is_upright = GENERATE(true, false);
    CAPTURE(width, pivot_kind, is_upright);
    const auto laid = [&](const Bitmask& mask) { return is_upright ? mask : mask.transposed(); };
    const auto along = [&](int x, int y) { return is_upright ? Vec2i{x, y} : Vec2i{y, x}; };
    const Bitmask drawn = with_nose(width);
    const int pivot = std::array{0, drawn.width() / 2, 3}[static_cast<std::size_t>(pivot_kind)];
    const int twice_line = pivot_kind == 2 ? 0 : drawn.width() - 2 * pivot;

    World world;
    const BodyId hero = world.add({.shape = laid(drawn.with_pivot({pivot, 16})), .mover = {.up = along(0, -1)}});
    const BodyId arm = add_part(world, hero, along(7, -9), laid(with_nose(5)));
    const BodyId blade = add_part(world, arm, along(9, 2), laid(with_nose(2).centered()));
    const auto seen = [&](const World& in) { return picture(in, {hero, arm, blade}, {}); };
    const auto mirror_image = [&](const World& in) {
        const Bitmask all = picture(in, {hero, arm, blade}, along(twice_line, 0));
        return is_upright ? all.flipped_x() : all.flipped_y();
    };
    World plain = world;
    const auto both = [&](auto call) {
        call(plain);
        call(world);
        return seen(world) == mirror_image(plain);
    };
    for (int i = 0; i < 3; ++i) {
        CHECK(world.set_mirrored(hero, true));
        CHECK(world.mirrored(blade));
        CHECK(seen(world) == mirror_image(plain));
        CHECK(world.set_mirrored(hero, false));
        CHECK(world.hash() == plain.hash());
    }

    // What the game gives later is mirrored for it.
    world.set_mirrored(hero, true);
    CHECK(both([&](World& w) { w.set_shape(hero, laid(with_nose(14).with_pivot({pivot, 16}))); }));
    CHECK(both([&](World& w) { w.attach(arm, hero, along(12, -5)); }));
    CHECK(both([&](World& w) { w.morph(arm, laid(with_nose(9))); }));
    CHECK(both([&](World& w) { w.turn(blade, RotationSet(with_nose(2), 16), 0, 45); }));
    CHECK(both([&](World& w) { w.attach(blade, hero, along(-20, 0)); }));
    world.set_mirrored(hero, false);
    CHECK(seen(world) == seen(plain));
}

TEST_CASE("a part that is mirrored keeps its character's way, and hits nothing beyond its reach") {
    using namespace parts;
    Random random(30);
    for (int round = 0; round < 200; ++round) {
        const int dash = random.between(-40, 40), offset = random.between(0, 40);
        const int thrust = random.one_in(3) ? offset : random.between(0, 40);
        const bool was_mirrored = random.one_in(2), was_off = random.one_in(4);
        CAPTURE(round, dash, offset, thrust, was_mirrored, was_off);
        World world;
        const BodyId hero = add_sensor(world, {}), spear = add_part(world, hero, {offset, 0}, Bitmask::box(1, 1));
        world.set_swept(spear, true);
        world.set_mirrored(hero, was_mirrored);
        world.set_enabled(spear, !was_off);
        for (int x = -130; x <= 130; ++x) add_sensor(world, Bitmask::box(1, 1), {x, 0});
        world.overlapping_pairs();

        world.move(hero, {dash, 0});
        world.set_enabled(spear, true);
        world.attach(spear, hero, {thrust, 0});
        world.set_mirrored(hero, !was_mirrored);
        const int tip = world.position(spear).x - world.shape(spear).pivot().x;
        const int own_travel = (was_mirrored ? offset - thrust : thrust - offset) + (was_off ? 0 : dash);
        const int start = own_travel == dash ? tip - dash : tip;
        for (const BodyPair pair : world.overlapping_pairs()) {
            REQUIRE(world.position(pair.b).x >= std::min(start, tip));
            REQUIRE(world.position(pair.b).x <= std::max(start, tip));
        }
        REQUIRE(std::ssize(world.pairs()) == std::abs(tip - start) + 1);
    }
}

TEST_CASE("facing the other way keeps the promise") {
    using namespace parts;
    World world = flat_world();
    add_ground(world, {49, 0, 1, 100});
    const BodyId hero = world.add({with_nose(8).with_pivot({4, 16}), {54, 100}}), hand = add_part(world, hero, {9, -9});
    SECTION("it steps back from a wall") {
        CHECK(world.set_mirrored(hero, true));
        CHECK(world.position(hero) == Vec2i{57, 100});
        CHECK(world.position(hand) == Vec2i{48, 91});
    }
    SECTION("with no room, nothing changes") {
        add_ground(world, {58, 95, 9, 5});
        add_ground(world, {49, 83, 20, 1});
        const std::uint64_t before = world.hash();
        CHECK_FALSE(world.set_mirrored(hero, true));
        CHECK(world.hash() == before);
    }
}

TEST_CASE("a mirrored wheel carries its rider the other way") {
    const RotationSet wheel(Bitmask::circle(81).centered(), 36);
    const auto rider_after_turn = [&](bool is_mirrored) {
        World world;
        const BodyId id = world.add({.shape = wheel[0], .kind = BodyKind::solid});
        const BodyId rider = world.add({standing(Bitmask::box(3, 9)), {0, -40}});
        world.set_mirrored(id, is_mirrored);
        world.turn(id, wheel, 0, 20);
        return std::pair(world.position(rider), world.move(rider, {}).floor_motion);
    };
    const auto [right, right_motion] = rider_after_turn(false);
    const auto [left, left_motion] = rider_after_turn(true);
    CHECK(right.x > 10);
    CHECK(left == Vec2i{-right.x, right.y});
    CHECK(std::abs(left_motion.y() - right_motion.y()) < 0.01);
    CHECK(std::abs(left_motion.x() + right_motion.x()) < 0.01);
}

TEST_CASE("random families agree with a plain model, and with their replicas") {
    using namespace parts;
    struct Link {
        BodyId parent;
        Vec2i offset;
        bool disabled = false;
    };
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        World world;
        std::map<BodyId, Link> links;
        const auto is_beneath = [&](BodyId id, BodyId top) {
            while (id && id != top) id = links[id].parent;
            return id == top;
        };
        const auto is_on = [&](BodyId id) {
            while (id && !links[id].disabled) id = links[id].parent;
            return !id;
        };
        for (int step = 0; step < 150; ++step) {
            while (world.size() < 8) links[add_sensor(world, Bitmask::box(9, 9).centered(), random.within(12))];
            const std::vector<BodyId> ids = world.bodies();
            const BodyId a = random.pick(ids), b = random.pick(ids);
            const Vec2i v = random.within(9);
            const bool flag = random.one_in(2);
            const int choice = random.between(0, 11);
            const auto call = [&](World& w) {
                if (choice < 5 && !is_beneath(b, a)) w.attach(a, b, v);
                if (choice == 5) w.detach(a);
                if (choice == 6) w.remove(a);
                if (choice == 7) w.set_enabled(a, flag);
                if (choice == 8) w.set_mirrored(w.root(a), flag);
                if (choice > 8) w.move(w.root(a), v);
                return list(w.overlapping_pairs());
            };
            REQUIRE(replicas_agree(world, call));
            if (choice < 5 && !is_beneath(b, a)) links[a] = {b, v, links[a].disabled};
            if (choice == 5) links[a].parent = {};
            if (choice == 7) links[a].disabled = !flag;

            std::vector<BodyPair> expected;
            for (const BodyId id : ids) {
                REQUIRE(world.contains(id) == !(choice == 6 && is_beneath(id, a)));
                if (!world.contains(id)) continue;
                const Link& link = links[id];
                REQUIRE(world.parent(id) == link.parent);
                REQUIRE(world.enabled(id) == is_on(id));
                if (link.parent) {
                    // A mirrored body's pixels show where its mirror's line is, since these shapes are symmetrical.
                    const int middle = 9 - 2 * world.shape(link.parent).pivot().x;
                    const int x = world.mirrored(id) ? (middle > 0 ? 1 : 0) - link.offset.x : link.offset.x;
                    REQUIRE(world.position(id) == world.position(link.parent) + Vec2i{x, link.offset.y});
                }
                for (const BodyId other : world.bodies()) {
                    if (id < other && is_on(id) && is_on(other) && world.root(id) != world.root(other) &&
                        overlaps(world.placed(id), world.placed(other)))
                        expected.push_back({id, other});
                }
            }
            REQUIRE(list(world.pairs()) == expected);
        }
    }
}

TEST_CASE("a family at the edge of the world can be saved") {
    using namespace parts;
    World world;
    const BodyId far_off = add_sensor(world, Bitmask::box(9, 9), {limits::world, -limits::world});
    BodyId last = far_off;
    for (int depth = 0; depth < limits::part_depth; ++depth)
        last = add_part(world, last, {limits::move, -limits::move});
    CHECK(world.first_at(world.position(last))->body == last);
    CHECK(load_world(save(world)).value().hash() == world.hash());
    CHECK_THROWS_WITH(world.detach(last), mentions("position"));
}

TEST_CASE("a trimmed sprite turns round on the spot, and a flipper about its hinge") {
    const auto left_edge = [](const Bitmask& shape, MirrorLine line) {
        World world;
        const BodyId id = world.add({shape, {100, 0}});
        world.set_mirrored(id, true, line);
        return 100 - world.shape(id).pivot().x;
    };
    const Bitmask bar = Bitmask::box(40, 6);
    CHECK(left_edge(bar.with_pivot({-11, -2}), MirrorLine::automatic) == 111);
    CHECK(left_edge(bar.with_pivot({0, 3}), MirrorLine::automatic) == 60);
    CHECK(left_edge(bar.with_pivot({0, 3}), MirrorLine::middle) == 100);
    CHECK(left_edge(bar, MirrorLine::pivot) == 60);
}

TEST_CASE("a bat that was moved while it was off strikes nothing") {
    World world;
    const BodyId ball = world.add({Bitmask::box(4, 4), {104, 0}}), bat = add_solid(world, {0, -9, 4, 20});
    world.set_enabled(bat, false);
    world.move(bat, {100, 0});
    world.set_enabled(bat, true);
    CHECK(world.bounce(ball, {}, {}).velocity == Motion{});
}
