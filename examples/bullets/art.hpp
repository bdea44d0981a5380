#pragma once

#include "../common/paint.hpp"

inline Image draw_space(Vec2i size) {
    return paint(size.x, size.y, [](int x, int y) {
        const Color nebula = mix(mix({6, 6, 22}, {52, 20, 78}, 1.6 * noise(x, y, 170) * noise(x, y, 47) - 0.15),
                                 {10, 48, 84}, noise(x + 900, y, 230) - 0.45);
        return noise(x, y, 1) > 0.995 && noise(y, x, 1) > 0.6 ? Color{190, 200, 255} : nebula;
    });
}

// It points up, and has gaps that bullets fly through.
inline Image draw_ship(int size, Color light, Color dark) {
    const Bitmask half =
        Bitmask::polygon(
            {{0, -30}, {6, -16}, {8, 0}, {20, 6}, {22, -18}, {27, -18}, {31, 22}, {22, 15}, {9, 17}, {7, 26}, {0, 22}})
            .scaled(static_cast<float>(size) / 62);
    Image ship = shaded(half | half.scaled(-1, 1), light, dark, {240, 245, 255});
    draw_mask(canvas_of(ship),
              Bitmask::ellipse(size / 8, size / 4).centered().at({ship.width / 2, ship.height * 2 / 5}), {20, 40, 90});
    return ship;
}
