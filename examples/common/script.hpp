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
//     save FILE.png                     writes the last frame

#include <SDL.h>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

// Calls frames(n), report() and save(path) for those commands.
template <class Frames, class Report, class Save>
void run_script(const std::string& path, Frames frames, Report report, Save save) {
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
        const auto require = [&](bool holds) {
            if (!holds)
                throw std::runtime_error(
                    (std::ostringstream() << path << ", line " << number << ": cannot make sense of '" << line << "'")
                        .str());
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
            report();
        } else if (command == "save") {
            save(rest);
        } else {
            require(command.empty() || command[0] == '#');
        }
    }
}
