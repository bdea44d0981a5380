#pragma once
// All of a world that affects its future. Snapshots copy it, hash() covers it and saves hold it; nothing else counts.

#include <pixhit/core/list.hpp>
#include <pixhit/world/spatial_index.hpp>
#include <pixhit/world/terrain.hpp>

namespace pixhit::detail {

struct State {
    Terrain terrain;
    List<Body> bodies;
    std::uint32_t first_free = no_index; // the last slot to be freed is the first to be reused
    std::uint32_t alive = 0;
    List<BodyPair> pairs, began, ended; // as of the last overlapping_pairs()

    BodyId id_of(std::uint32_t index) const { return {index, bodies[index].generation}; }

    // All or nothing, and it reuses storage. assign_terrain() does the one step that can still fail.
    template <class AssignTerrain>
    void assign(const State& other, AssignTerrain assign_terrain) {
        make_room(bodies, other.bodies.size());
        make_room(pairs, other.pairs.size());
        make_room(began, other.began.size());
        make_room(ended, other.ended.size());
        assign_terrain(terrain, other.terrain);
        bodies = other.bodies;
        first_free = other.first_free;
        alive = other.alive;
        pairs = other.pairs;
        began = other.began;
        ended = other.ended;
    }
};

inline std::uint64_t hash_of(const Plane& plane) {
    Hasher hasher;
    hasher.add(plane.width, plane.height);
    for (int column = 0; column < plane.columns(); ++column) {
        for (int y = 0; y < plane.height; y += 2)
            hasher.add(packed(plane.column(column)[y], plane.column(column)[y + 1]));
    }
    return hasher.value();
}

inline std::uint64_t hash_of(const State& state) {
    struct Known {
        const Plane* plane = nullptr;
        std::uint64_t hash = 0;
    };
    Known known[256]; // bodies share shapes, so most are read once
    Hasher hasher;
    hasher.add(state.terrain.hash(), state.bodies.size(), state.first_free);
    for (const Body& body : state.bodies) {
        hasher.add(packed(body.generation, body.next_free));
        if (!body.alive()) continue;
        const Plane* plane = &plane_of(body.shape);
        Known& shape = known[scramble(reinterpret_cast<std::uintptr_t>(plane)) >> 56];
        if (shape.plane != plane) shape = {plane, hash_of(*plane)};
        const std::array<std::uint8_t, 8> small_fields{
            body.one_way,     body.swept,         body.kind,      body.mode,
            body.step_height, body.snap_distance, body.max_slope, body.recovery_distance};
        hasher.add(shape.hash, packed(body.shape.pivot()), packed(body.position), packed(body.swept_from),
                   packed(body.layer, body.reports), body.blocked_by, eight_bytes(small_fields.data()),
                   packed(body.remainder), packed(body.last_motion), body.user_data);
    }
    for (const List<BodyPair>* list : {&state.pairs, &state.began, &state.ended}) {
        hasher.add(list->size());
        for (const BodyPair& pair : *list)
            hasher.add(packed(pair.a.index, pair.a.generation), packed(pair.b.index, pair.b.generation));
    }
    return hasher.value();
}

} // namespace pixhit::detail
