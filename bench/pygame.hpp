#pragma once
// pygame's C mask code, called directly, so that no Python is timed.

#ifdef PIXHIT_PEER_PYGAME
#include <pixhit/pixhit.hpp>

#include <memory>

extern "C" {
#include <bitmask.h>
}

namespace bench {

using PygameMask = std::shared_ptr<bitmask_t>;

inline PygameMask blank_pygame_mask(int width, int height) { return {bitmask_create(width, height), bitmask_free}; }

inline PygameMask to_pygame(const pixhit::Bitmask& mask) {
    PygameMask copy = blank_pygame_mask(mask.width(), mask.height());
    for (int x = 0; x < mask.width(); ++x) {
        for (int y = 0; y < mask.height(); ++y) {
            if (mask.get({x, y})) bitmask_setbit(copy.get(), x, y);
        }
    }
    return copy;
}

} // namespace bench
#endif
