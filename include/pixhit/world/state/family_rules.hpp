#pragma once
// What makes a family valid, and what follows from being disabled. Calls and loads both go by it.

#include <pixhit/world/state/state.hpp>

namespace pixhit::detail {

inline LayerBits bits_of_body(const Body& body) { return {body.layer, body.blocked_by, body.reports}; }
inline void set_bits(Body& body, LayerBits bits) {
    body.layer = bits.layer;
    body.blocked_by = bits.blocked_by;
    body.reports = bits.reports;
}

// As the game gave them, whether the body is on or off.
inline LayerBits given_bits(const Population& state, std::uint32_t body) {
    return state.extras.is_off(body) ? state.extras[body].kept : bits_of_body(state.bodies[body]);
}

// Why a body with these bits cannot be a part; null if it can.
inline const char* why_no_part(LayerBits bits) {
    if (bits.blocked_by != 0)
        return "nothing may block a part; add it as a BodyKind::sensor, or set its blocked_by to layers::none";
    if ((bits.layer & (layers::terrain | layers::solid)) != 0)
        return "a part blocks nothing, so take it off layers::terrain and layers::solid, or detach() it and move() it";
    return nullptr;
}

// How many bodies it is part of. It stops past the limit, so a ring is too deep.
inline int depth_of(const ExtrasTable& extras, std::uint32_t body) {
    int depth = 0;
    for (; depth <= limits::part_depth && extras.is_part(body); body = extras.parent_of(body)) ++depth;
    return depth;
}

// True if the body is on and should be off, or the other way round. Its parent must be right already.
inline bool needs_switching(const ExtrasTable& extras, std::uint32_t body) {
    const Extras* const own = extras.find(body);
    return own && own->is_off != (own->disabled || extras.is_off(own->parent));
}
inline void switch_over(Body& body, Extras& extras) noexcept {
    extras.is_off = !extras.is_off;
    set_bits(body, std::exchange(extras.kept, bits_of_body(body)));
}

} // namespace pixhit::detail
