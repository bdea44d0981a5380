// The short cuts for a crowd, against the walk and the Pusher.

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <pixhit/world/state/world_data.hpp>

TEST_CASE("a crowd walks, and carries those on top, as it would with no short cut") {
    Random random(52);
    int carried = 0, left_behind = 0, stacks = 0;
    for (int round = 0; round < 60; ++round) {
        World world{Terrain(random.terrain(200, 200))};
        const MaterialId planks = world.terrain().add_material(materials::platform);
        if (round % 4 == 0) world.terrain().fill(Bitmask::box(80, 2).at(random.inside({20, 20, 100, 80})), planks);
        const BodyId far_off = world.add({Bitmask::box(1, 1), {0, -9000}});
        const bool has_oddities = round % 3 == 0;
        const auto is_odd = [&] { return has_oddities && random.one_in(12); };
        std::vector<BodyId> crowd;
        std::vector<int> speeds;
        while (crowd.size() < 20) {
            crowd.push_back(
                world.add({.shape = random.one_in(3)   ? random.pivoted_mask(16)
                                    : random.one_in(2) ? Bitmask::circle(random.between(3, 18))
                                                       : Bitmask::box(random.between(3, 24), random.between(2, 9)),
                           .position = {random.between(70, 130), -20 * static_cast<int>(crowd.size())},
                           .blocked_by = is_odd() ? layers::terrain : layers::all,
                           .one_way = is_odd(),
                           .mover = {.mode = is_odd() ? MoveMode::top_down : MoveMode::platformer,
                                     .max_slope_degrees = random.one_in(2) ? 50 : random.between(20, 85),
                                     .up = detail::axes[is_odd() ? random.between(1, 3) : 0]}}));
            speeds.push_back(random.between(-16, 16) * (random.one_in(8) ? 3 : 1));
            world.move(crowd.back(), {0, 600});
        }
        World plain = world;
        detail::WorldData& data = detail::WorldAccess::data(plain);
        for (std::size_t turn = 0; turn < 25 * crowd.size(); ++turn) {
            const BodyId id = crowd[turn % crowd.size()];
            int& speed = speeds[turn % crowd.size()];
            const Motion motion =
                Motion::from_raw(speed * Motion::one / 4, random.between(random.one_in(9) ? -3 : 0, 2) * Motion::one);
            std::vector<Vec2i> before;
            for (const BodyId other : crowd) before.push_back(world.position(other));

            // The hint rules out an easy move, and ignoring any body rules out an easy carry.
            data.move_scratch.memo_of(data.scene, id.index).was_stuck = true;
            const MoveResult expected = plain.move(id, motion, {.ignore = {&far_off, 1}});
            REQUIRE(world.move(id, motion) == expected);
            REQUIRE(world.hash() == plain.hash());

            if (expected.remaining.raw_x() != 0 || random.one_in(6)) speed = -speed;
            int others = 0;
            for (std::size_t i = 0; i < crowd.size(); ++i) {
                const Vec2i moved = world.position(crowd[i]) - before[i];
                if (crowd[i] == id || moved == Vec2i{}) continue;
                ++others;
                ++(moved == expected.position - before[turn % crowd.size()] ? carried : left_behind);
            }
            stacks += others > 1 ? 1 : 0;
        }
    }
    CHECK(carried > 1000);
    CHECK(left_behind > 300);
    CHECK(stacks > 300);
}
