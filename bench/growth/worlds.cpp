#include "growth.hpp"

namespace growth {
namespace {

// Where the i-th of n bodies lies.
using Layout = Vec2i (*)(int i, int n);

Vec2i on_lattice(int i, int n) {
    const auto side = static_cast<int>(std::sqrt(n));
    return {i % side, i / side};
}

// Each call is made once for each body, or once for them all.
void add_calls_among(const std::string& kind, const Bitmask& shape, Layout layout) {
    const auto make = [=](int n) {
        World world;
        for (int i = 0; i < n; ++i) world.add({.shape = shape, .position = layout(i, n), .blocked_by = layers::actor});
        return world;
    };
    const auto once = [&](const std::string& name, auto use) {
        add(name + ", " + kind, 1000, linear, make, [use](World& world, int) { return use(world); });
    };
    const auto each = [&](const std::string& name, auto use) {
        once(name, [use](World& world) {
            for (const BodyId id : world.bodies()) benchmark::DoNotOptimize(use(world, id, world.position(id)));
        });
    };
    once("pairs", [](World& w) { return w.overlapping_pairs(); });
    once("swept pairs", [](World& w) {
        for (const BodyId id : w.bodies()) w.set_swept(id, true);
        return w.overlapping_pairs();
    });
    once("snapshot, restore and hash", [](World& w) {
        w.restore(w.snapshot());
        return w.hash();
    });
    once("save and load", [](World& w) { return load_world(save(w)); });
    once("query of everything", [](World& w) {
        return w.query_rect({-limits::world, -limits::world, 2 * limits::world, 2 * limits::world});
    });
    once("raycast_all", [](World& w) { return w.raycast_all({}, w.position(w.bodies().back())); });
    each("remove and add", [=](World& w, BodyId id, Vec2i p) {
        w.remove(id);
        return w.add({.shape = shape, .position = p, .blocked_by = layers::actor});
    });
    each("first_at", [](World& w, BodyId, Vec2i p) { return w.first_at(p); });
    each("query_mask", [](World& w, BodyId id, Vec2i) { return w.query_mask(w.placed(id)); });
    each("raycast", [](World& w, BodyId id, Vec2i p) { return w.raycast(p, p + Vec2i{300, 100}, w.filter_of(id)); });
    each("sweep", [](World& w, BodyId id, Vec2i) { return w.sweep(w.placed(id), {30, 10}, w.filter_of(id)); });
    each("nearest", [](World& w, BodyId id, Vec2i p) { return w.nearest(p, 3000, w.filter_of(id)); });
    each("separate", [](World& w, BodyId id, Vec2i) { return w.separate(w.placed(id)); });
    each("test_move", [](World& w, BodyId id, Vec2i) { return w.test_move(id, {0, 1}); });
}

} // namespace

void add_world_cases() {
    const Bitmask ball = Bitmask::circle(12);
    add_calls_among("bunched", ball, [](int i, int n) { return on_lattice(i, n) * 13; });
    add_calls_among("spread to the world's edge", ball, [](int i, int n) { return on_lattice(i, n) * (1 << 22); });
    add_calls_among("in a row", ball, [](int i, int) { return Vec2i{1024 * i, 0}; });
    add_calls_among("in a column", ball, [](int i, int) { return Vec2i{0, 13 * i}; });
    add_calls_among("long planks", Bitmask::box(2000, 2), [](int i, int) { return Vec2i{0, 9 * i}; });
    add_calls_among("tall poles", Bitmask::box(2, 2000), [](int i, int) { return Vec2i{9 * i, 0}; });

    const auto ground = [](int n) { return World(Terrain(Random(1).terrain(n, n / 2))); };
    add("carve, cut, snapshot and restore", 800, flat, ground, [=](World& world, int n) {
        const Snapshot before = world.snapshot();
        world.terrain().cut(ball.at({n / 2, n / 2 - 20}));
        world.restore(before);
    });
    add(
        "nearest, in open air", 3000, linear, [](int n) { return World(Terrain(Bitmask::box(n, 9))); },
        [](World& world, int n) {
            return world.nearest({0, -n}, n);
        });
    add("raycast_all, through terrain", 800, linear, ground, [](World& world, int n) {
        return world.raycast_all({}, {n, n / 2});
    });
    add(
        "cut, with a larger max_side", 100, square, [=](int) { return ground(4000); },
        [=](World& world, int n) {
            return Terrain(world.terrain()).cut(ball.at({2000, 1900}), {n});
        });
    const auto striped = [](int n) {
        Terrain terrain(Bitmask::box(256, 256));
        for (int i = 1; i < n; ++i) terrain.fill(Bitmask::box(1, 256).at({i, 0}), terrain.add_material({}));
        return World(terrain);
    };
    add("query_rect, many materials", 25, linear, striped, [](World& world, int) {
        return world.query_rect({0, 0, 256, 256});
    });
    const auto bullets = [=](int n) {
        World world;
        for (int i = 0; i < 1000; ++i) world.add({.shape = ball, .position = {0, 20 * i}, .swept = true});
        return std::pair(world, n);
    };
    add("swept pairs, very fast", 3000, linear, bullets, [](auto& flight, int) {
        auto& [world, x] = flight;
        x = -x;
        for (const BodyId id : world.bodies()) world.set_position(id, {x, world.position(id).y});
        return world.overlapping_pairs();
    });
}

} // namespace growth
