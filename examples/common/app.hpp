#pragma once
// What the games share: the input, the camera, the drawing and the lines of text on top.

// A back end has a Texture, a Display and launch().
#ifdef __EMSCRIPTEN__
#include "canvas/launch.hpp"
#else
#include "sdl/launch.hpp"
#endif

#include "font.hpp"
#include "input.hpp"

#include <chrono>
#include <concepts>
#include <cstdio>

class App : public Input {
public:
    bool overlay = false;
    Vec2i camera; // the game position of the screen's top-left pixel
    int zoom = 1; // screen pixels to a game pixel

    explicit App(Display& display) : display_(display), top_texture_(texture(top_)) {}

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

    Texture texture(Image image) const { return display_.texture(std::move(image)); }

    void draw(const Texture& texture, Vec2i corner, bool mirrored = false, bool flipped = false) const {
        draw(texture, {0, 0, texture.size.x, texture.size.y}, {corner.x, corner.y, texture.size.x, texture.size.y},
             {.mirrored = mirrored, .flipped = flipped});
    }

    // Stretches the part `source` of a texture over `area`.
    void draw(const Texture& texture, Rect source, Rect area, Look look = {}) const {
        display_.draw(texture, source, on_screen(area), look);
    }

    // Textures that `work` draws are cut off outside `area`.
    template <class Work>
    void clipped(Rect area, Work work) const {
        display_.clip(on_screen(area));
        work();
        display_.clip(whole_screen);
    }

    // A layer over all textures, for pixhit's debug drawing and for text. It is in game coordinates.
    Canvas canvas() { return {top_.pixels.data(), screen.x, screen.y, 0, camera}; }

    // Restarts the game on that level. If it cannot be loaded, the old game goes on. Returns the message shown.
    template <class Game>
    std::string open(Game& game, const std::string& path) {
        if constexpr (std::constructible_from<Game, App&, std::string>) {
            try {
                game = Game(*this, path);
                say(path + ": loaded");
            } catch (const std::runtime_error& error) {
                say(error.what());
            }
        } else {
            say(path + ": this game takes no level");
        }
        return message_;
    }

    template <class Game>
    void update(Game& game) {
        if (pressed(SDLK_TAB)) overlay = !overlay;
        microseconds_ *= 0.9; // so it holds about ten frames
        message_frames_ = std::max(0, message_frames_ - 1);
        game.update(*this);
        forget_events();
    }

    template <class Game>
    void render(Game& game) {
        display_.clear();
        std::fill(top_.pixels.begin(), top_.pixels.end(), std::uint8_t{0});
        game.draw(*this);
        if (zoom != 1) { // the game's canvas is magnified, and the text below is not
            draw_top(zoom);
            std::fill(top_.pixels.begin(), top_.pixels.end(), std::uint8_t{0});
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
    }

private:
    static constexpr Rect whole_screen{0, 0, screen.x, screen.y};

    Rect on_screen(Rect area) const {
        return {(area.x - camera.x) * zoom, (area.y - camera.y) * zoom, area.w * zoom, area.h * zoom};
    }

    void draw_top(int magnified) {
        const Rect part{0, 0, screen.x / magnified, screen.y / magnified};
        top_texture_.upload(top_, part);
        display_.draw(top_texture_, part, whole_screen, {});
    }

    Display& display_;
    Image top_ = blank(screen.x, screen.y);
    Texture top_texture_;
    std::string message_;
    int message_frames_ = 0;
    double microseconds_ = 0;
};

// A Game has `controls`, update(app), draw(app) and status(). It is made from the app, and from a level's path if it
// can be.
template <class Game>
int run_game(const char* title, std::vector<std::string> args) try {
    launch<App, Game>(title, std::move(args));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
