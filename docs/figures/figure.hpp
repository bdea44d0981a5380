#pragma once

#include "../../examples/common/font.hpp"
#include "../../examples/common/paint.hpp"

inline constexpr Color ground_color{96, 108, 132}, before_color{255, 110, 110}, after_color{120, 235, 150},
    note_color{255, 220, 0};

// A row of panels, drawn at three times the size.
class Figure {
public:
    Figure(int panels, Vec2i size)
        : size_(size), image_(paint(panels * (size.x + 2) - 2, size.y, [&](int x, int /*y*/) {
              return x % (size.x + 2) < size.x ? Color{24, 28, 44} : Color{255, 255, 255};
          })) {}

    Canvas next(const Bitmask& ground, const char* title) {
        const Canvas canvas{pixel_of(image_, {panel_++ * (size_.x + 2), 0}), size_.x, size_.y,
                            std::ptrdiff_t{4} * image_.width};
        draw_mask(canvas, ground, ground_color);
        draw_text(canvas, {4, 4}, title);
        return canvas;
    }
    void save(const char* path) const {
        write_png(paint(3 * image_.width, 3 * image_.height,
                        [&](int x, int y) {
                            return image_.view().at({x / 3, y / 3});
                        }),
                  path);
    }

private:
    Vec2i size_;
    Image image_;
    int panel_ = 0;
};
