#pragma once
// How a bouncing body shares the motion of what it touches, over one frame. Surfaces have already made their move, and
// have pushed and carried the body. That much of its velocity, the drift, is spent.

#include <pixhit/world/mover/rules/ballistics.hpp>
#include <pixhit/world/mover/rules/surfaces.hpp>

namespace pixhit::detail {

// How far others have pushed or carried a body since its last frame.
struct Displacement {
    Subpixels offset;
    bool may_be_own = false; // a turn of its own renews the note of its last motion, whoever made that
};

class Drift {
public:
    Subpixels now() const { return drift_; }
    // The drift before any contact.
    Subpixels carried() const { return carried_; }
    // The velocity of the last surface that it met.
    Subpixels ground() const { return ground_; }
    bool has_touched() const { return has_touched_; }
    // True if all that it has met moves alike, and does not turn.
    bool is_steady() const { return is_steady_; }
    // True if it has kept up with its floor.
    bool rides() const { return ride_.has_value(); }

    PIXHIT_NOINLINE void start(Cursor& cursor, const Surfaces& surfaces, Subpixels velocity,
                               const std::optional<Displacement>& moved) {
        const SurfaceMotion floor = cursor.stance().supported ? surfaces.motion(down) : SurfaceMotion{};
        if (moved && (floor.is_turning || floor.velocity == moved->offset)) {
            ride_ = floor;
            carried_ = moved->offset;
        } else {
            // It must not go back on a push.
            const Subpixels push = moved && !moved->may_be_own ? moved->offset : Subpixels{};
            carried_ = {within(push.x, velocity.x), within(push.y, velocity.y)};
            // A floor that has slid under it must not hold it up, if it was only keeping pace beside that floor's edge.
            const int behind = whole_pixels({within(floor.velocity.x - carried_.x, velocity.x - carried_.x), 0}).x;
            const Pixels way{sign(behind), 0};
            for (int left = magnitude(behind); left > 0 && cursor.can_step(way); --left) {
                cursor.take({way});
                carried_ += in_subpixels(way);
            }
        }
        drift_ = carried_;
    }
    // What a body with no velocity of its own has from a lift. A floor that turns strikes it instead.
    Subpixels lift_velocity() const { return ride_ && !ride_->is_turning ? ride_->velocity : Subpixels{}; }

    void meet(const SurfaceMotion& surface, Pixels normal) {
        is_steady_ = is_steady_ && !surface.is_turning && (!has_touched_ || surface.velocity == ground_);
        has_touched_ = true;
        ground_ = surface.velocity;
        // The surface is already where it ends the frame, so along the normal the body has only its relative way to go.
        drift_ = ride_ && ride_->velocity == ground_ ? ground_
                                                     : carried_ + ballistics::part_along(ground_ - carried_, normal);
    }

private:
    // The nearest value between 0 and `most`.
    static std::int64_t within(std::int64_t value, std::int64_t most) {
        return clamped(value, lesser<std::int64_t>(most, 0), greater<std::int64_t>(most, 0));
    }

    Subpixels carried_, drift_, ground_;
    std::optional<SurfaceMotion> ride_;
    bool has_touched_ = false, is_steady_ = true;
};

} // namespace pixhit::detail
