// Draws the cookbook's pictures by running its recipes, into the current folder.

#include "figure.hpp"

#include <functional>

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
    const BodyId id = world.add({.shape = Bitmask::circle(16).centered(),
                                 .position = {100, 110},
                                 .mover = {.max_slope_degrees = 70, .constant_speed = true}});
    world.move(id, {0, 30});
    constexpr int frames = 12;
    for (int frame = 0; frame <= frames; ++frame) {
        draw_outline(canvas, world.placed(id), by_time(frame, frames));
        draw_line(canvas, world.position(id), world.position(id) + world.mover(id).up * 12, note_color);
        recipes::run_loop(world, id, 22);
    }
    figure.save("loop.png");
}

void rope() {
    Figure figure(1, panel);
    const Bitmask level = level_of({{0, 14, 200, 6}, {90, 20, 110, 40}});
    const Canvas canvas = figure.next(level, "a bend at the corner");
    const World world{Terrain(level)};
    recipes::Rope rope{{{70, 20}}};
    for (int x = 30; x <= 180; x += 2) {
        const Vec2i hand{x, 112 - (x - 80) * (x - 80) / 300};
        rope.follow(world, hand - Vec2i{2, 0}, hand);
        if (x % 30 != 0) continue;
        for (std::size_t i = 0; i < rope.bends.size(); ++i)
            draw_line(canvas, rope.bends[i], i + 1 < rope.bends.size() ? rope.bends[i + 1] : hand, by_time(x, 180));
        draw_outline(canvas, hero_shape().at(hand + Vec2i{0, 16}), by_time(x, 180));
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
        draw_line(canvas, middle, middle + rounded(knock.velocity * 5.0F), before_color);
    }
    figure.save("blast.png");
}

} // namespace

int main() {
    hero();
    loop();
    rope();
    blast();
}
