#pragma once
// The headless mode: a text file of commands, turned into the same SDL events that a player would cause.
//
//     down KEY / up KEY / press KEY     SDL's key names: E, Space, Left, Tab, Delete
//     mouse X Y                         moves the pointer
//     click BUTTON [2]                  left, middle or right; 2 makes it a double click
//     grab BUTTON / release BUTTON      the two halves of a click, for a drag
//     drop FILE                         as if dropped on the window
//     frames N                          lets time pass
//     report                            prints the game's state
//     expect TEXT                       fails unless that state holds TEXT, in which ? is any character
//     until TEXT                        lets time pass until it does, and fails after 1,200 frames
//     color X Y RRGGBB                  fails unless that pixel of the last frame has that colour
//     save FILE.png                     writes the last frame
//     # TEXT                            a comment

#include "../paint.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

inline bool holds_text(const std::string& state, const std::string& text) {
    const auto matches = [](char found, char wanted) { return wanted == '?' || found == wanted; };
    return std::search(state.begin(), state.end(), text.begin(), text.end(), matches) != state.end();
}

// Calls frames(n) to let time pass, status() for the game's state and picture() for its last frame.
template <class Frames, class Status, class Picture>
void run_script(const std::string& path, Frames frames, Status status, Picture picture) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error(path + ": cannot open the script");
    int x = 0, y = 0, number = 0;
    for (std::string line; std::getline(file, line);) {
        if (++number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        line.erase(line.find_last_not_of(" \t\r") + 1);
        std::string command, rest, button;
        std::istringstream(line) >> command;
        std::getline(std::istringstream(line.substr(line.find(command) + command.size())) >> std::ws, rest);
        std::istringstream words(rest);
        const auto fail = [&](const auto&... parts) {
            std::ostringstream message;
            ((message << path << ", line " << number << ": ") << ... << parts);
            throw std::runtime_error(message.str());
        };
        const auto require = [&](bool holds) {
            if (!holds) fail("cannot make sense of '", line, "'");
        };
        const auto send = [](SDL_Event& event, Uint32 type) {
            event.type = type;
            SDL_PushEvent(&event);
        };
        SDL_Event event{};
        int count = 1;
        if (command == "down" || command == "up" || command == "press") {
            require((event.key.keysym.sym = SDL_GetKeyFromName(rest.c_str())) != SDLK_UNKNOWN);
            if (command != "up") send(event, SDL_KEYDOWN);
            if (command != "down") send(event, SDL_KEYUP);
        } else if (command == "mouse") {
            require(words >> x >> y && words.eof());
            event.motion.x = x;
            event.motion.y = y;
            send(event, SDL_MOUSEMOTION);
        } else if (command == "click" || command == "grab" || command == "release") {
            require(words >> button && (button == "left" || button == "middle" || button == "right") &&
                    (words.eof() || words >> count));
            event.button.button = button == "left"     ? SDL_BUTTON_LEFT
                                  : button == "middle" ? SDL_BUTTON_MIDDLE
                                                       : SDL_BUTTON_RIGHT;
            event.button.clicks = static_cast<Uint8>(count);
            event.button.x = x;
            event.button.y = y;
            if (command != "release") send(event, SDL_MOUSEBUTTONDOWN);
            if (command != "grab") send(event, SDL_MOUSEBUTTONUP);
        } else if (command == "drop") {
            event.drop.file = SDL_strdup(rest.c_str());
            send(event, SDL_DROPFILE);
        } else if (command == "frames") {
            require(words >> count && words.eof() && count >= 0);
            frames(count);
        } else if (command == "report") {
            std::puts(status().c_str());
        } else if (command == "expect" || command == "until") {
            require(!rest.empty());
            for (int left = command == "until" ? 1200 : 0; left > 0 && !holds_text(status(), rest); --left) frames(1);
            if (!holds_text(status(), rest)) fail("wanted '", rest, "', but the state is '", status(), "'");
        } else if (command == "save") {
            write_png(picture(), rest);
        } else if (command == "color") {
            Vec2i pixel;
            int wanted = 0;
            require(words >> pixel.x >> pixel.y >> std::hex >> wanted && words.eof());
            const Color color = color_of(picture(), pixel);
            const int found = color.r << 16 | color.g << 8 | color.b;
            if (found != wanted) fail("wanted the colour ", std::hex, wanted, ", but it is ", found);
        } else {
            require(command.empty() || command[0] == '#');
        }
    }
}
