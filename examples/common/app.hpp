#pragma once
// The window, the input and the fixed time step that the games share.
//
//     game [LEVEL] [--headless SCRIPT]

#define SDL_MAIN_HANDLED
#include "font.hpp"
#include "paint.hpp"
#include "script.hpp"
#include "texture.hpp"

#include <chrono>
#include <cstdio>
#include <memory>
#include <set>

inline constexpr Vec2i screen{960, 540};

template <class T>
T* or_throw(T* made, const char* what) {
    if (!made) throw std::runtime_error(std::string("cannot make ") + what + ": " + SDL_GetError());
    return made;
}

struct Click {
    int button = 0;
    Vec2i position;
    int count = 1;
};

class App {
public:
    // What happened since the last update.
    std::vector<Click> clicks, releases;
    std::string dropped_file;
    Vec2i mouse;
    bool overlay = false, quit = false;
    Vec2i camera; // the game position of the screen's top-left pixel
    int zoom = 1; // screen pixels to a game pixel

    App(const char* title, bool headless) {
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
        top_texture_ = texture(top_);
    }

    bool held(SDL_Keycode key) const { return held_.contains(key) || pressed(key); }
    bool pressed(SDL_Keycode key) const { return pressed_.contains(key); }
    // -1, 0 or 1.
    int axis(SDL_Keycode negative, SDL_Keycode positive) const {
        return (held(positive) ? 1 : 0) - (held(negative) ? 1 : 0);
    }

    // What is on screen, in game coordinates.
    Rect view() const { return {camera.x, camera.y, screen.x / zoom, screen.y / zoom}; }

    // Centres the camera on `target`, as far as the level allows.
    void follow(Vec2i target, Rect level) {
        const auto along = [](int at, int side, int seen) {
            return side < seen ? (side - seen) / 2 : std::clamp(at - seen / 2, 0, side - seen);
        };
        camera = {level.x + along(target.x - level.x, level.w, view().w),
                  level.y + along(target.y - level.y, level.h, view().h)};
    }

    // Counts `work` as collision time.
    template <class Work>
    void timed(Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        microseconds_ += std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }

    void say(const std::string& message) {
        std::printf("%s\n", (message_ = message).c_str());
        message_frames_ = 240;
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

    void draw(const Texture& texture, Vec2i corner, bool mirrored = false, bool upside_down = false) const {
        const SDL_Rect to = on_screen({corner.x, corner.y, texture.size.x, texture.size.y});
        const SDL_RendererFlip flip = mirrored != upside_down ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE;
        mirrored || upside_down ? SDL_RenderCopyEx(renderer_.get(), texture.handle.get(), nullptr, &to,
                                                   upside_down ? 180 : 0, nullptr, flip)
                                : SDL_RenderCopy(renderer_.get(), texture.handle.get(), nullptr, &to);
    }

    // Stretches the part `source` of a texture over `area`.
    void draw(const Texture& texture, Rect source, Rect area, Look look = {}) const {
        const SDL_Rect from{source.x, source.y, source.w, source.h}, to = on_screen(area);
        const SDL_Point hinge{0, to.h};
        SDL_Texture* const handle = texture.handle.get();
        SDL_SetTextureColorMod(handle, look.tint.r, look.tint.g, look.tint.b);
        SDL_SetTextureAlphaMod(handle, look.tint.a);
        look.mirrored || look.degrees != 0 ? SDL_RenderCopyEx(renderer_.get(), handle, &from, &to, look.degrees, &hinge,
                                                              look.mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE)
                                           : SDL_RenderCopy(renderer_.get(), handle, &from, &to);
    }

    // Textures that `work` draws are cut off outside `area`.
    template <class Work>
    void clipped(Rect area, Work work) const {
        const SDL_Rect clip = on_screen(area);
        SDL_RenderSetClipRect(renderer_.get(), &clip);
        work();
        SDL_RenderSetClipRect(renderer_.get(), nullptr);
    }

    // A layer over all textures, for pixhit's debug drawing and for text. It is in game coordinates.
    Canvas canvas() { return {top_.pixels.data(), screen.x, screen.y, 0, camera}; }

    template <class Game>
    void update(Game& game) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) take(event);
        if (pressed(SDLK_TAB)) overlay = !overlay;
        microseconds_ *= 0.9; // so it holds about ten frames
        message_frames_ = std::max(0, message_frames_ - 1);
        if constexpr (std::constructible_from<Game, App&, std::string>) {
            try {
                if (!dropped_file.empty()) game = Game(*this, dropped_file);
            } catch (const std::runtime_error& error) {
                say(error.what());
            }
        }
        game.update(*this);
        pressed_.clear();
        clicks.clear();
        releases.clear();
        dropped_file.clear();
    }

    template <class Game>
    void render(Game& game) {
        SDL_RenderClear(renderer_.get());
        std::ranges::fill(top_.pixels, 0);
        game.draw(*this);
        if (zoom != 1) { // the game's canvas is magnified, and the text below is not
            draw_top(zoom);
            std::ranges::fill(top_.pixels, 0);
        }
        const Canvas hud = canvas_of(top_);
        draw_mask(hud, Bitmask::box(screen.x, 2 * line_height + 7), {12, 14, 28, 200});
        draw_text(hud, {8, 5}, Game::controls);
        draw_text(hud, {8, 5 + line_height}, message_frames_ > 0 ? message_ : game.status(), {255, 214, 120});
        const std::string cost = "collision " + std::to_string(std::lround(microseconds_ / 10)) + " us a frame on " +
                                 std::string(active_kernel());
        if (overlay)
            draw_text(hud, {screen.x - 8 - letter_width * static_cast<int>(cost.size()), 5 + line_height}, cost,
                      {140, 255, 170});
        draw_top(1);
        SDL_RenderPresent(renderer_.get());
    }

    Image picture() const {
        Image frame = blank(screen.x, screen.y);
        SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, frame.pixels.data(), 4 * screen.x);
        return frame;
    }

