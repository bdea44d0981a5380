#pragma once
// What a World holds: the scene, and scratch memory that no result depends on.

#include <pixhit/world/index/pair_finder.hpp>
#include <pixhit/world/index/scene.hpp>
#include <pixhit/world/mover/scratch.hpp>
#include <pixhit/world/state/state_hash.hpp>

#include <vector>

namespace pixhit::detail {

struct WorldData {
    Scene scene;
    PairFinder pair_finder;
    MoveScratch move_scratch;

    // All or nothing, and it reuses storage. assign_terrain() is the last step that can fail.
    void assign(const Population& population, FunctionRef<void()> assign_terrain) {
        scene.index.reserve(population.bodies.size(), scene.bodies);
        scene.reserve_for(population);
        assign_terrain();
        static_cast<Population&>(scene) = population;
        scene.rebuild();
        move_scratch.forget_other_shapes(scene);
    }
    void assign(const State& state) {
        assign(state, [&] { scene.terrain = state.terrain; });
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
