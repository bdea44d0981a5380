#pragma once
// The keys and the pointer. Keys and buttons have SDL's names, whichever back end reports them.

#include "paint.hpp"

#ifdef __EMSCRIPTEN__ // it ships these headers, and only their constants are used
#include <SDL/SDL_keycode.h>
#include <SDL/SDL_mouse.h>
#else
#include <SDL_keycode.h>
#include <SDL_mouse.h>
#endif

#include <set>

struct Click {
    int button = 0;
    Vec2i position;
    int count = 1;
};

class Input {
public:
    // What happened since the last update.
    std::vector<Click> clicks, releases;
    Vec2i mouse;

    bool held(SDL_Keycode key) const { return held_.contains(key) || pressed(key); }
    bool pressed(SDL_Keycode key) const { return pressed_.contains(key); }
    // -1, 0 or 1.
    int axis(SDL_Keycode negative, SDL_Keycode positive) const {
        return (held(positive) ? 1 : 0) - (held(negative) ? 1 : 0);
    }

    void set_key(SDL_Keycode key, bool is_down) {
        if (!is_down) held_.erase(key);
        if (is_down && held_.insert(key).second) pressed_.insert(key);
    }

protected:
    void forget_events() {
        pressed_.clear();
        clicks.clear();
        releases.clear();
    }

private:
    std::set<SDL_Keycode> held_, pressed_;
};
