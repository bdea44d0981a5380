#pragma once
// What a World holds: the scene, and scratch memory that no result depends on.

#include <pixhit/world/index/pair_finder.hpp>
#include <pixhit/world/mover/scratch.hpp>
#include <pixhit/world/state/scene.hpp>
#include <pixhit/world/state/state_hash.hpp>

#include <vector>

namespace pixhit::detail {

struct WorldData {
    Scene scene;
    PairFinder pair_finder;
    MoveScratch move_scratch;
    Bitmask dot = Bitmask::box(1, 1);

    void assign(const State& state, void (*assign_terrain)(Terrain&, const Terrain&)) {
        scene.index.reserve(state.bodies.size(), scene.bodies);
        scene.assign(state, assign_terrain);
        scene.rebuild();
        move_scratch.forget_other_shapes(scene);
    }
};

// The list form of a call that takes a visitor.
template <class Item>
std::vector<Item> gather(auto for_each) {
    std::vector<Item> items;
    for_each([&](const Item& item) { items.push_back(item); });
    return items;
}

} // namespace pixhit::detail
