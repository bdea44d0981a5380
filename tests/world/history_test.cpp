// No result may depend on how a world came to be as it is. So a world with a past must play on as its twin with none.
// Shapes are tiny and ragged, because they meet in ways that large, round ones almost never do.

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/replicas.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace history {

#ifdef PIXHIT_TEST_SANITIZED
constexpr std::uint32_t scene_count = 1'000;
#else
constexpr std::uint32_t scene_count = 100'000;
#endif

constexpr std::array ups{Vec2i{0, -1}, Vec2i{1, 0}, Vec2i{0, 1}, Vec2i{-1, 0}};
constexpr std::array modes{MoveMode::platformer, MoveMode::top_down, MoveMode::stop};
constexpr std::array kinds{BodyKind::actor, BodyKind::solid, BodyKind::sensor};
constexpr Layers everything_hard = layers::terrain | layers::solid | layers::actor;

// Made once and shared by all scenes, since making them would take most of the time.
struct Props {
    std::vector<Bitmask> shapes;
    std::vector<RotationSet> wheels;
    std::vector<Terrain> terrains;

    Props() {
        Random random(24);
        while (shapes.size() < 2000) shapes.push_back(ragged(random));
        while (wheels.size() < 40) wheels.emplace_back(random.pick(shapes).centered(), 12);
        while (terrains.size() < 200) terrains.push_back(rubble(random));
    }

    // Half are whittled from a box in place, which leaves their hulls loose. A save makes those tight.
    static Bitmask ragged(Random& random) {
        const Vec2i size = random.inside({1, 1, 7, 7});
        Bitmask shape = random.one_in(2) ? Bitmask::box(size.x, size.y) : Bitmask(size.x, size.y);
        const int density = random.between(3, 10);
        for (Vec2i p; p.y < size.y; ++p.y) {
            for (p.x = 0; p.x < size.x; ++p.x) shape.set(p, random.between(1, 10) <= density);
        }
        shape.set(random.inside({0, 0, size.x, size.y}));
        return random.one_in(4) ? shape.with_pivot(random.within(3)) : shape;
    }

    // Round the origin, where four tiles meet. Some have a floor, and some have one-way pixels.
    Terrain rubble(Random& random) const {
        Terrain terrain(Bitmask(64, 64), {-32, -32});
        terrain.add_material(materials::rock);
        const bool has_one_way = random.one_in(2);
        if (has_one_way) terrain.add_material(materials::platform);
        if (random.one_in(2)) terrain.fill(Bitmask::box(64, 3).at({-32, random.between(4, 10)}));
        for (int count = random.between(2, 12); count > 0; --count) {
            const Bitmask& lump = random.pick(shapes);
            const Vec2i at = random.within(14);
            terrain.fill(lump.at(at), has_one_way && random.one_in(2) ? 2 : random.between(0, 1));
        }
        return terrain;
    }
};

// One call that may change a world. All its arguments are drawn beforehand, so that twins get the same ones.
struct Call {
    enum class Kind {
        move,
        test_move,
        probe_move,
        bounce,
        set_shape,
        morph,
        turn,
        set_one_way,
        set_mover,
        set_layer,
        set_blocked_by,
        set_position,
        set_enabled,
        set_mirrored,
        attach,
        carve,
        fill
    };

    Kind kind = Kind::move;
    BodyId body{};
    Motion motion{};
    MoveOptions options{};
    BodyId ignored{};
    Vec2i place{};
    const Bitmask* shape = nullptr;
    Fit fit = Fit::force;
    const RotationSet* wheel = nullptr;
    Vec2i degrees{}; // from and by
    MoverSettings settings{};
    Layers bits = 0;
};

struct Outcome {
    MoveResult moved{};
    BounceResult bounced{};
    bool fitted = false;

    friend bool operator==(const Outcome&, const Outcome&) = default;
};

Outcome make(const Call& call, World& world, MoveContext& context) {
    using Kind = Call::Kind;
    MoveOptions options = call.options;
    if (call.ignored) options.ignore = {&call.ignored, 1};
    const BodyId id = call.body;
    switch (call.kind) {
    case Kind::move: return {world.move(id, call.motion, options)};
    case Kind::test_move: return {world.test_move(id, call.motion, options)};
    case Kind::probe_move: return {world.probe_move(context, id, call.place, call.motion, options)};
    case Kind::bounce: return {.bounced = world.bounce(id, call.motion, {0, 0.5}, {.ignore = options.ignore})};
    case Kind::set_shape: return {.fitted = world.set_shape(id, *call.shape, call.fit)};
    case Kind::morph: return {world.morph(id, *call.shape)};
    case Kind::turn:
        return {world.turn(id, *call.wheel, static_cast<float>(call.degrees.x),
                           static_cast<float>(call.degrees.x + call.degrees.y))};
    case Kind::set_one_way: world.set_one_way(id, !world.one_way(id)); break;
    case Kind::set_mover: world.set_mover(id, call.settings); break;
    case Kind::set_layer: world.set_layer(id, call.bits); break;
    case Kind::set_blocked_by: world.set_blocked_by(id, call.bits); break;
    case Kind::set_position: world.set_position(id, call.place); break;
    case Kind::set_enabled: world.set_enabled(id, !world.enabled(id)); break;
    case Kind::set_mirrored: return {.fitted = world.set_mirrored(id, !world.mirrored(id))};
    case Kind::attach:
        world.attach(world.add({*call.shape, {}, BodyKind::sensor, layers::actor}), id, call.place);
        break;
    case Kind::carve: world.terrain().carve(call.shape->at(call.place)); break;
    case Kind::fill: world.terrain().fill(call.shape->at(call.place), world.terrain().material_count() - 1); break;
    }
    return {};
}

// Lifts with riders, in a world that has been played in. All of it follows from the seed.
class Scene {
public:
    World world;
    MoveContext context;

    Scene(const Props& props, std::uint32_t seed) : props_(props), random_(seed) {
        if (random_.one_in(2)) world.terrain() = random_.pick(props_.terrains);
        if (random_.one_in(3)) up_ = random_.pick(ups);
        is_plain_ = random_.one_in(2);
        for (int count = random_.one_in(3) ? 2 : 1; count > 0; --count) add_lift();
        lift_count_ = static_cast<int>(bodies_.size());
        const bool is_crowd = random_.one_in(3);
        for (int count = random_.between(2, 5); count > 0; --count) add_actor(is_crowd);
        for (int count = random_.between(0, 3); count > 0; --count) make(next_call(), world, context);
        for (int count = random_.between(1, 3); count > 0; --count) add_to_the_past();
    }

    // Does something that a twin with no past can also be brought to, or that leaves no trace in the state.
    void add_to_the_past() {
        switch (random_.between(0, 7)) {
        case 0: world.reserve(random_.one_in(20) ? 600 : 20); break; // 600 gives the index of a large world
        case 1: {
            const Snapshot before = world.snapshot();
            make(next_call(), world, context);
            make(next_call(), world, context);
            world.restore(before);
            break;
        }
        case 2: look_ahead(); break;
        case 3: {
            const BodyId id = random_.pick(bodies_);
            const Layers layer = world.layer(id), blocked_by = world.blocked_by(id);
            const bool one_way = world.one_way(id);
            world.set_layer(id, any_layers());
            world.set_blocked_by(id, any_layers());
            world.set_one_way(id, !one_way);
            look_ahead();
            world.set_layer(id, layer);
            world.set_blocked_by(id, blocked_by);
            world.set_one_way(id, one_way);
            break;
        }
        default: add_and_remove_a_body();
        }
    }

    // Changes no state, so it may be done to one twin alone.
    void look_ahead() {
        Call call = next_call();
        call.kind = random_.one_in(3) ? Call::Kind::probe_move : Call::Kind::test_move;
        make(call, world, context);
    }

    Call next_call() {
        // A body that repeats its last call is the one that a cache answers.
        if (last_call_.body && random_.one_in(6)) return last_call_;
        Call call;
        if (random_.one_in(3))
            call.kind = static_cast<Call::Kind>(random_.between(1, static_cast<int>(Call::Kind::fill)));
        call.body = random_.one_in(2) ? bodies_[static_cast<std::size_t>(random_.between(0, lift_count_ - 1))]
                                      : random_.pick(bodies_);
        call.motion = any_motion();
        if (random_.one_in(12)) call.options.mode = random_.pick(modes);
        call.options.drop_through = random_.one_in(12);
        call.options.normals = !random_.one_in(8);
        if (random_.one_in(12)) call.ignored = random_.pick(bodies_);
        call.place = random_.within(8);
        call.shape = &random_.pick(props_.shapes);
        call.fit = static_cast<Fit>(random_.between(0, 2));
        call.wheel = &random_.pick(props_.wheels);
        call.degrees = random_.within(50);
        call.settings = any_settings();
        call.bits = any_layers();
        return last_call_ = call;
    }

private:
    Layers any_layers() {
        const auto bits = static_cast<Layers>(random_.between(0, 31));
        return (bits & (everything_hard | layers::sensor)) | (bits > 15 ? layers::user : layers::none);
    }

    Motion any_motion() {
        if (random_.one_in(8)) return -up_;
        if (!random_.one_in(3)) return random_.within(random_.one_in(10) ? 20 : 4);
        return Motion(random_.within(12)) / 4;
    }

    MoverSettings any_settings() {
        return {.mode = random_.one_in(2) ? MoveMode::platformer : random_.pick(modes),
                .step_height = random_.between(0, 5),
                .snap_distance = random_.between(0, 5),
                .max_slope_degrees = random_.between(0, 85),
                .recovery_distance = random_.between(0, 12),
                .corner_correction = random_.one_in(3) ? random_.between(1, 4) : 0,
                .constant_speed = random_.one_in(4),
                .up = random_.one_in(4) ? random_.pick(ups) : up_};
    }

    void add_lift() {
        bodies_.push_back(world.add({.shape = random_.pick(props_.shapes),
                                     .position = random_.within(bodies_.empty() ? 1 : 7),
                                     .kind = BodyKind::solid,
                                     .one_way = !random_.one_in(3)}));
    }

    // Most are dropped onto an earlier body as if nothing else were there, so they ride, stack, and often overlap.
    void add_actor(bool is_crowd) {
        BodyDef def{.shape = random_.pick(props_.shapes), .position = random_.within(7), .mover = {.up = up_}};
        const BodyId floor = random_.one_in(2) ? bodies_[0] : random_.pick(bodies_);
        const Vec2i start = world.position(floor) + random_.within(4) + up_ * random_.between(0, 10);
        const std::optional<Hit> hit = sweep(def.shape.at(start), up_ * -24, world.placed(floor));
        if (hit) def.position = hit->position;
        if (is_crowd && !random_.one_in(4)) def.blocked_by = everything_hard;
        if (!is_plain_) {
            if (random_.one_in(2)) def.mover = any_settings();
            def.pushable = random_.one_in(4);
            def.one_way = random_.one_in(8);
        }
        bodies_.push_back(world.add(def));
    }

    void add_and_remove_a_body() {
        const BodyId id = world.add({.shape = random_.pick(props_.shapes),
                                     .position = random_.within(random_.one_in(2) ? 8 : 5000),
                                     .kind = random_.pick(kinds),
                                     .layer = random_.one_in(2) ? std::optional(any_layers()) : std::nullopt,
                                     .blocked_by = random_.one_in(4) ? std::nullopt : std::optional(any_layers()),
                                     .one_way = random_.one_in(3),
                                     .swept = random_.one_in(4),
                                     .mover = any_settings(),
                                     .pushable = random_.one_in(4)});
        if (random_.one_in(3)) world.move(id, any_motion());
        if (random_.one_in(4)) world.attach(world.add({.kind = BodyKind::sensor}), id, {});
        world.remove(id);
    }

    const Props& props_;
    Random random_;
    Vec2i up_ = ups[0];
    bool is_plain_ = false;      // its actors have the default settings, for which shortcuts are likeliest
    std::vector<BodyId> bodies_; // the lifts first
    int lift_count_ = 0;
    Call last_call_;
};

World twin_of(const World& world, std::uint32_t seed) {
    if (seed % 3 == 0) return world;
    if (seed % 3 == 1) return load_world(save(world)).value();
    World restored;
    restored.restore(world.snapshot());
    return restored;
}

} // namespace history

