#pragma once
// The hash that lockstep peers compare.

#include <pixhit/core/detail/hash.hpp>
#include <pixhit/world/state/state.hpp>

namespace pixhit::detail {

inline std::uint64_t hash_of(const Plane& plane) {
    Hasher hasher;
    hasher.add(plane.width, plane.height);
    for (int column = 0; column < plane.columns(); ++column) {
        for (int y = 0; y < plane.height; y += 2)
            hasher.add(packed(plane.column(column)[y], plane.column(column)[y + 1]));
    }
    return hasher.value();
}

inline void add_fields(Hasher& hasher, const Body& body) {
    std::uint64_t words[body_hash_words] = {};
    for_each_field(body, [&]<class T>(const T& value, const Field& field) {
        if constexpr (std::is_same_v<T, Vec2i>) {
            words[field.hash_bit / 64] = packed(value);
        } else {
            words[field.hash_bit / 64] |= bits_of(value) << field.hash_bit % 64;
        }
    });
    PIXHIT_UNROLL
    for (const std::uint64_t word : words) hasher.add(word);
}

PIXHIT_NOINLINE inline void add_extras(Hasher& hasher, const Extras& extras) {
    hasher.add(packed(extras.body, extras.parent), extras.disabled,
               packed(Vec2i{extras.mirror.axis, extras.mirror.shift}));
    const Swing& swing = extras.swing;
    hasher.add(swing.mask_count(), swing.first_pose(), swing.steps());
    if (swing) hasher.add(hash_of(plane_of(swing.shape())), packed(swing.shape().pivot()));
}

inline std::uint64_t hash_of(const Population& state, std::uint64_t terrain_hash) {
    struct Known {
        const Plane* plane = nullptr;
        std::uint64_t hash = 0;
    };
    Known known[256]; // bodies share shapes, so most are read once
    Hasher hasher;
    hasher.add(terrain_hash, state.bodies.size(), state.first_free, state.clock);
    for (const Body& body : state.bodies) {
        hasher.add(packed(body.generation, body.next_free()));
        if (!body.alive()) continue;
        const Plane* plane = &plane_of(body.shape);
        Known& shape = known[scramble(reinterpret_cast<std::uintptr_t>(plane)) >> 56];
        if (shape.plane != plane) shape = {plane, hash_of(*plane)};
        hasher.add(shape.hash, packed(body.shape.pivot()));
        add_fields(hasher, body);
        if (const auto index = static_cast<std::uint32_t>(&body - state.bodies.data()); state.extras.is_off(index)) {
            const LayerBits& kept = state.extras[index].kept;
            hasher.add(packed(kept.layer, kept.blocked_by), kept.reports);
        }
    }
    state.extras.for_each_in_use([&](const Extras& extras) { add_extras(hasher, extras); });
    for (const List<BodyPair>* list : {&state.pairs, &state.began, &state.ended}) {
        hasher.add(list->size());
        for (const BodyPair& pair : *list)
            hasher.add(packed(pair.a.index, pair.a.generation), packed(pair.b.index, pair.b.generation));
    }
    return hasher.value();
}

} // namespace pixhit::detail
