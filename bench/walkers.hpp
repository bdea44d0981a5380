#pragma once
// A level with walkers on it, which pixhit and the plain mover both play.

#include "harness.hpp"
#include "scenes.hpp"

namespace bench {

struct WalkerScene {
    enum class Twist {
        none,
        craters,
        platforms,
        animation,
        blocking,
        grass,
        planks,
        slope,
        up,
        top_down,
        lifts,
        parts
    };
    static constexpr int frames = 24, round_frames = 10 * frames, animation_frames = 8, platform_width = 64,
                         platform_height = 8;

    struct Walker {
        std::size_t sprite;
        Vec2i start, position;
        int velocity; // in quarter pixels
        BodyId id{};
    };

    Bitmask level;
    Twist twist;
    std::vector<std::vector<Bitmask>> sprites; // each with the frames of its animation
    std::vector<Walker> walkers;
    std::vector<Vec2i> platforms, craters, planks;
    Bitmask crater = Bitmask::circle(40), plank = Bitmask::box(100, 4);

    // Walkers start on the ground, clear of each other if they block. They turn when they are stopped, and walk on from
    // batch to batch. They start again if they fall off the level, and all do every four seconds, before they pile up
    // in pits; the craters are then filled in.
    WalkerScene(Bitmask ground, std::size_t count, std::array<int, 3> speeds, Twist scene_twist = Twist::none)
        : level(std::move(ground)), twist(scene_twist) {
        for (const Art& art : up_to(64, bench::sprites())) {
            std::vector<Bitmask>& cycle = sprites.emplace_back(1, art.mask);
            for (int frame = 1; frame < animation_frames; ++frame) cycle.push_back(leaning(art.mask, frame));
        }
        Random random(11);
        const Rect area{0, 0, level.width(), level.height()};
        World taken{Terrain(level)};
        while (twist == Twist::platforms && platforms.size() < 30) {
            const Vec2i at = random.inside(area);
            if (overlaps(Bitmask::box(platform_width + frames, 72).at(at - Vec2i{0, 64}), level)) continue;
            platforms.push_back(at);
            taken.add({Bitmask::box(platform_width, platform_height), at});
        }
        while (walkers.size() < count) {
            const auto sprite = static_cast<std::size_t>(random.between(0, static_cast<int>(sprites.size()) - 1));
            const Bitmask& mask = sprites[sprite][0];
            const auto hit = taken.sweep(mask.at(random.inside(area)), {0, 300});
            const int speed = random.pick(speeds);
            if (!hit || hit->started_inside) continue;
            walkers.push_back({sprite, hit->position, hit->position, random.one_in(2) ? speed : -speed});
            if (twist == Twist::blocking) taken.add({mask, hit->position});
        }
        while (twist == Twist::craters && craters.size() < round_frames)
            craters.push_back(random.pick(walkers).start + random.within(60));
        if (twist == Twist::planks) add_planks();
        if (twist == Twist::lifts) add_lifts(random);
    }

    static bool restarts(int time) { return time % round_frames == 0; }
    // Platforms go to and fro.
    static int platform_way(int frame) { return frame < frames / 2 ? 2 : -2; }
    // Which picture a walker changes to; -1 on the four frames in five that it keeps its own.
    static int picture(std::size_t walker, int time) {
        const int phase = time + static_cast<int>(walker % 40);
        return phase % 5 == 0 ? phase / 5 % animation_frames : -1;
    }

private:
    // One-way terrain. Every fourth walker starts on a plank if there is room, and others pass with their heads in it.
    void add_planks() {
        constexpr int height = 40;
        for (std::size_t i = 0; i < walkers.size(); i += 4) {
            const Bitmask& sprite = sprites[walkers[i].sprite][0];
            const Vec2i start = walkers[i].start - Vec2i{0, height}, corner = start + Vec2i{-30, sprite.height()};
            if (overlaps(sprite.at(start), level) || overlaps(plank.at(corner), level)) continue;
            planks.push_back(corner);
            walkers[i].start = start;
        }
    }

    // One-way platforms, so low that those on the ground pass through them. Every fourth walker starts on one.
    void add_lifts(Random& random) {
        constexpr int headroom = 64, gap = 8;
        const Bitmask lift = Bitmask::box(platform_width, platform_height);
        const Bitmask room = Bitmask::box(platform_width + frames, headroom + platform_height + gap);
        while (platforms.size() < 15) {
            const auto hit = sweep(room.at(random.inside({0, 0, level.width(), level.height()})), {0, 300}, level);
            if (hit && !hit->started_inside) platforms.push_back(hit->position + Vec2i{0, headroom});
        }
        for (std::size_t i = 0; i < walkers.size(); i += 4) {
            const Bitmask& sprite = sprites[walkers[i].sprite][0];
            const Vec2i at = platforms[i / 4 % platforms.size()];
            const Vec2i above = at + Vec2i{random.between(0, platform_width - sprite.width()), -sprite.height()};
            walkers[i].start = sweep(sprite.at(above), {0, headroom}, lift.at(at)).value().position;
        }
    }

    // A frame of a walk cycle: the sprite, rocked a little about its middle, in the same rectangle.
    static Bitmask leaning(const Bitmask& sprite, int frame) {
        const Bitmask turned = sprite.centered().rotated(static_cast<float>(frame < 4 ? 2 * frame : 7 - 2 * frame));
        Bitmask picture(sprite.width(), sprite.height());
        picture.draw(turned.at(sprite.centered().pivot()));
        return picture.any() ? picture.cropped({0, 0, sprite.width(), sprite.height()}) : sprite;
    }
};

} // namespace bench
