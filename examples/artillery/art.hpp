#pragma once

#include "../common/paint.hpp"

// In a level's picture, this colour is indestructible.
inline constexpr Color rock_key{255, 0, 0};

inline Image draw_level() {
    Bitmask ground(960, 540), rock(960, 540);
    for (int x = 40; x < 930; ++x) {
        const double shore = std::pow(std::abs(x - 485) / 445.0, 8) * 170;
        ground.fill({x, static_cast<int>(385 + shore + 34 * std::sin(x / 83.0 + 1) + 9 * std::sin(x / 23.0)), 1, 540});
    }
    ground.draw(Bitmask::line({330, 420}, {338, 300}, 16)); // a stack whose top falls if its stem is cut
    ground.draw(Bitmask::ellipse(96, 52).at({292, 262}));
    ground.draw(Bitmask::polygon({{590, 170}, {650, 158}, {760, 166}, {735, 205}, {680, 232}, {625, 210}}));
    ground.erase(Bitmask::line({640, 450}, {760, 470}, 38));
    rock.draw(Bitmask::polygon({{480, 540}, {492, 380}, {520, 300}, {548, 318}, {570, 400}, {592, 540}}));
    Image level = soil(ground, {140, 220, 70}, {196, 138, 84}, {84, 48, 40});
    draw_mask(canvas_of(level), rock, rock_key);
    return level;
}

inline Color rock_color(Vec2i p) {
    return mix({176, 180, 196}, {70, 74, 96},
               std::abs(noise(p.x, p.y, 17) - 0.5) < 0.04 ? 1 : 0.6 * noise(p.x, p.y, 30) + 0.2 * noise(p.x, p.y, 2));
}
inline Color water_color(int depth) {
    return depth < 2 ? Color{225, 245, 255, 230} : mix({70, 160, 230, 190}, {20, 60, 150, 235}, depth / 45.0);
}
inline Image draw_sky(Vec2i size) { return landscape(size.x, size.y, {66, 136, 220}, {232, 242, 250}, {88, 140, 160}); }

// Facing right.
inline Image draw_worm(Color band) {
    const Bitmask body = (Bitmask::line({4, 19}, {10, 18}, 8) | Bitmask::line({11, 17}, {11, 6}, 11)).trimmed();
    Image worm = shaded(body, {255, 214, 200}, {232, 128, 136}, {96, 40, 56});
    const Canvas canvas = canvas_of(worm);
    draw_mask(canvas, Bitmask::box(9, 2).at({7, 2}), band);
    for (const int x : {9, 13}) {
        draw_mask(canvas, Bitmask::box(3, 4).at({x, 5}), {255, 255, 255});
        draw_mask(canvas, Bitmask::box(2, 2).at({x + 1, 6}), {20, 20, 30});
    }
    return worm;
}

inline Image draw_grenade() { return shaded(Bitmask::circle(9), {150, 200, 90}, {30, 80, 30}); }
