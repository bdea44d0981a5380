#pragma once
// What the mover caches for one body from move to move. No result depends on it: each part is checked against the logs
// of changes before it is used, and is worked out afresh if in doubt.

#include <pixhit/world/mover/idle_bounce.hpp>
#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

// All that the answer of a call depends on, apart from the body's shape and what lies round it.
struct Question {
    Vec2i position;
    MoveInputs inputs;
    bool normals = true;
    bool is_bounce = false; // of a body with no velocity, with its gravity as the motion

    friend bool operator==(const Question&, const Question&) = default;
};

class BodyMemo {
public:
    TerrainWindows& terrain() { return terrain_; }

    bool is_for(const Body& body) const {
        return MaskAccess::bits(shape_).shares_with(MaskAccess::bits(body.shape)) &&
               shape_.pivot() == body.shape.pivot() && blocked_by_ == body.blocked_by &&
               quarter_turns_ == body.quarter_turns;
    }
    PIXHIT_NOINLINE void forget() noexcept {
        shape_ = {};
        is_idle_ = false;
        terrain_.own.forget();
        terrain_.beyond.forget();
    }

    // Drops whatever may no longer be true.
    void bring_up_to_date(const Scene& scene, const Body& body) {
        if (!is_for(body)) start_for(body);
        terrain_.own.bring_up_to_date(scene, body);
        if (is_idle_) check_idle(TerrainAccess::data(scene.terrain).changes, scene.changes);
    }

    // A call is idle if it left its body exactly as it was. Until something changes nearby, the same call gets the same
    // answer, so a resting crate or a stuck body costs little.
    bool is_idle() const { return is_idle_; }
    PIXHIT_NOINLINE const MoveResult* idle_answer(const Question& question) {
        is_idle_ = is_idle_ && idle_.question == question;
        return is_idle_ ? &idle_.answer : nullptr;
    }
    PIXHIT_NOINLINE void remember_idle(const ObstacleSet& obstacles, const Question& question,
                                       const MoveResult& answer) {
        const Scene& scene = obstacles.scene();
        is_idle_ = false; // in case copying the answer fails
        idle_ = {question, obstacles.examined() | terrain_.own.reach(),
                 TerrainAccess::data(scene.terrain).changes.revision(), scene.changes.revision(), answer};
        is_idle_ = true;
    }
    // It goes with an idle call that `is_bounce`.
    IdleBounce& idle_bounce() { return idle_bounce_; }

private:
    struct IdleCall {
        Question question;
        Box examined;
        std::uint64_t terrain_revision = 0, bodies_revision = 0;
        MoveResult answer;
    };

    PIXHIT_NOINLINE void start_for(const Body& body) {
        forget();
        shape_ = body.shape;
        blocked_by_ = body.blocked_by;
        quarter_turns_ = body.quarter_turns;
    }
    PIXHIT_NOINLINE void check_idle(const ChangeLog& edits, const ChangeLog& bodies) {
        is_idle_ = !edits.touched_since(idle_.terrain_revision, idle_.examined, blocked_by_) &&
                   !bodies.touched_since(idle_.bodies_revision, idle_.examined, blocked_by_);
        idle_.terrain_revision = edits.revision();
        idle_.bodies_revision = bodies.revision();
    }

    Bitmask shape_; // holding it keeps its address from being reused
    Layers blocked_by_ = 0;
    std::uint8_t quarter_turns_ = 0;
    bool is_idle_ = false;
    TerrainWindows terrain_;
    IdleCall idle_;
    IdleBounce idle_bounce_;
};

} // namespace pixhit::detail
