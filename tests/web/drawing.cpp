// Draws a 3x2 texture on the canvas back end in each way, and prints the screen's corner. test_drawing.py checks it.

#include "../../examples/common/canvas/display.hpp"

#include <cstdio>

int main() {
    Display display;
    // The red channels are the letters "abc" and "def".
    const Texture letters = display.texture(paint(3, 2, [](int x, int y) {
        return Color{static_cast<std::uint8_t>('a' + 3 * y + x), 0, 0};
    }));
    const Rect whole{0, 0, 3, 2};
    const auto show = [&](const char* name, Rect source, Rect area, Look look = {}) {
        display.clear();
        display.draw(letters, source, area, look);
        std::printf("%s:", name);
        for (std::size_t y = 0; y < 3; ++y) {
            std::putchar(' ');
            for (std::size_t x = 0; x < 4; ++x)
                std::putchar(std::max<int>(static_cast<std::uint8_t>(display.frame()[y * screen.x + x]), '.'));
        }
        std::putchar('\n');
    };
    show("plain", whole, {1, 1, 3, 2});
    show("part", {1, 1, 2, 1}, {0, 0, 2, 1});
    show("off the screen", whole, {-1, -1, 3, 2});
    show("stretched", whole, {-1, 0, 6, 4});
    show("mirrored", whole, whole, {.mirrored = true});
    show("flipped", whole, whole, {.flipped = true});
    show("turned", whole, {1, -2, 3, 2}, {.degrees = 90});
    show("turned and mirrored", whole, {1, -2, 3, 2}, {.mirrored = true, .degrees = 90});
    display.clip({1, 0, 1, 9});
    show("clipped", whole, whole);

    display.clip(whole);
    display.clear();
    display.draw(display.texture({1, 1, {0, 200, 100, 255}}), {0, 0, 1, 1}, whole, {});
    display.draw(display.texture({1, 1, {200, 200, 200, 255}}), {0, 0, 1, 1}, whole, {.tint = {255, 0, 255, 127}});
    std::printf("blended: %08x\n", display.frame()[0]);
}
