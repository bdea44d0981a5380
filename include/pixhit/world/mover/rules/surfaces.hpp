#pragma once
// What a bouncing body touches: which way it faces, what it is, and how it moves.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

struct SurfaceMotion {
    Subpixels velocity;
    bool is_turning = false;
};

// In each of these, `step` holds the axes on which something refuses the body.
class Surfaces {
public:
    // motion_of() is for the spot of another body that this one now touches.
    Surfaces(const Cursor& cursor, bool may_be_bodies, FunctionRef<SurfaceMotion(BodyId)> motion_of)
        : cursor_(cursor), motion_of_(motion_of), may_be_bodies_(may_be_bodies) {}

    bool may_move() const { return may_be_bodies_; }

    // A one-way slope refuses a step to the side too, but its normal is that of a floor.
    Pixels normal(Pixels step) const {
        const Window& window = cursor_.window();
        const Pixels solid{window.blocked({step.x, 0}) ? step.x : 0, window.blocked({0, step.y}) ? step.y : 0};
        return solid != Pixels{} ? cursor_.normal(solid) : window.on_one_way({}) ? cursor_.normal(down) : -step;
    }

    Target target(Pixels step) const { return foremost(step).target; }
    SurfaceMotion motion(Pixels step) const { return may_be_bodies_ ? foremost(step).motion : SurfaceMotion{}; }

private:
    struct Surface {
        Target target;
        SurfaceMotion motion;
    };

    // The one that comes on fastest. Of equals it is the first, which underfoot is the one that carries the body.
    PIXHIT_NOINLINE Surface foremost(Pixels step) const {
        std::optional<Surface> best;
        const auto consider = [&](const Target& target) {
            const SurfaceMotion motion = target.body ? motion_of_(target.body) : SurfaceMotion{};
            if (!best || inner(motion.velocity - best->motion.velocity, step) < 0) best = Surface{target, motion};
        };
        for (const Pixels way : {Pixels{0, step.y}, Pixels{step.x, 0}}) {
            if (way != Pixels{}) cursor_.window().for_each_blocker({}, way, consider);
        }
        if (!best) cursor_.window().for_each_blocker({}, down, consider);
        return best.value_or(Surface{});
    }

    const Cursor& cursor_;
    FunctionRef<SurfaceMotion(BodyId)> motion_of_;
    bool may_be_bodies_;
};

} // namespace pixhit::detail
