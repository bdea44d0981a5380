// A mask from an SDL3 surface of any format.
#include <pixhit/pixhit.hpp>

#include <SDL3/SDL.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

pixhit::Bitmask mask_from_surface(SDL_Surface* surface) {
    // Converting also turns a colour key into alpha.
    const Surface rgba(SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32), SDL_DestroySurface);
    if (!rgba) throw std::runtime_error(SDL_GetError());
    return pixhit::Bitmask::from_alpha({static_cast<const std::uint8_t*>(rgba->pixels), rgba->w, rgba->h, rgba->pitch});
}

int main() {
    const Surface sprite(SDL_CreateSurface(30, 20, SDL_PIXELFORMAT_RGB24), SDL_DestroySurface);
    SDL_SetSurfaceColorKey(sprite.get(), true, SDL_MapSurfaceRGB(sprite.get(), 0, 0, 0));
    const SDL_Rect part{5, 5, 10, 4};
    SDL_FillSurfaceRect(sprite.get(), &part, SDL_MapSurfaceRGB(sprite.get(), 255, 0, 0));
    std::printf("%d solid pixels\n", static_cast<int>(mask_from_surface(sprite.get()).count()));
}
