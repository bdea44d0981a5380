#pragma once
// Sprite sheets. A frame's opaque pixels are also its hitbox or hurtbox, so to change a reach, redraw the frame.

#include "../common/app.hpp"

// One row of frames that face right, with the feet at the middle of the bottom edge.
class Sheet {
public:
    Sheet(const App& app, const std::filesystem::path& path, int frame_width) {
        const Result<Image> image = load_image(path);
        if (!image) throw std::runtime_error(image.error().message);
        texture_ = app.texture(*image);
        size_ = {frame_width, image->height};
        for (const Bitmask& frame : slice_sheet(image->view(), {.frame_width = size_.x, .frame_height = size_.y}))
            masks_.push_back(frame.with_pivot({size_.x / 2, size_.y}));
    }

    const Bitmask& mask(int frame) const { return masks_.at(static_cast<std::size_t>(frame)); }

    void draw(const App& app, int frame, Vec2i feet, Look look = {}) const {
        app.draw(texture_, {frame * size_.x, 0, size_.x, size_.y},
                 {feet.x - size_.x / 2, feet.y - size_.y, size_.x, size_.y}, look);
    }

private:
    Texture texture_;
    Vec2i size_;
    std::vector<Bitmask> masks_;
};

struct Sheets {
    Sheet knight, sword, slime, frog, things;

    Sheets(const App& app, const std::filesystem::path& folder)
        : knight(app, folder / "knight.png", 32), sword(app, folder / "sword.png", 64),
          slime(app, folder / "slime.png", 24), frog(app, folder / "frog.png", 24),
          things(app, folder / "things.png", 16) {}
};
