#pragma once
// Runs a game on SDL's events.
//
//     game [LEVEL] [--headless SCRIPT]

#include "../pace.hpp"
#include "display.hpp"
#include "script.hpp"

#include <chrono>

// Returns false once the player has asked to quit.
template <class App, class Game>
bool take_events(App& app, Game& game) {
    bool goes_on = true;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: app.set_key(event.key.keysym.sym, event.type == SDL_KEYDOWN); break;
        case SDL_MOUSEMOTION: app.mouse = {event.motion.x, event.motion.y}; break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            (event.type == SDL_MOUSEBUTTONDOWN ? app.clicks : app.releases)
                .push_back({event.button.button, {event.button.x, event.button.y}, event.button.clicks});
            break;
        case SDL_DROPFILE:
            app.open(game, event.drop.file);
            SDL_free(event.drop.file);
            break;
        case SDL_QUIT: goes_on = false; break;
        default: break;
        }
    }
    return goes_on && !app.pressed(SDLK_ESCAPE);
}

template <class App, class Game>
void play(Display& display, App& app, Game& game) {
    for (Pace pace; take_events(app, game);) {
        const std::chrono::duration<double, std::milli> now = std::chrono::steady_clock::now().time_since_epoch();
        const int updates = pace.updates_due(now.count());
        if (updates == 0) {
            SDL_Delay(1);
            continue;
        }
        for (int i = 0; i < updates; ++i) app.update(game);
        app.render(game);
        display.present();
    }
}

template <class App, class Game>
void launch(const char* title, std::vector<std::string> args) {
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
    Display display(title, !script.empty());
    App app(display);
    Game game = [&] {
        if constexpr (takes_level) {
            if (!args.empty()) return Game(app, args[0]);
        }
        return Game(app);
    }();
    if (script.empty()) return play(display, app, game);
    run_script(
        script,
        [&](int frames) {
            while (frames-- > 0) {
                take_events(app, game);
                app.update(game);
            }
        },
        [&] { return game.status(); },
        [&] {
            app.render(game);
            display.present();
            return display.picture();
        });
}
