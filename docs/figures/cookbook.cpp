// Draws the cookbook's pictures by running its recipes, into the current folder.

#include "figure.hpp"

// The page's own includes, which would not work inside a namespace.
#include <pixhit/resolve/tether.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace recipes {

#include "recipes.inc"

} // namespace recipes

namespace {

constexpr Vec2i panel{200, 130};

Bitmask level_of(std::initializer_list<Rect> blocks) {
    Bitmask level(panel.x, panel.y);
    for (const Rect block : blocks) level.fill(block);
    return level;
}

Bitmask hero_shape() { return Bitmask::box(8, 16).with_pivot({4, 16}); }
Color by_time(int frame, int frames) { return mix(before_color, after_color, 1.0 * frame / frames); }

void hero() {
    Figure figure(1, {200, 160});
    Bitmask level(200, 160);
    for (const Rect block : {Rect{0, 152, 200, 8}, {0, 42, 40, 30}, {120, 40, 12, 120}}) level.fill(block);
    const Canvas canvas = figure.next(level, "jump, wall jump, ledge grab");
    World world{Terrain(level)};
    recipes::Hero hero{world.add({hero_shape(), {60, 152}})};
    constexpr int frames = 72;
    for (int frame = 0, way = 1; frame <= frames; ++frame) {
        const bool kicks = hero.last.on_wall && way > 0;
        hero.update(world, {way, frame == 6 || kicks});
        if (kicks) way = -1;
        if (frame % 4 == 0) draw_outline(canvas, world.placed(hero.id), by_time(frame, frames));
    }
    figure.save("hero.png");
}

void loop() {
    Figure figure(1, panel);
    Bitmask level = level_of({{0, 14, 200, 116}});
    level.erase(Bitmask::circle(108).at({46, 18}));
    const Canvas canvas = figure.next(level, "yellow is up");
    World world{Terrain(level)};
    recipes::Looper ball{world.add({.shape = Bitmask::circle(16).centered(),
                                    .position = {100, 117},
                                    .mover = {.max_slope_degrees = 70, .constant_speed = true}})};
    while (ball.flying) ball.update(world, 0);
    constexpr int frames = 36;
    for (int frame = 0; frame <= frames; ++frame) {
        if (frame % 3 == 0) {
            const Vec2i middle = world.position(ball.id);
            draw_outline(canvas, world.placed(ball.id), by_time(frame, frames));
            draw_line(canvas, middle, middle + world.mover(ball.id).up * 12, note_color);
        }
        ball.update(world, 7);
    }
    figure.save("loop.png");
}

void vehicle() {
    Figure figure(1, {200, 90});
    Bitmask level(200, 90);
    for (int x = 0; x < 200; ++x) level.fill({x, static_cast<int>(62 + 18 * std::cos(x / 31.0)), 1, 90});
    const Canvas canvas = figure.next(level, "it leans to the lower side");
    World world{Terrain(level)};
    const RotationSet hull((Bitmask::box(24, 7).centered() | Bitmask::box(10, 5).with_pivot({5, 8})), 180);
    recipes::Vehicle tank{world.add({hull[0], {14, 72}})};
    constexpr int frames = 170;
    for (int frame = 0; frame <= frames; ++frame) {
        tank.drive(world, hull, 1);
        if (frame % 34 == 0) draw_outline(canvas, world.placed(tank.id), by_time(frame, frames));
    }
    figure.save("vehicle.png");
}

void rope() {
    Figure figure(1, panel);
    Bitmask level = level_of({{0, 14, 200, 6}, {100, 20, 100, 20}});
    level.draw(Bitmask::circle(5).at({108, 68}));
    const Canvas canvas = figure.next(level, "it bends at a corner and a peg");
    World world{Terrain(level)};
    const BodyId id = world.add({hero_shape().centered(), {12, 62}});
    recipes::Rope rope(world, id, {94, 19});
    Motion velocity;
    constexpr int frames = 54;
    for (int frame = 0; frame <= frames; ++frame) {
        rope.swing(world, id, velocity);
        if (frame % 9 != 0) continue;
        const std::span points = rope.line.points();
        for (std::size_t i = 1; i < points.size(); ++i)
            draw_line(canvas, points[i - 1].air, points[i].air, by_time(frame, frames));
        draw_outline(canvas, world.placed(id), by_time(frame, frames));
    }
    figure.save("rope.png");
}

void blast() {
    Figure figure(1, panel);
    const Bitmask level = level_of({{0, 100, 200, 30}, {122, 70, 5, 30}, {50, 60, 30, 4}});
    const Canvas canvas = figure.next(level, "green has cover");
    constexpr Vec2i centre{100, 90};
    const Patch exposed = visible_from(centre, 60, level);
    draw_mask(canvas, exposed.mask.at(exposed.position), {255, 220, 0, 60});
    World world{Terrain(level)};
    for (const Vec2i feet : {Vec2i{70, 100}, {140, 100}, {110, 60}, {58, 60}})
        draw_outline(canvas, world.placed(world.add({hero_shape(), feet})), after_color);
    for (const recipes::Knock& knock : recipes::blast(world, centre)) {
        const Vec2i middle = world.position(knock.body) - Vec2i{0, 8};
        draw_outline(canvas, world.placed(knock.body), before_color);
        draw_line(canvas, middle, middle + (knock.velocity * 4).whole(), before_color);
    }
    figure.save("blast.png");
}

} // namespace

int main() {
    hero();
    loop();
    vehicle();
    rope();
    blast();
}
