#pragma once
// The screen's size, and how a texture is shown on it.

#include "paint.hpp"

inline constexpr Vec2i screen{960, 540};

struct Look {
    bool mirrored = false;
    Color tint{255, 255, 255};
    float degrees = 0;    // clockwise about the bottom-left corner
    bool flipped = false; // top for bottom
};
