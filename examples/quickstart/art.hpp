#pragma once

#include "../common/paint.hpp"

inline Image draw_sky(int width, int height) {
    return paint(width, height, [&](int /*x*/, int y) {
        return mix({96, 150, 210}, {215, 230, 240}, 1.0 * y / height);
    });
}

inline Image draw_level() {
    Bitmask ground(1280, 640);
    for (int x = 0; x < 1280; ++x)
        ground.fill({x, static_cast<int>(500 + 55 * std::sin(x / 110.0) + 22 * std::sin(x / 37.0)), 1, 640});
    for (const Vec2i island : {Vec2i{260, 290}, {660, 210}, {1020, 320}}) {
        ground.draw(
            Bitmask::polygon({{-130, -8}, {-40, 6}, {50, 8}, {130, -10}, {70, 44}, {0, 70}, {-80, 40}}).at(island));
    }
    return soil(ground, {120, 200, 80}, {170, 120, 80}, {80, 55, 45});
}

inline Image draw_sprite() { return shaded(Bitmask::circle(22), {255, 225, 130}, {225, 85, 40}, {90, 35, 25}); }

inline void paste(Image& target, const Image& source, Vec2i corner) {
    for (int y = std::max(0, -corner.y); y < std::min(source.height, target.height - corner.y); ++y) {
        for (int x = std::max(0, -corner.x); x < std::min(source.width, target.width - corner.x); ++x) {
            const std::uint8_t* over = source.pixels.data() + 4 * (std::ptrdiff_t{y} * source.width + x);
            std::uint8_t* under = pixel_of(target, corner + Vec2i{x, y});
            for (int c = 0; c < 3; ++c)
                under[c] = static_cast<std::uint8_t>((over[c] * over[3] + under[c] * (255 - over[3])) / 255);
        }
    }
}
