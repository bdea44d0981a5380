#include "growth.hpp"

namespace growth {
namespace {

constexpr BodyId first{0, 1};

// The floor is at y = 0.
World on_floor(const BodyDef& mover) {
    World world(Terrain(Bitmask::box(64'000, 40), {-2000, 0}));
    world.add(mover);
    return world;
}

BodyDef actor(Vec2i size, Vec2i feet = {}, MoverSettings settings = {}) {
    return {.shape = Bitmask::box(size.x, size.y).with_pivot({0, size.y}), .position = feet, .mover = settings};
}
BodyDef solid(Vec2i size, Vec2i feet) {
    BodyDef def = actor(size, feet);
    def.kind = BodyKind::solid;
    return def;
}
BodyDef crate(Vec2i feet) {
    BodyDef def = actor({10, 10}, feet);
    def.pushable = true;
    return def;
}

// `mover` on the floor, and n others.
auto among(const BodyDef& mover, BodyDef (*other)(int i)) {
    return [=](int n) {
        World world = on_floor(mover);
        for (int i = 0; i < n; ++i) world.add(other(i));
        return world;
    };
}

void add_fast_cases() {
    const auto run = [](World& world, int n) { return world.test_move(first, Vec2i{n, n / 2}); };
    const auto alone = [](MoverSettings settings) {
        return [=](int) { return on_floor(actor({12, 20}, {}, settings)); };
    };
    add("move, very fast", 3000, linear, alone({}), run);
    add("move, very fast, constant speed", 3000, linear, alone({.constant_speed = true}), run);
    add("move, very fast, top down", 3000, linear, alone({MoveMode::top_down}), run);
    add("bounce, very fast", 3000, linear, alone({}), [](World world, int n) {
        return world.bounce(first, Vec2i{n, 9}, {0, 1});
    });
    const auto planks = among(actor({12, 20}, {0, -4}), [](int i) { return solid({10, 4}, {10 * i, 0}); });
    const auto along_them = [](World& world, int n) { return world.test_move(first, Vec2i{10 * n, n}); };
    add("move, very fast, over many bodies", 300, linear, planks, along_them);
    add("move, very fast, through many bodies that it pushes", 100, square,
        among(solid({10, 40}, {-10, 0}),
              [](int i) {
                  return actor({8, 8}, {10 * i, 0});
              }),
        [](World& world, int n) {
            return world.test_move(first, Vec2i{10 * n, 0});
        });
    add("move, very fast, past many bodies that it could push", 300, linear,
        among(solid({10, 4}, {-10, -9}),
              [](int i) {
                  return actor({8, 8}, {10 * i, 0});
              }),
        [](World& world, int n) {
            return world.test_move(first, Vec2i{10 * n, 0});
        });
    const auto lift = [](int) { return among(solid({40, 4}, {}), [](int) { return actor({8, 8}, {9, -4}); })(1); };
    add("move, very fast, with a rider", 3000, linear, lift, [](World& world, int n) {
        return world.test_move(first, Vec2i{n, -n});
    });
}

void add_large_cases() {
    const auto nudge = [](World& world, int) { return world.test_move(first, {2, 1}); };
    const auto raise = [](World& world, int) { return world.test_move(first, {0, -2}); };
    const auto afresh = [=](const World& world, int n) {
        World copy = world;
        return nudge(copy, n);
    };
    add(
        "move, a large body", 200, square,
        [](int n) {
            return on_floor(actor({n, n}));
        },
        afresh);
    add(
        "move, a long body", 6000, linear,
        [](int n) {
            return on_floor(actor({n, 4}));
        },
        afresh);
    add(
        "move, a tall body", 6000, linear,
        [](int n) {
            return on_floor(actor({4, n}));
        },
        afresh);
    add(
        "move, a long body on a one-way plank", 3000, linear,
        [](int n) {
            World world = on_floor(actor({n, 9}, {0, -50}));
            BodyDef plank = solid({n + 9, 4}, {0, -46});
            plank.one_way = true;
            world.add(plank);
            return world;
        },
        afresh);
    const auto under = [](BodyDef (*make)(Vec2i, Vec2i), BodyDef (*other)(int), Vec2i feet) {
        return [=](int n) { return among(make({12 * n, 4}, feet), other)(n); };
    };
    const auto beam = [](Vec2i size, Vec2i feet) { return actor(size, feet); };
    add("move, a beam on many bodies", 300, linear,
        under(beam,
              [](int i) {
                  return solid({10, 10}, {12 * i, 0});
              },
              {0, -10}),
        afresh);
    const auto deck = under(solid, [](int i) { return actor({8, 8}, {12 * i, -4}); }, {});
    add("move, a deck with many riders", 300, linear, deck, nudge);
    add("morph, a deck with many riders", 300, linear, deck, [](World world, int n) {
        return world.morph(first, solid({12 * n, 6}, {}).shape);
    });
    add("move, a lift under a stack", 100, linear,
        among(solid({10, 4}, {}),
              [](int i) {
                  return crate({0, -4 - 10 * i});
              }),
        raise);
    add("move, a ram behind a row", 100, linear,
        among(solid({10, 9}, {-10, 0}),
              [](int i) {
                  return crate({10 * i, 0});
              }),
        nudge);
    add("move, shoving a row", 100, linear,
        among(actor({10, 9}, {-10, 0}),
              [](int i) {
                  return crate({10 * i, 0});
              }),
        nudge);
    add("move, with a long list to ignore", 1000, linear,
        among(actor({10, 9}),
              [](int) {
                  return solid({9, 9}, {5, 0});
              }),
        [](World& world, int) {
            return world.test_move(first, {2, 1}, {.ignore = world.bodies()});
        });
    add("draw_position, on a stack", 100, linear,
        among(solid({10, 4}, {}),
              [](int i) {
                  return crate({0, -4 - 10 * i});
              }),
        [](World& world, int) { return world.draw_position(world.bodies().back()); });
    add(
        "set_shape, a large body", 100, square,
        [](int n) {
            return on_floor(actor({n, n}));
        },
        [](World world, int n) {
            return world.set_shape(first, Bitmask::circle(n).with_pivot({0, n - 9}), Fit::nudge);
        });
    const auto blade = [](int n) {
        const RotationSet masks(Bitmask::box(n, 6).centered(), 36);
        World world;
        world.add({masks[0], {}, BodyKind::solid});
        world.add(actor({8, 8}, {n / 3, -3}));
        return std::pair(world, masks);
    };
    add("turn, a long blade", 100, square, blade,
        [](const auto& mill, int) { return World(mill.first).turn(first, mill.second, 0, -20); });
}

} // namespace

void add_mover_cases() {
    add_fast_cases();
    add_large_cases();
}

} // namespace growth
