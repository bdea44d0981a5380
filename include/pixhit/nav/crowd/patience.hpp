#pragma once
// A unit that gets nowhere for long squeezes past the others, and further each time. So none is held up for good.

#include <pixhit/core/motion.hpp>

namespace pixhit::detail {

class Patience {
public:
    bool is_squeezing() const { return squeeze_left_ > 0; }

    // `effort` is how far it tries to go in this frame, in raw units. Headway is measured from an anchor, since a sum
    // of each frame's would count the jitter of whole pixels.
    void note(Vec2i position, std::int64_t radius, std::int64_t effort) {
        constexpr std::int64_t slowest_pace = 8; // effort for each pixel of headway
        const std::int64_t headway = radius + 3;
        const Point gone = widen(position) - widen(anchor_);
        const bool has_moved_on = is_squeezing() || greater(magnitude(gone.x), magnitude(gone.y)) >= headway;
        squeeze_left_ -= is_squeezing() ? effort : 0;
        wasted_ = has_moved_on ? 0 : wasted_ + effort;
        if (has_moved_on) anchor_ = position;
        if (wasted_ > slowest_pace * headway * Motion::one) squeeze_left_ = ++squeezes_ * headway * Motion::one;
    }

private:
    Vec2i anchor_;
    std::int64_t wasted_ = 0, squeeze_left_ = 0, squeezes_ = 0;
};

} // namespace pixhit::detail
