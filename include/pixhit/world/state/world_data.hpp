#pragma once
// What a World holds: the scene, and scratch memory that no result depends on.

#include <pixhit/world/index/pair_finder.hpp>
#include <pixhit/world/mover/mover.hpp>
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
        scene.index.rebuild(scene.bodies);
    }

    MoveResult run_move(const char* call, BodyId id, const Motion& motion, const MoveOptions& options, bool keep) {
        scene.require_body(call, id);
        constexpr std::int64_t most = limits::move * Motion::one;
        if (motion.raw_x() < -most || motion.raw_x() > most || motion.raw_y() < -most || motion.raw_y() > most) {
            fail<std::out_of_range>(call, "the motion (", motion.to_vec2f().x, ", ", motion.to_vec2f().y,
                                    ") is past the limit of ", limits::move, " pixels; use set_position() to teleport");
        }
        if (options.mode)
            require_range(call, "mode", static_cast<int>(*options.mode), 0, static_cast<int>(MoveMode::stop));
        MoveResult result;
        Move(scene, move_scratch, id.index, motion, options, result).run(keep);
        return result;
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