TEST_CASE("a body that was added and removed does not change how a lift carries") {
    World world;
    const BodyId lift =
        world.add({.shape = Bitmask::from_ascii({".#.#", "#.#.", ".###", "#.#.", ".#..", ".#.#", "#..."}),
                   .kind = BodyKind::solid,
                   .one_way = true});
    const BodyId rider = world.add({Bitmask::box(3, 2), {-1, 0}});
    world.add({Bitmask::box(1, 1), {1, 7}});
    world.remove(world.add({.shape = Bitmask::box(1, 1), .position = {1000, 1000}, .blocked_by = layers::actor}));

    CHECK(replicas_agree(world, [&](World& each) { return each.move(lift, {2, 3}); }));
    CHECK(world.position(rider) == Vec2i{1, 3});
}

TEST_CASE("a world with a past plays on as a copy, a loaded save or a restored snapshot does") {
    using namespace history;
    const Props props;
    std::uint32_t carries = 0, crushes = 0, stuck = 0;
    for (std::uint32_t seed = 0; seed < scene_count; ++seed) {
        history::Scene scene(props, seed);
        World twin = twin_of(scene.world, seed);
        MoveContext twin_context;
        for (int step = 0; step < 6; ++step) {
            if (step == 3) scene.look_ahead();
            const Call call = scene.next_call();
            const Outcome outcome = make(call, scene.world, scene.context);
            const bool same_result = outcome == make(call, twin, twin_context);
            if (!same_result || scene.world.hash() != twin.hash()) {
                CAPTURE(seed, step, call.kind, call.body, same_result);
                FAIL("the twins differ");
            }
            carries += outcome.moved.floor_motion != Motion{} ? 1U : 0U;
            crushes += outcome.moved.crushed.empty() ? 0U : 1U;
            stuck += outcome.moved.stuck ? 1U : 0U;
        }
    }
    // The scenes do reach the hard cases.
    CHECK(carries > scene_count / 20);
    CHECK(crushes > scene_count / 20);
    CHECK(stuck > scene_count / 100);
}