private:
    SDL_Rect on_screen(Rect area) const {
        return {(area.x - camera.x) * zoom, (area.y - camera.y) * zoom, area.w * zoom, area.h * zoom};
    }

    void draw_top(int magnified) {
        const SDL_Rect part{0, 0, screen.x / magnified, screen.y / magnified};
        top_texture_.upload(top_, {0, 0, part.w, part.h});
        SDL_RenderCopy(renderer_.get(), top_texture_.handle.get(), &part, nullptr);
    }

    void take(const SDL_Event& event) {
        switch (event.type) {
        case SDL_KEYDOWN:
            if (held_.insert(event.key.keysym.sym).second) pressed_.insert(event.key.keysym.sym);
            break;
        case SDL_KEYUP: held_.erase(event.key.keysym.sym); break;
        case SDL_MOUSEMOTION: mouse = {event.motion.x, event.motion.y}; break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            (event.type == SDL_MOUSEBUTTONDOWN ? clicks : releases)
                .push_back({event.button.button, {event.button.x, event.button.y}, event.button.clicks});
            break;
        case SDL_DROPFILE:
            dropped_file = event.drop.file;
            SDL_free(event.drop.file);
            break;
        default: break;
        }
        quit = quit || event.type == SDL_QUIT || pressed(SDLK_ESCAPE);
    }

    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<SDL_Surface> surface_;
    std::shared_ptr<SDL_Renderer> renderer_;
    Image top_ = blank(screen.x, screen.y);
    Texture top_texture_;
    std::set<SDL_Keycode> held_, pressed_;
    std::string message_;
    int message_frames_ = 0;
    double microseconds_ = 0;
};

// Sixty updates a second, however fast it draws. A machine that cannot keep up slows down and does not spiral.
template <class Game>
void play(App& app, Game& game) {
    constexpr std::chrono::nanoseconds step(1'000'000'000 / 60);
    for (auto due = std::chrono::steady_clock::now(); !app.quit;) {
        const auto now = std::chrono::steady_clock::now();
        if (now < due) {
            SDL_Delay(1);
            continue;
        }
        for (due = std::max(due, now - 4 * step); due <= now; due += step) app.update(game);
        app.render(game);
    }
}

// A Game has `controls`, update(app), draw(app) and status(). It is made from the app, and from a level's path if it
// can be.
template <class Game>
int run_game(const char* title, std::vector<std::string> args) try {
    constexpr bool takes_level = std::constructible_from<Game, App&, std::string>;
    std::string script;
    if (const auto flag = std::ranges::find(args, "--headless"); flag != args.end() && flag + 1 != args.end()) {
        script = flag[1];
        args.erase(flag, flag + 2);
    }
    if (args.size() > (takes_level ? 1U : 0U) || (!args.empty() && args[0].starts_with("-"))) {
        throw std::runtime_error(std::string("usage: ") + title + (takes_level ? " [LEVEL]" : "") +
                                 " [--headless SCRIPT]");
    }
    std::atexit(SDL_Quit);
    App app(title, !script.empty());
    Game game = [&] {
        if constexpr (takes_level) {
            if (!args.empty()) return Game(app, args[0]);
        }
        return Game(app);
    }();
    if (script.empty()) return play(app, game), 0;
    run_script(
        script,
        [&](int frames) {
            while (frames-- > 0) app.update(game);
        },
        [&] { return game.status(); },
        [&] {
            app.render(game);
            return app.picture();
        });
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
