// Draws the manual's pictures with the library's own debug drawing, into the current folder.

#include "figure.hpp"

namespace {

void three_ideas() {
    Figure figure(3, {100, 70});
    OccupancyGrid<> grid(100, 70);
    const Bitmask shapes[] = {Bitmask::circle(26), Bitmask::box(22, 18),
                              Bitmask::polygon({{0, 24}, {16, 0}, {32, 24}})};
    const Vec2i places[] = {{8, 18}, {34, 44}, {60, 18}};
    for (int i = 0; i < 3; ++i) grid.place(i + 1, shapes[i].at(places[i]));
    Canvas canvas = figure.next({}, "grid: owners");
    draw_owners(canvas, grid);
    for (int i = 0; i < 3; ++i)
        draw_text(canvas, places[i] + shapes[i].centered().pivot() - Vec2i{2, 3}, std::to_string(i + 1));

    const Bitmask ball = Bitmask::circle(30), ramp = Bitmask::polygon({{0, 32}, {32, 4}, {32, 32}});
    canvas = figure.next({}, "tiles: AND");
    draw_mask(canvas, ball.at({29, 24}), after_color);
    draw_mask(canvas, ramp.at({40, 26}), ground_color);
    draw_overlap(canvas, ball.at({29, 24}), ramp.at({40, 26}));
    for (const Vec2i corner : {Vec2i{27, 22}, {39, 25}})
        draw_outline(canvas, Bitmask::box(34, 34).at(corner), {255, 255, 255, 110});

    const Bitmask ground = Bitmask::polygon({{0, 56}, {70, 56}, {70, 16}, {100, 16}, {100, 70}, {0, 70}});
    const CrossMask cross;
    draw_contact(figure.next(ground, "cross: depths"), cross, {41, 29}, cross.contact({41, 29}, ground));
    figure.save("three_ideas.png");
}

void cross_and_separate() {
    const Bitmask slope = Bitmask::polygon({{0, 40}, {100, 86}, {100, 90}, {0, 90}});
    const Bitmask gap = Bitmask::box(37, 40).with_pivot({0, -50}) | Bitmask::box(37, 40).with_pivot({-63, -50});
    const CrossMask cross;
    Figure figure(3, {100, 90});
    const auto show = [&](const Bitmask& ground, const char* title, Vec2i corner) {
        const Canvas canvas = figure.next(ground, title);
        const CrossContact contact = cross.contact(corner, ground);
        draw_outline(canvas, cross.mask().at(corner + contact.push.value()), after_color);
        draw_contact(canvas, cross, corner, contact);
    };
    show(slope, "cross: on slope", {34, 33});
    show(gap, "cross: wedged", {34, 36});
    const Bitmask hook = Bitmask::polygon({{0, 0}, {34, 0}, {34, 30}, {26, 30}, {26, 8}, {8, 8}, {8, 20}, {0, 20}});
    const Canvas canvas = figure.next(gap, "separate");
    draw_mask(canvas, hook.at({16, 40}), {255, 110, 110, 150});
    draw_outline(canvas, hook.at(Vec2i{16, 40} + separate(hook.at({16, 40}), gap).value()), after_color);
    figure.save("cross_and_separate.png");
}

void sweep_and_clearance() {
    const Bitmask cave = Bitmask::polygon({{0, 60}, {50, 82}, {100, 70}, {150, 30}, {150, 90}, {0, 90}}) |
                         Bitmask::ellipse(50, 20).with_pivot({-80, -22});
    const Bitmask ball = Bitmask::circle(14).centered();
    Figure figure(2, {150, 90});
    Canvas canvas = figure.next(cave, "sweep, normal, reflect");
    const Hit hit = sweep(ball.at({14, 24}), {20, 60}, cave).value();
    draw_outline(canvas, ball.at({14, 24}), before_color);
    draw_line(canvas, {14, 24}, hit.position, before_color);
    draw_outline(canvas, ball.at(hit.position), after_color);
    draw_line(canvas, hit.position, hit.position + rounded(reflect({20, 60}, hit.normal) * 0.7F), after_color);
    draw_hit(canvas, hit);
    canvas = figure.next(cave, "");
    draw_mask(canvas, clearance(ball, cave, {0, 0, 150, 90}), {120, 235, 150, 90});
    draw_outline(canvas, ball.at({104, 54}), note_color);
    draw_text(canvas, {4, 4}, "clearance");
    figure.save("sweep_and_clearance.png");
}

void mover() {
    Figure figure(3, {100, 90});
    const auto show = [&](const Bitmask& shape, const char* title, Vec2i start, Motion motion, int frames,
                          MoveMode mode) {
        Bitmask ground(100, 90);
        ground.draw(shape);
        const Canvas canvas = figure.next(ground, title);
        World world{Terrain(ground)};
        const BodyId id = world.add({.shape = Bitmask::box(7, 12), .position = start, .mover = {mode}});
        for (int frame = 0; frame <= frames; ++frame) {
            draw_outline(canvas, world.placed(id), mix(before_color, after_color, 1.0 * frame / frames));
            world.move(id, motion);
        }
    };
    show(Bitmask::polygon(
             {{0, 80}, {20, 80}, {20, 76}, {32, 76}, {54, 54}, {76, 62}, {88, 20}, {100, 20}, {100, 90}, {0, 90}}),
         "walks, stops", {2, 68}, {9, 1}, 9, MoveMode::platformer);
    show(Bitmask::polygon({{0, 26}, {14, 26}, {44, 80}, {100, 80}, {100, 90}, {0, 90}}), "slides down", {25, 26},
         {0, 9}, 6, MoveMode::platformer);
    show(Bitmask::polygon({{20, 16}, {100, 16}, {100, 76}}), "top-down", {4, 20}, {11, 0}, 7, MoveMode::top_down);
    figure.save("mover.png");
}

} // namespace

int main() {
    three_ideas();
    cross_and_separate();
    sweep_and_clearance();
    mover();
}
