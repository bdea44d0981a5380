#pragma once

#include "../common/paint.hpp"

inline Image draw_level() {
    Bitmask ground(960, 540);
    for (int x = 0; x < 960; ++x) {
        const double hill = x < 150 ? 0 : x < 430 ? 62 * (1 - std::cos((x - 150) / 44.56)) / 2 : 0;
        ground.fill({x, static_cast<int>(470 - hill), 1, 540});
    }
    ground.draw(Bitmask::polygon({{0, 0}, {34, 0}, {20, 160}, {28, 300}, {14, 540}, {0, 540}}));
    ground.draw(Bitmask::polygon({{960, 0}, {960, 540}, {936, 540}, {936, 0}}));
    ground.draw(
        Bitmask::polygon({{800, 170}, {866, 170}, {866, 420}, {822, 420}, {790, 300}})); // a chimney to wall-jump up
    ground.draw(Bitmask::polygon(
        {{590, 442}, {574, 380}, {610, 350}, {700, 356}, {722, 400}, {712, 442}})); // over a 28-pixel gap
    for (const Rect island : {Rect{90, 220, 170, 60}, {520, 170, 150, 50}}) {
        Bitmask rock = Bitmask::ellipse(island.w, 2 * island.h);
        rock.erase(Bitmask::ellipse(2 * island.w, 2 * island.h).at({-island.w / 2, -island.h}));
        ground.draw(rock.at({island.x, island.y - island.h}));
    }
    return soil(ground, {96, 214, 170}, {112, 96, 150}, {40, 32, 72});
}

inline Image draw_sky(Vec2i size) {
    Image sky = landscape(size.x, size.y, {22, 20, 64}, {226, 132, 140}, {48, 36, 96});
    for (int glow = 130; glow >= 70; glow -= 15) {
        draw_mask(canvas_of(sky), Bitmask::circle(glow).centered().at({380, 120}),
                  {255, 238, 210, static_cast<std::uint8_t>(glow == 70 ? 255 : 18)});
    }
    return sky;
}

// 24x26, facing right, with the body in the middle 14 columns. `stride` is how far apart the feet are.
inline Image draw_ninja(int stride) {
    Bitmask body(24, 26);
    for (const Bitmask& part :
         {Bitmask::circle(13).with_pivot({-6, 0}), Bitmask::line({12, 12}, {12, 17}, 9),
          Bitmask::line({11, 19}, {11 - stride, 24}, 4), Bitmask::line({13, 19}, {13 + stride, 24}, 4)})
        body.draw(part);
    Image ninja = shaded(body, {84, 92, 132}, {30, 32, 58}, {236, 232, 255});
    const Canvas canvas = canvas_of(ninja);
    draw_mask(canvas, Bitmask::box(8, 3).at({10, 5}), {255, 214, 170});
    for (const int x : {13, 16}) draw_line(canvas, {x, 5}, {x, 6}, {10, 10, 20});
    draw_mask(canvas, Bitmask::line({17, 12}, {7, 12}, 2) | Bitmask::line({7, 12}, {1, 13 - stride}, 2), {240, 60, 70});
    return ninja;
}

inline Image draw_plank(int width) { return shaded(Bitmask::box(width, 7), {232, 178, 108}, {150, 96, 56}); }
inline Image draw_raft() {
    return shaded(Bitmask::polygon({{0, 0}, {84, 0}, {72, 14}, {12, 14}}), {150, 220, 255}, {60, 100, 190});
}

inline Image draw_crusher() {
    Image block = shaded(Bitmask::box(56, 60), {200, 204, 220}, {90, 92, 120});
    for (int x = 3; x < 50; x += 13)
        draw_mask(canvas_of(block), Bitmask::polygon({{x, 58}, {x + 5, 46}, {x + 11, 46}, {x + 6, 58}}),
                  {250, 196, 40});
    for (const int x : {11, 33}) draw_mask(canvas_of(block), Bitmask::ellipse(12, 7).at({x, 20}), {220, 40, 50});
    return block;
}

inline Image draw_star() {
    std::vector<Vec2i> corners(10);
    for (std::size_t i = 0; i < 10; ++i)
        corners[i] = rounded(heading(static_cast<float>(i) * 36 - 90) * (i % 2 == 0 ? 11.0F : 5.0F));
    return shaded(Bitmask::polygon(corners), {255, 250, 170}, {255, 180, 30}, {170, 100, 20});
}

inline Image draw_crate() {
    Image crate = shaded(Bitmask::box(24, 24), {222, 168, 98}, {140, 90, 50});
    for (const int y : {2, 21}) draw_line(canvas_of(crate), {2, y}, {21, 23 - y}, {96, 58, 34});
    return crate;
}
