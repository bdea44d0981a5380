#pragma once

#include "../common/paint.hpp"

inline Image draw_field(Vec2i size) {
    return paint(size.x, size.y, [](int x, int y) {
        const Color grass = mix({96, 150, 78}, {62, 116, 66}, 0.6 * noise(x, y, 60) + 0.4 * noise(x, y, 3));
        const double from_road = std::abs(y - 300 - 70 * std::sin(x / 150.0)) + 14 * noise(x, y, 9);
        return mix(mix({196, 172, 122}, {160, 134, 96}, noise(x, y, 4)), grass, (from_road - 26) / 8);
    });
}

inline Image draw_tank() {
    Image tank = blank(36, 28);
    const Canvas canvas = canvas_of(tank);
    for (const int y : {0, 21}) {
        draw_mask(canvas, Bitmask::line({3, y + 3}, {26, y + 3}, 7), {44, 46, 56});
        for (int x = 3; x < 28; x += 3) draw_line(canvas, {x, y + 1}, {x, y + 5}, {100, 104, 116});
    }
    for (const auto& [part, color] : {std::pair{Bitmask::box(24, 18).with_pivot({-3, -5}), Color{70, 120, 200}},
                                      {Bitmask::box(20, 4).with_pivot({-16, -12}), {190, 205, 225}},
                                      {Bitmask::circle(14).with_pivot({-7, -7}), {120, 170, 240}}}) {
        draw_mask(canvas, part, color);
        draw_outline(canvas, part, {20, 30, 60});
    }
    return tank;
}

inline Image draw_aircraft() {
    const Bitmask half =
        Bitmask::polygon({{0, 0}, {44, 0}, {36, 4}, {26, 5}, {15, 20}, {10, 20}, {14, 5}, {7, 4}, {2, 10}, {0, 10}});
    Image aircraft = shaded(half | half.scaled(1, -1), {255, 240, 220}, {230, 110, 60});
    draw_mask(canvas_of(aircraft), Bitmask::ellipse(9, 4).at({28, 18}), {50, 110, 190});
    return aircraft;
}

inline Image draw_boulder(int size) {
    std::vector<Vec2i> corners(11);
    for (int i = 0; Vec2i & corner : corners) {
        corner =
            rounded(heading(static_cast<float>(i) * 33) * static_cast<float>(size * (0.65 + 0.35 * noise(i, size, 1))));
        ++i;
    }
    return shaded(Bitmask::polygon(corners), {190, 186, 180}, {84, 82, 96});
}
