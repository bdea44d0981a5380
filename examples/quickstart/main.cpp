// Drops bodies on a level. The cross mask settles them on the terrain, and the grid keeps them apart.
//
//     quickstart [LEVEL.png SPRITE.png [OUT.png]]

#include "art.hpp"

#include <pixhit/io/stb_image.hpp>
#include <pixhit/pixhit.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

using namespace pixhit;

namespace {

constexpr std::size_t wanted_bodies = 300;

struct Scene {
    Bitmask terrain;
    Bitmask sprite; // its pivot is the top left of its solid pixels, where the cross goes too
    CrossMask cross;
    OccupancyGrid<> grid;
    std::vector<int> bodies;
    int fell_out = 0;
};

Image load(const std::string& path) {
    auto image = load_image(path);
    if (!image) throw std::runtime_error(image.error().message);
    return std::move(*image);
}

Scene make_scene(const Image& level, const Image& art, const std::string& sprite_name) {
    const Bitmask terrain = Bitmask::from_alpha(level.view());
    const Bitmask sprite = Bitmask::from_alpha(art.view());
    if (!sprite.any()) {
        throw std::runtime_error(sprite_name + ": the sprite has no solid pixel, because no alpha in it is above 127");
    }
    const Rect box = sprite.bounds();
    const int width = std::max(box.w, 3), height = std::max(box.h, 3);
    const CrossMask cross(width, height, std::max(1, std::min(width, height) / 4));
    return {terrain, sprite.with_pivot({box.x, box.y}), cross, {level.width, level.height}, {}};
}

void scatter(Scene& scene) {
    std::mt19937 random(1); // NOLINT(cert-msc*): the same picture every time
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    for (int tries = 0; tries < 100'000 && scene.bodies.size() < wanted_bodies; ++tries) {
        const Vec2i position{below(scene.terrain.width()),
                             std::min(below(scene.terrain.height()), below(scene.terrain.height()))};
        const int id = static_cast<int>(scene.bodies.size()) + 1;
        if (overlaps(scene.cross.mask().at(position), scene.terrain)) continue;
        if (scene.grid.place(id, scene.sprite.at(position))) scene.bodies.push_back(id);
    }
}

// Tries a step and lets the cross push it back out of the terrain. Returns true if the body ended lower.
bool descend(Scene& scene, int id, Vec2i step) {
    const Vec2i from = scene.grid.position(id);
    const CrossContact contact = scene.cross.contact(from + step, scene.terrain);
    if (contact.ambiguous || !contact.push || contact.push->y <= -step.y || contact.push->y > 0) return false;
    const Vec2i to = from + step + *contact.push;
    if (scene.grid.move(id, to)) return true;
    if (to.y + scene.sprite.bounds().h <= scene.grid.height()) return false;
    ++scene.fell_out;
    return scene.grid.remove(id);
}

// No step is longer than an arm, so a body cannot skip a thin floor.
bool fall(Scene& scene, int id) {
    for (int drop = scene.cross.arm(); drop > 0; drop /= 2) {
        if (descend(scene, id, {0, drop})) return true;
    }
    const bool on_terrain = overlaps(scene.cross.mask().at(scene.grid.position(id) + Vec2i{0, 1}), scene.terrain);
    for (int aside = 1; !on_terrain && aside <= scene.cross.arm(); ++aside) { // roll off the body below
        if (descend(scene, id, {aside, 1}) || descend(scene, id, {-aside, 1})) return true;
    }
    return false;
}

int settle(Scene& scene) {
    int frames = 0;
    for (bool moving = true; moving; ++frames) {
        moving = false;
        for (const int id : scene.bodies) moving |= scene.grid.contains(id) && fall(scene, id);
    }
    return frames;
}

void report(const Scene& scene, int frames) {
    int on_terrain = 0, embedded = 0;
    for (const int id : scene.bodies) {
        if (!scene.grid.contains(id)) continue;
        const Vec2i position = scene.grid.position(id);
        on_terrain += overlaps(scene.cross.mask().at(position + Vec2i{0, 1}), scene.terrain) ? 1 : 0;
        embedded += overlaps(scene.cross.mask().at(position), scene.terrain) ? 1 : 0;
    }
    std::printf("kernel: %s\n", std::string(active_kernel()).c_str());
    std::printf("level %dx%d, sprite %dx%d\n", scene.terrain.width(), scene.terrain.height(), scene.sprite.width(),
                scene.sprite.height());
    std::printf("dropped %zu bodies; all were still after %d frames\n", scene.bodies.size(), frames);
    std::printf("%d on the terrain, %d on other bodies, %d fell out of the level, %d embedded\n", on_terrain,
                static_cast<int>(scene.grid.size()) - on_terrain, scene.fell_out, embedded);
}

void run(const std::vector<std::string>& args) {
    const bool own_art = args.empty();
    const Image level = own_art ? draw_level() : load_level(args[0]);
    const Image sprite = own_art ? draw_sprite() : load(args[1]);
    Scene scene = make_scene(level, sprite, own_art ? "" : args[1]);
    scatter(scene);
    if (scene.bodies.empty()) throw std::runtime_error(args[1] + ": found no room for this sprite in " + args[0]);
    report(scene, settle(scene));

    Image picture = draw_sky(level.width, level.height);
    paste(picture, level, {});
    for (const int id : scene.bodies) {
        if (scene.grid.contains(id)) paste(picture, sprite, scene.grid.position(id) - scene.sprite.pivot());
    }
    const std::string out = args.size() > 2 ? args[2] : "quickstart.png";
    write_png(picture, out);
    std::printf("wrote %s\n", out.c_str());
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 2 || argc > 4) {
        std::fprintf(stderr, "usage: quickstart [LEVEL.png SPRITE.png [OUT.png]]\n");
        return 2;
    }
    run({argv + 1, argv + argc});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
