#pragma once
// Textures, drawn by SDL in a window or, when headless, in memory.

#define SDL_MAIN_HANDLED
#include "../look.hpp"

#include <SDL.h>

#include <memory>

template <class T>
T* or_throw(T* made, const char* what) {
    if (!made) throw std::runtime_error(std::string("cannot make ") + what + ": " + SDL_GetError());
    return made;
}

struct Texture {
    std::shared_ptr<SDL_Texture> handle;
    Vec2i size;

    void upload(Image& image, Rect area) const {
        const SDL_Rect part{area.x, area.y, area.w, area.h};
        SDL_UpdateTexture(handle.get(), &part, pixel_of(image, {area.x, area.y}), 4 * image.width);
    }
};

class Display {
public:
    Display(const char* title, bool headless) {
        SDL_SetMainReady();
        if (headless) {
            SDL_Init(SDL_INIT_EVENTS);
            surface_.reset(or_throw(SDL_CreateRGBSurfaceWithFormat(0, screen.x, screen.y, 32, SDL_PIXELFORMAT_RGB888),
                                    "a surface"),
                           SDL_FreeSurface);
        } else {
            const std::string driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
            if (driver == "dummy" || driver == "offscreen") {
                throw std::runtime_error("there is no display to open a window on; run with --headless SCRIPT instead "
                                         "(see examples/README.md)");
            }
            window_.reset(or_throw(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, screen.x,
                                                    screen.y, SDL_WINDOW_RESIZABLE),
                                   "a window"),
                          SDL_DestroyWindow);
        }
        renderer_.reset(
            or_throw(headless ? SDL_CreateSoftwareRenderer(surface_.get()) : SDL_CreateRenderer(window_.get(), -1, 0),
                     "a renderer"),
            SDL_DestroyRenderer);
        SDL_RenderSetLogicalSize(renderer_.get(), screen.x, screen.y);
    }

    Texture texture(Image image) const {
        Texture made{{or_throw(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                 image.width, image.height),
                               "a texture"),
                      SDL_DestroyTexture},
                     {image.width, image.height}};
        SDL_SetTextureBlendMode(made.handle.get(), SDL_BLENDMODE_BLEND);
        made.upload(image, {0, 0, image.width, image.height});
        return made;
    }

    void clear() { SDL_RenderClear(renderer_.get()); }

    void clip(Rect area) {
        const SDL_Rect kept{area.x, area.y, area.w, area.h};
        SDL_RenderSetClipRect(renderer_.get(), &kept);
    }

    void draw(const Texture& texture, Rect source, Rect area, Look look) {
        const SDL_Rect from{source.x, source.y, source.w, source.h}, to{area.x, area.y, area.w, area.h};
        const SDL_Point hinge{0, to.h};
        const auto flip = static_cast<SDL_RendererFlip>((look.mirrored ? SDL_FLIP_HORIZONTAL : 0) |
                                                        (look.flipped ? SDL_FLIP_VERTICAL : 0));
        SDL_Texture* const handle = texture.handle.get();
        SDL_SetTextureColorMod(handle, look.tint.r, look.tint.g, look.tint.b);
        SDL_SetTextureAlphaMod(handle, look.tint.a);
        if (flip != SDL_FLIP_NONE || look.degrees != 0) {
            SDL_RenderCopyEx(renderer_.get(), handle, &from, &to, look.degrees, &hinge, flip);
        } else {
            SDL_RenderCopy(renderer_.get(), handle, &from, &to);
        }
    }

    void present() { SDL_RenderPresent(renderer_.get()); }

    Image picture() const {
        Image frame = blank(screen.x, screen.y);
        SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, frame.pixels.data(), 4 * screen.x);
        return frame;
    }

private:
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<SDL_Surface> surface_;
    std::shared_ptr<SDL_Renderer> renderer_;
};
