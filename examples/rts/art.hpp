#pragma once

#include "../common/paint.hpp"

// Two walls. The first has a gap three small units wide, which no large one fits, and a gateway far to the south.
inline constexpr Rect gateway{400, 460, 16, 44};
inline Bitmask draw_walls(Vec2i size) {
    Bitmask walls(size.x, size.y);
    for (const Rect wall : {Rect{400, 0, 16, 254},
                            {400, 266, 16, 194},
                            {400, 504, 16, 40},
                            {640, 0, 16, 90},
                            {640, 140, 16, 290},
                            {640, 414, 220, 16}})
        walls.fill(wall);
    for (const Rect rock : {Rect{490, 120, 70, 48}, {520, 340, 54, 80}, {760, 150, 90, 40}, {300, 90, 36, 30}})
        walls.draw(Bitmask::ellipse(rock.w, rock.h).at({rock.x, rock.y}));
    return walls;
}

inline Color ground_color(Vec2i p) {
    const Color sand = mix({206, 180, 128}, {172, 144, 100}, 0.6 * noise(p.x, p.y, 50) + 0.4 * noise(p.x, p.y, 3));
    return mix(sand, {104, 140, 80}, (noise(p.x, p.y, 110) + 0.2 * noise(p.x, p.y, 7) - 0.66) * 7);
}

inline Color wall_color(Vec2i p) {
    const bool is_joint = p.y % 6 == 0 || (p.x + p.y / 6 * 4) % 8 == 0;
    return is_joint ? Color{58, 56, 66} : mix({156, 154, 160}, {104, 102, 116}, noise(p.x, p.y, 5));
}

inline Image draw_unit(int diameter, bool selected) {
    return selected ? shaded(Bitmask::circle(diameter), {190, 235, 255}, {70, 150, 250}, {20, 60, 170})
                    : shaded(Bitmask::circle(diameter), {150, 160, 190}, {80, 90, 130}, {44, 48, 76});
}
