#pragma once
// A picture, a Tiled map or an LDtk project, as something to play on.

#include "../common/level_view.hpp"

#if defined(PIXHIT_TILED) && defined(PIXHIT_LDTK)
#include <pixhit/io/ldtk.hpp>
#include <pixhit/io/tiled.hpp>
#endif

#include <cstdio>

struct Playground {
    Terrain terrain; // with its origin at (0, 0)
    Image picture;
    std::optional<Vec2i> start{};
    std::optional<LevelView> tiles{}; // drawn in place of the picture
};

inline Playground playground_of(const Image& picture) { return {Terrain::from_image(picture.view()), picture}; }

// Throws one line that names the file and what is wrong with it.
inline Playground open_level([[maybe_unused]] const App& app, const std::string& path) {
    const std::string type = std::filesystem::path(path).extension().string();
    if (type != ".tmx" && type != ".tmj" && type != ".json" && type != ".world" && type != ".ldtk")
        return playground_of(load_level(path));
#if defined(PIXHIT_TILED) && defined(PIXHIT_LDTK)
    const Result<Level> level = type == ".ldtk" ? load_ldtk(path) : load_tiled(path);
    if (!level) throw std::runtime_error(level.error().message);
    const bool is_playable = level->terrain.pixels_on(layers::terrain).any() && (~level->terrain.solid()).any();
    if (!is_playable) throw std::runtime_error(level->warnings.at(0));
    for (const std::string& warning : level->warnings) std::fprintf(stderr, "%s\n", warning.c_str());

    LevelView tiles(app, *level, level->terrain.origin());
    for (const std::string& problem : tiles.problems()) std::fprintf(stderr, "%s\n", problem.c_str());

    const Bitmask ground = level->terrain.pixels_on(layers::terrain, false),
                  planks = level->terrain.pixels_on(layers::terrain) ^ ground;
    Playground made{Terrain(ground), {}};
    made.terrain.fill(planks, made.terrain.add_material(materials::platform));
    if (tiles.shows_anything() && tiles.problems().empty()) {
        made.tiles = std::move(tiles);
    } else {
        made.picture = soil(ground, {96, 214, 170}, {112, 96, 150}, {40, 32, 72});
        draw_mask(canvas_of(made.picture), planks, {232, 178, 108});
    }
    for (const LevelObject& object : level->objects) {
        if (object.name == "hero" || object.name == "Player") made.start = object.position - level->terrain.origin();
    }
    return made;
#else
    throw std::runtime_error(path + ": this build has no level loaders; see examples/README.md");
#endif
}
