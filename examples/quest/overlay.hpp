#pragma once
// The debug overlay: the terrain's materials, and every body and part that is switched on.

#include "fighter.hpp"

inline void draw_overlay(App& app, const World& world) {
    constexpr Color body{255, 255, 255}, hurtbox{90, 255, 120}, hitbox{255, 60, 60}, ground{255, 170, 255},
        one_way{80, 220, 255}, ladder{255, 220, 0}, water{90, 130, 255};
    const Canvas canvas = app.canvas();
    const Terrain& terrain = world.terrain();
    draw_outline(canvas, terrain.pixels_on(layers::water), water);
    draw_outline(canvas, terrain.pixels_on(layers::ladder), ladder);
    draw_outline(canvas, terrain.pixels_on(layers::terrain), one_way);
    draw_outline(canvas, terrain.solid(), ground);

    const auto draw_on = [&](Layers layer, auto draw, Color color) {
        for (const Target found : world.query_rect(app.view(), {.layers = layer}))
            draw(canvas, world.placed(found.body), color);
    };
    draw_on(layers::actor | layers::solid | layers::sensor, draw_outline, body);
    draw_on(hitboxes, draw_mask, {hitbox.r, hitbox.g, hitbox.b, 190});
    draw_on(hurtboxes, draw_outline, hurtbox);

    Vec2i pen = app.camera + Vec2i{8, app.view().h - line_height};
    for (const auto& [name, color] : {std::pair<std::string_view, Color>{"body", body},
                                      {"hurtbox", hurtbox},
                                      {"hitbox", hitbox},
                                      {"ground", ground},
                                      {"one-way", one_way},
                                      {"ladder", ladder},
                                      {"water", water}}) {
        draw_text(canvas, pen, name, color);
        pen.x += letter_width * static_cast<int>(name.size() + 2);
    }
}
