#pragma once
// Each body keeps its latest motion, and the time of that, so that those who stand on it can be told.

#include <pixhit/world/mover/apply/journal.hpp>

namespace pixhit::detail {

inline void note_motion(const Scene& scene, Body& body, Motion motion) {
    body.last_motion = StoredMotion(motion);
    body.moved_at = scene.clock;
    body.last_turn = 0;
}

// All that the body has gone since its entry in a journal, and `fraction` more.
inline void note_motion_since(Scene& scene, const Undo& before, Motion fraction = {}) {
    Body& body = scene.bodies[before.body];
    note_motion(scene, body, Motion(body.position - before.position) + fraction);
}

// A body's own move adds to how far it was carried since its last one.
inline void note_own_motion(const Scene& scene, Body& body, Motion own) {
    const bool was_moved = body.moved_at > body.walked_at; // or has turned
    const std::int32_t turn = was_moved ? body.last_turn : 0;
    if (own != Motion{} || !was_moved || turn != 0)
        note_motion(scene, body, was_moved && turn == 0 ? own + body.last_motion.motion() : own);
    body.last_turn = turn;
    body.walked_at = scene.clock;
}

} // namespace pixhit::detail
