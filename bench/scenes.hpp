#pragma once
// The sprites and terrains to time: real art if PIXHIT_ART names some, generated shapes otherwise.

#include "support/art.hpp"
#include "support/random.hpp"

#include <pixhit/pixhit.hpp>

namespace bench {

using namespace pixhit;

// Enough that the branch predictor cannot learn them.
inline constexpr std::size_t position_count = 30'000;

inline Bitmask generated_sprite(int side, Random& random) {
    Bitmask sprite(side, side * random.between(70, 100) / 100);
    for (int i = 0; i < 6; ++i) {
        const Bitmask disc = Bitmask::circle(side * random.between(30, 65) / 100);
        sprite.draw(
            disc.at(random.inside({0, 0, sprite.width() - disc.width() + 1, sprite.height() - disc.height() + 1})));
    }
    return sprite;
}

// From smallest to largest.
inline const std::vector<Art>& sprites() {
    static const std::vector<Art> all = [] {
        std::vector<Art> list = art_sprites();
        Random random(1);
        for (const int side : {8, 16, 24, 32, 40, 48, 64, 96, 128, 256}) {
            if (art_sprites().empty()) list.push_back({"blob-" + std::to_string(side), generated_sprite(side, random)});
        }
        std::ranges::stable_sort(list, {}, [](const Art& art) { return art.mask.width() * art.mask.height(); });
        return list;
    }();
    return all;
}

inline const std::vector<Art>& terrains() {
    static const std::vector<Art> all = !art_terrains().empty()
                                            ? art_terrains()
                                            : std::vector<Art>{{"hills-2048", Random(2).terrain(2048, 1024)},
                                                               {"hills-4096", Random(3).terrain(4096, 2048)}};
    return all;
}

// Sprites take the terrains in turn.
inline const Art& terrain_for(std::size_t sprite_index) { return terrains()[sprite_index % terrains().size()]; }

inline Rect positions_inside(const Bitmask& sprite, const Bitmask& terrain) {
    return {0, 0, std::max(1, terrain.width() - sprite.width()), std::max(1, terrain.height() - sprite.height())};
}

// Wherever their boxes meet, edges included.
inline Rect positions_meeting(const Bitmask& sprite, const Bitmask& other) {
    return {1 - sprite.width(), 1 - sprite.height(), sprite.width() + other.width() - 1,
            sprite.height() + other.height() - 1};
}

inline std::vector<Vec2i> random_positions(Rect area, std::size_t count = position_count) {
    Random random(4);
    std::vector<Vec2i> positions(count);
    for (Vec2i& position : positions) position = random.inside(area);
    return positions;
}

constexpr std::int64_t as_answer(Vec2i v) { return std::int64_t{v.y} * 100'003 + v.x; }

} // namespace bench
