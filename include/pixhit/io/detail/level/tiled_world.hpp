#pragma once
// Which maps a Tiled world has, and where.

#include <pixhit/io/detail/level/level_plan.hpp>

#include <regex>

namespace pixhit::detail {

struct WorldMap {
    FilePath path;
    Rect area;
};

// std::regex reports a bad pattern only by throwing, so it is given none but these: single characters and simple sets,
// which may repeat, and two plain groups.
inline bool is_simple_pattern(const std::string& pattern) {
    const std::string
        run = R"((([^\\^$|?*+()\[\]{}]|\\[dw._+()-]|\[\^?-?(0-9|a-z|A-Z|[_.+]|\\d)+-?\])([?*+]|\{[1-9]\})?)*)",
        group = "\\(" + run + "\\)";
    const bool is_short =
        pattern.size() <= 100 &&
        std::count(pattern.begin(), pattern.end(), '*') + std::count(pattern.begin(), pattern.end(), '+') <= 6;
    return is_short && std::all_of(pattern.begin(), pattern.end(), [](char c) { return c >= ' '; }) &&
           std::regex_match(pattern, std::regex("\\^?" + run + group + run + group + run + "\\$?"));
}

inline void add_matching_maps(Node pattern, LevelPlan& plan, std::vector<WorldMap>& maps) {
    LevelInput& input = plan.input;
    const std::string text(pattern["regexp"].text());
    if (!is_simple_pattern(text))
        return input.reject("the pattern ", in_quotes(text),
                            " cannot be read; it needs two groups, and no '|' or nesting");
    const std::regex expression(text);
    if (plan.options.read_file)
        return input.reject(
            "its patterns need a folder, which LevelOptions::read_file cannot list; list its maps instead");
    const auto number = [&](const char* name, int absent) { return input.whole(pattern[name], name, absent); };
    const Vec2i step{number("multiplierX", 1), number("multiplierY", 1)};

    std::set<FilePath> files;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(input.beside("."), problem), end; !problem && entry != end;
         entry.increment(problem))
        files.insert(entry->path());
    if (problem) input.reject("cannot list its folder: ", problem.message());
    for (const FilePath& file : files) {
        const std::string name = utf8_of(file.filename());
        std::smatch match;
        if (!std::regex_search(name, match, expression)) continue;
        const Point corner{std::int64_t{integer_in<int>(match.str(1)).value_or(0)} * step.x + number("offsetX", 0),
                           std::int64_t{integer_in<int>(match.str(2)).value_or(0)} * step.y + number("offsetY", 0)};
        if (!is_within(corner, limits::level_reach))
            return input.reject("the map ", in_quotes(name), " lies beyond the limit of ", limits::level_reach);
        maps.push_back({file,
                        {narrow(corner).x, narrow(corner).y, number("mapWidth", magnitude(step.x)),
                         number("mapHeight", magnitude(step.y))}});
    }
}

inline std::vector<WorldMap> maps_of_world(Node world, LevelPlan& plan) {
    LevelInput& input = plan.input;
    std::vector<WorldMap> maps;
    if (!plan.allows_rooms(world["maps"].items().size() + world["patterns"].items().size())) return maps;
    for (const Node map : world["maps"].items()) {
        const auto number = [&](const char* name) { return input.whole(map[name], name); };
        maps.push_back(
            {input.beside(map["fileName"].text()), {number("x"), number("y"), number("width"), number("height")}});
    }
    for (const Node pattern : world["patterns"].items()) {
        if (plan.allows_rooms(maps.size())) add_matching_maps(pattern, plan, maps);
    }
    if (maps.empty()) input.reject("the world has no maps");
    plan.allows_rooms(maps.size());
    return maps;
}

} // namespace pixhit::detail
