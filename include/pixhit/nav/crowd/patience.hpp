#pragma once
// A unit that gets nowhere for long squeezes past the others, and further each time. So none is held up for good.

#include <pixhit/core/motion.hpp>

namespace pixhit::detail {

class Patience {
public:
    bool is_squeezing() const { return squeeze_left_ > 0; }

    // `effort` is how far it tries to go in this frame, in raw units.
    void note(Vec2i position, std::int64_t radius, std::int64_t effort) {
        const std::int64_t headway = radius + 3;
        // The wider test finds one that is knocked to and fro.
        const bool is_stuck = close_.is_stalled(position, headway, effort),
                   is_circling = wide_.is_stalled(position, 8 * headway, effort);
        if (is_squeezing()) {
            squeeze_left_ -= effort;
            close_ = {position};
        } else if (is_stuck || is_circling) {
            squeeze_left_ = ++squeezes_ * headway * Motion::one;
            if (is_circling) wide_ = {position};
        }
    }

private:
    // Headway is measured from one spot, since a sum of each frame's would count the jitter of whole pixels.
    struct Anchor {
        Vec2i spot;
        std::int64_t wasted = 0;

        bool is_stalled(Vec2i position, std::int64_t headway, std::int64_t effort) {
            constexpr std::int64_t slowest_pace = 8; // effort for each pixel of headway
            const Point gone = widen(position) - widen(spot);
            wasted += effort;
            if (greater(magnitude(gone.x), magnitude(gone.y)) >= headway) *this = {position};
            return wasted > slowest_pace * headway * Motion::one;
        }
    };

    Anchor close_, wide_;
    std::int64_t squeeze_left_ = 0, squeezes_ = 0;
};

} // namespace pixhit::detail
