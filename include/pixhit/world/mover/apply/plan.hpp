#pragma once

#include <pixhit/world/mover/space/steps.hpp>

namespace pixhit::detail {

// The body's own way, worked out while all else stood still.
struct Plan {
    Way escape; // if it was buried
    Way walk;   // from where that ends
    Motion refused;
    StoredMotion remainder;
    bool is_stuck = false;

    // These take the body as it is before the commit.
    bool changes_nothing(const Body& body) const {
        return escape.strides.empty() && walk.strides.empty() && remainder.raw == body.remainder.raw;
    }
    // A remainder that a wall has cleared was never motion backward.
    Motion fraction_gained(const Body& body) const {
        const auto gained = [](int now, int before, std::int64_t lost) {
            return now == 0 && lost != 0 ? 0 : now - before;
        };
        return Motion::from_raw(gained(remainder.raw.x, body.remainder.raw.x, refused.raw_x()),
                                gained(remainder.raw.y, body.remainder.raw.y, refused.raw_y()));
    }
};

} // namespace pixhit::detail
