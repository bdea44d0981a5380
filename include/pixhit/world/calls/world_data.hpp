#pragma once
// What a World holds: the scene, and scratch memory that no result depends on.

#include <pixhit/world/calls/mirrored_shapes.hpp>
#include <pixhit/world/index/pair_finder.hpp>
#include <pixhit/world/index/scene.hpp>
#include <pixhit/world/mover/scratch.hpp>
#include <pixhit/world/state/state_hash.hpp>

#include <vector>

namespace pixhit::detail {

// World::shape() lends out references into the list of bodies, and they must outlast reserve() and restore(). So when
// those outgrow the list, the old one is kept until the next add(), which ends every such loan.
class OutgrownBodies {
public:
    // All or nothing.
    void reserve(Population& population, std::size_t capacity) {
        if (capacity <= population.bodies.capacity()) return;
        if (population.alive == 0) return population.bodies.reserve(capacity);
        lists_.reserve(lists_.size() + 1);
        List<Body> larger;
        larger.reserve(capacity);
        larger = population.bodies;
        lists_.push_back(std::exchange(population.bodies, std::move(larger)));
    }
    // Grows as make_room() does; but once a list is kept it doubles, so that a world which is only ever restored keeps
    // few of them.
    void make_room(Population& population, std::size_t size) {
        const std::size_t capacity = population.bodies.capacity();
        if (size > capacity) reserve(population, greater(roomy_capacity(size), lists_.empty() ? 0 : 2 * capacity));
    }

    void forget(std::uint32_t body) noexcept {
        for (List<Body>& list : lists_) {
            if (body < list.size()) list[body].shape = {};
        }
    }
    void clear() noexcept { lists_.clear(); }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(lists_);
        for (const List<Body>& list : lists_) bytes += bytes_of(list);
        return bytes;
    }

private:
    List<List<Body>> lists_;
};

struct WorldData {
    Scene scene;
    OutgrownBodies outgrown;
    PairFinder pair_finder;
    MoveScratch move_scratch;
    MirroredShapes mirrored_shapes;
    List<Bitmask> family_shapes; // for Mirroring

    // All or nothing, and it reuses storage. assign_terrain() is the last step that can fail.
    void assign(const Population& population, FunctionRef<void()> assign_terrain) {
        scene.index.reserve(population.bodies.size(), scene.bodies);
        outgrown.make_room(scene, population.bodies.size());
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

PIXHIT_NOINLINE inline void give_shape(WorldData& world, std::uint32_t body, const Bitmask& shape) noexcept {
    if (&plane_of(shape) != &plane_of(world.scene.bodies[body].shape)) world.move_scratch.forget(world.scene, body);
    world.scene.reshelve(body, [&](Body& changed) { changed.shape = shape; });
}

// The list form of a call that takes a visitor.
template <class Item>
std::vector<Item> gather(auto for_each) {
    std::vector<Item> items;
    for_each([&](const Item& item) { items.push_back(item); });
    return items;
}

} // namespace pixhit::detail
