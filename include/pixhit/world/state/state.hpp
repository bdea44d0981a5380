#pragma once
// All of a world that affects its future. Snapshots copy it, hash() covers it and saves hold it; nothing else counts.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/state/extras.hpp>
#include <pixhit/world/terrain.hpp>
#include <pixhit/world/terrain/terrain_data.hpp>

namespace pixhit::detail {

// All but the terrain.
struct Population {
    static constexpr std::uint32_t latest_clock = 0xF000'0000; // one call may make many moves

    List<Body> bodies;
    ExtrasTable extras;
    std::uint32_t first_free = no_index; // the last slot to be freed is the first to be reused
    std::uint32_t alive = 0;
    std::uint32_t clock = 0;            // counts moves, to tell which of two bodies moved last
    List<BodyPair> pairs, began, ended; // as of the last overlapping_pairs()

    BodyId id_of(std::uint32_t index) const { return {index, bodies[index].generation}; }

    void wind_clock() noexcept {
        if (clock >= latest_clock) rewind_clock();
    }
    // Before the clock runs out, all times go back by half its range. Those older than that become alike.
    PIXHIT_NOINLINE void rewind_clock() noexcept {
        const auto rewind = [](std::uint32_t& time) { time -= lesser(time, std::uint32_t{1} << 31); };
        rewind(clock);
        for (Body& body : bodies) {
            if (!body.alive()) continue;
            rewind(body.walked_at);
            rewind(body.moved_at);
        }
    }

    // After this, assigning `other` cannot fail.
    void reserve_for(const Population& other) {
        make_room(bodies, other.bodies.size());
        extras.reserve_for(other.extras);
        make_room(pairs, other.pairs.size());
        make_room(began, other.began.size());
        make_room(ended, other.ended.size());
    }
};

struct State : Population {
    Terrain terrain;
};

struct SavedState {
    Population population;
    SavedTerrain terrain;

    SavedState() { terrain.ground.materials.push_back({}); }
};

} // namespace pixhit::detail
