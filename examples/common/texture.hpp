#pragma once
// A picture that the renderer holds, and how to show it.

#include "paint.hpp"

#include <SDL.h>

#include <memory>

struct Texture {
    std::shared_ptr<SDL_Texture> handle;
    Vec2i size;

    void upload(Image& image, Rect area) const {
        const SDL_Rect part{area.x, area.y, area.w, area.h};
        SDL_UpdateTexture(handle.get(), &part, pixel_of(image, {area.x, area.y}), 4 * image.width);
    }
};

struct Look {
    bool mirrored = false;
    Color tint{255, 255, 255};
    float degrees = 0; // clockwise about the bottom-left corner
};
