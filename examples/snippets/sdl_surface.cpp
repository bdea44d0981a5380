// A mask from an SDL2 surface of any format.
#include <pixhit/pixhit.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>
#include <memory>
#include <stdexcept>

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

pixhit::Bitmask mask_from_surface(SDL_Surface* surface) {
    // Converting also turns a colour key into alpha.
    const Surface rgba(SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0), SDL_FreeSurface);
    if (!rgba) throw std::runtime_error(SDL_GetError());
    return pixhit::Bitmask::from_alpha({static_cast<const std::uint8_t*>(rgba->pixels), rgba->w, rgba->h, rgba->pitch});
}

int main() {
    const Surface sprite(SDL_CreateRGBSurfaceWithFormat(0, 30, 20, 32, SDL_PIXELFORMAT_ARGB8888), SDL_FreeSurface);
    const SDL_Rect part{5, 5, 10, 4};
    SDL_FillRect(sprite.get(), &part, SDL_MapRGBA(sprite->format, 255, 0, 0, 255));
    std::printf("%d solid pixels\n", static_cast<int>(mask_from_surface(sprite.get()).count()));
}
