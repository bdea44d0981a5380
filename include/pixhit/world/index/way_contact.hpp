#pragma once
// Whether two bodies, one of them swept, have touched since the last pairs were found. Each is taken to have gone in a
// straight line, and to have made its turn at an even pace on the way.

#include <pixhit/resolve/detail/cast.hpp>
#include <pixhit/world/state/state.hpp>

namespace pixhit::detail {

inline Point travel_of(const Body& body) { return widen(body.position) - widen(body.swept_from); }

// Null unless the body has turned.
inline const Extras* swinging(const Population& state, std::uint32_t body) {
    const Extras* const extras = state.extras.find(body);
    return extras && extras->swing ? extras : nullptr;
}

// All that a turning body may cover, were it at its position throughout.
inline Box box_of_swing(const Body& body, const Extras& extras) {
    return box_at(widen(body.position + extras.mirror.of({}))).grown(extras.swing.radius());
}

class TurningContact {
public:
    // The first body has turned.
    TurningContact(const Population& state, std::uint32_t turner, std::uint32_t other)
        : turner_(state.bodies[turner]), other_(state.bodies[other]), turn_(state.extras[turner]),
          other_turn_(swinging(state, other)), way_(travel_of(other_) - travel_of(turner_)),
          moments_(greater(greater(way_.length(), steps_of(&turn_)), steps_of(other_turn_))) {}

    bool found() const { return touches(turner_.stamp(), other_.stamp()) || found_between(0, moments_); }

private:
    static std::int64_t steps_of(const Extras* turn) { return turn ? magnitude(turn->swing.steps()) : 0; }
    std::int64_t share(std::int64_t whole, std::int64_t moment) const {
        return moments_ == 0 ? 0 : (whole * moment + moments_ / 2) / moments_;
    }

    // The turner is held at its position, so the other body is this far from its own.
    Point offset_at(std::int64_t moment) const {
        return way_.offset(way_.after(share(way_.length(), moment))) - way_.offset(way_.after(way_.length()));
    }
    Pose pose_at(std::int64_t moment, const Body& body, const Extras* turn, Point offset) const {
        if (!turn) return Pose(body.stamp().moved(offset));
        return turn->swing.pose(share(steps_of(turn), moment), widen(body.position + turn->mirror.of({})) + offset,
                                turn->mirror.flip());
    }

    // It halves the time, and drops each half in which the two come nowhere near.
    bool found_between(std::int64_t first, std::int64_t last) const {
        if (first > last) return false;
        const std::int64_t middle = (first + last) / 2, steps = steps_of(&turn_);
        const Pose pose = pose_at(middle, turner_, &turn_, {});
        const Box box = other_turn_ ? box_of_swing(other_, *other_turn_) : other_.stamp().hull();
        const Box passed = spanning(box.moved(offset_at(first)), box.moved(offset_at(last)));
        constexpr int rounding = 3; // of the middle moment, of its step and of a pixel's source
        const std::int64_t rim_travel = (share(steps, last) - share(steps, first)) / 2 + rounding;
        if (!pose.may_reach(passed & box_of_swing(turner_, turn_), rim_travel)) return false;
        return pose.covers(pose_at(middle, other_, other_turn_, offset_at(middle))) ||
               found_between(first, middle - 1) || found_between(middle + 1, last);
    }

    const Body &turner_, &other_;
    const Extras& turn_;
    const Extras* other_turn_;
    PixelLine way_; // of the other body, as the turner sees it
    std::int64_t moments_;
};

inline bool touched_on_the_way(const Population& state, std::uint32_t first, std::uint32_t second) {
    if (swinging(state, first)) return TurningContact(state, first, second).found();
    if (swinging(state, second)) return TurningContact(state, second, first).found();
    const Body &a = state.bodies[first], &b = state.bodies[second];
    const PixelLine path(travel_of(a) - travel_of(b));
    const Stamp start = stamp_of(a.shape.at(a.swept_from)), other = stamp_of(b.shape.at(b.swept_from));
    return path.may_meet(offsets_toward(start.hull(), other.hull())) &&
           (touches(start, other) || last_free_place(start, path, other));
}

} // namespace pixhit::detail
