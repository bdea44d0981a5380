// A level from Tiled: tiled_level hill.tmx
#include <pixhit/io/tiled.hpp>
#include <pixhit/pixhit.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace pixhit;
    const Result<Level> level = load_tiled(argc > 1 ? argv[1] : "hill.tmx");
    if (!level) return std::puts(level.error().message.c_str()), 1;
    for (const std::string& warning : level->warnings) std::puts(warning.c_str());

    World world(level->terrain);
    for (const LevelObject& object : level->objects) {
        if (object.name != "hero") continue;
        const BodyId hero = world.add({Bitmask::box(8, 16).with_pivot({4, 16}), object.position});
        const Vec2i feet = world.move(hero, {0, 100}).position;
        std::printf("the hero lands at %d %d\n", feet.x, feet.y);
    }
    return 0;
}
