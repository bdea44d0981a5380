#pragma once
// Hands a game to the web page in examples/web, which calls it for each event and each frame.

#include "../input.hpp"
#include "../pace.hpp"
#include "display.hpp"

#include <emscripten/bind.h>

#include <map>

// `name` is a KeyboardEvent's `key`, in lower case.
inline std::optional<SDL_Keycode> key_named(const std::string& name) {
    static const std::map<std::string, SDL_Keycode> keys{
        {"arrowleft", SDLK_LEFT}, {"arrowright", SDLK_RIGHT}, {"arrowup", SDLK_UP},  {"arrowdown", SDLK_DOWN},
        {"tab", SDLK_TAB},        {"delete", SDLK_DELETE},    {"enter", SDLK_RETURN}};
    if (name.size() == 1) return name[0]; // SDL's code for a character is the character
    const auto found = keys.find(name);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
}

template <class App, class Game>
class Session {
public:
    // Returns false for a key that no game knows, which the browser should have.
    bool key(const std::string& name, bool is_down) {
        const std::optional<SDL_Keycode> code = key_named(name);
        if (code) app_.set_key(*code, is_down);
        return code.has_value();
    }

    void point(int x, int y) { app_.mouse = {x, y}; }

    // `number` is a MouseEvent's `button`, which has SDL's order.
    void button(int number, bool is_down, int count) {
        (is_down ? app_.clicks : app_.releases).push_back({SDL_BUTTON_LEFT + number, app_.mouse, count});
    }

    std::string open(const std::string& path) { return app_.open(game_, path); }

    // Returns whether there is a new frame.
    bool advance(double milliseconds) {
        const int updates = pace_.updates_due(milliseconds);
        for (int i = 0; i < updates; ++i) app_.update(game_);
        if (updates > 0) app_.render(game_);
        return updates > 0;
    }

    emscripten::val frame() const {
        return emscripten::val(emscripten::typed_memory_view(display_.frame().size(), display_.frame().data()));
    }
    std::string status() const { return game_.status(); }
    std::string kernel() const { return std::string(active_kernel()); }
    std::string controls() const { return Game::controls; }

private:
    Display display_;
    App app_{display_};
    Game game_{app_};
    Pace pace_;
};

template <class App, class Game>
void launch(const char* /*title*/, const std::vector<std::string>& /*args*/) {
    using Bound = Session<App, Game>;
    emscripten::class_<Bound>("Session")
        .template constructor<>()
        .function("key", &Bound::key)
        .function("point", &Bound::point)
        .function("button", &Bound::button)
        .function("open", &Bound::open)
        .function("advance", &Bound::advance)
        .function("frame", &Bound::frame)
        .function("status", &Bound::status)
        .function("kernel", &Bound::kernel)
        .function("controls", &Bound::controls);
}
