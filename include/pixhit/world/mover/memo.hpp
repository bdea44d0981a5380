#pragma once
// What the mover remembers of one body from move to move. No result depends on it: each part is checked against the
// logs of changes before it is used, and is worked out afresh if in doubt.

#include <pixhit/world/bounce.hpp>
#include <pixhit/world/mover/one_way_map.hpp>

namespace pixhit::detail {

// All that a move's answer depends on, apart from the body's shape and what lies round it.
struct MoveInputs {
    Point from;
    Point remainder, motion; // in raw units
    MoverSettings settings;  // with the mode of this call
    bool drop_through = false, normals = true;
    std::optional<BounceSettings> bounce{}; // for a body that is to lie still, with `motion` as its gravity

    friend bool operator==(const MoveInputs&, const MoveInputs&) = default;
};

// A move that left its body exactly as it was. Until something changes nearby, the same call gets the same answer, so
// a resting crate or a stuck body costs little.
struct IdleMove {
    MoveInputs inputs;
    Box examined;
    std::uint64_t terrain_revision = 0, bodies_revision = 0;
    MoveResult result;
};

struct BodyMemo {
    Bitmask shape; // holding it keeps its address from being reused
    Layers blocked_by = 0;
    std::uint8_t quarter_turns = 0;
    bool is_idle = false, was_stuck = false;
    BlockedWindow window;
    BlockedWindow outpost; // for positions beyond the window, where a steep slope is followed
    OneWayMap one_way;     // of the window
    IdleMove idle;

    bool is_for(const Body& body) const {
        return MaskAccess::bits(shape).shares_with(MaskAccess::bits(body.shape)) &&
               shape.pivot() == body.shape.pivot() && blocked_by == body.blocked_by &&
               quarter_turns == body.quarter_turns;
    }
    PIXHIT_NOINLINE void forget() noexcept {
        shape = {};
        is_idle = window.is_set = outpost.is_set = false;
    }

    // Drops whatever may no longer be true, but for the outpost, which few moves use.
    void bring_up_to_date(const Scene& scene, const Body& body) {
        if (!is_for(body)) start_for(body);
        window.bring_up_to_date(scene, body);
        if (is_idle) check_idle(TerrainAccess::data(scene.terrain).changes, scene.changes);
    }

    PIXHIT_NOINLINE void recall_idle(MoveResult& result) const { result = idle.result; }
    PIXHIT_COLD void remember_idle(const ObstacleSet& obstacles, const MoveInputs& inputs, const MoveResult& result) {
        is_idle = false;
        idle = {inputs, obstacles.examined() | window.reach | (outpost.is_set ? outpost.reach : Box{}),
                TerrainAccess::data(obstacles.scene().terrain).changes.revision(), obstacles.scene().changes.revision(),
                result};
        is_idle = true;
    }

private:
    PIXHIT_NOINLINE void start_for(const Body& body) {
        forget();
        shape = body.shape;
        blocked_by = body.blocked_by;
        quarter_turns = body.quarter_turns;
    }
    PIXHIT_NOINLINE void check_idle(const ChangeLog& edits, const ChangeLog& bodies) {
        is_idle = !edits.touched_since(idle.terrain_revision, idle.examined, blocked_by) &&
                  !bodies.touched_since(idle.bodies_revision, idle.examined, blocked_by);
        idle.terrain_revision = edits.revision();
        idle.bodies_revision = bodies.revision();
    }
};

} // namespace pixhit::detail
