#pragma once
// The quickstart's pictures. Nothing here is about collision.

#include <pixhit/io/stb_image.hpp>

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>

template <class ColorAt>
pixhit::Image paint(int width, int height, ColorAt color_at) {
    pixhit::Image image{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const pixhit::Color c = color_at(x, y);
            image.pixels.insert(image.pixels.end(), {c.r, c.g, c.b, c.a});
        }
    }
    return image;
}

inline pixhit::Color mix(pixhit::Color from, pixhit::Color to, double share) {
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(std::lerp(a, b, std::clamp(share, 0.0, 1.0)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

inline pixhit::Image draw_sky(int width, int height) {
    return paint(width, height, [&](int /*x*/, int y) {
        return mix({96, 150, 210}, {215, 230, 240}, 1.0 * y / height);
    });
}

inline pixhit::Image draw_level() {
    return paint(1280, 640, [](int x, int y) -> pixhit::Color {
        double depth = y - (500 + 55 * std::sin(x / 110.0) + 22 * std::sin(x / 37.0));
        for (const pixhit::Vec2i island : {pixhit::Vec2i{260, 290}, {660, 210}, {1020, 320}}) {
            const double across = (x - island.x) / 130.0, below = y - island.y - 9 * std::sin(x / 28.0);
            if (below >= 0 && below < 70 * (1 - across * across)) depth = below;
        }
        if (depth < 0) return {0, 0, 0, 0};
        if (depth < 9) return mix({120, 200, 80}, {50, 130, 60}, depth / 9);
        return mix({150, 105, 70}, {80, 55, 45}, depth / 160 + 0.12 * std::sin(depth / 5));
    });
}

inline pixhit::Image draw_sprite() {
    return paint(22, 22, [](int x, int y) -> pixhit::Color {
        const double radius = std::hypot(x - 10.5, y - 10.5);
        if (radius > 11) return {0, 0, 0, 0};
        if (radius > 9.7) return {90, 35, 25};
        return mix({255, 225, 130}, {225, 85, 40}, std::hypot(x - 7, y - 7) / 12);
    });
}

inline void paste(pixhit::Image& target, const pixhit::Image& source, pixhit::Vec2i corner) {
    const auto address = [](auto& image, int x, int y) {
        return image.pixels.data() + 4 * (std::ptrdiff_t{y} * image.width + x);
    };
    for (int y = std::max(0, -corner.y); y < std::min(source.height, target.height - corner.y); ++y) {
        for (int x = std::max(0, -corner.x); x < std::min(source.width, target.width - corner.x); ++x) {
            const std::uint8_t* over = address(source, x, y);
            std::uint8_t* under = address(target, corner.x + x, corner.y + y);
            for (int c = 0; c < 3; ++c)
                under[c] = static_cast<std::uint8_t>((over[c] * over[3] + under[c] * (255 - over[3])) / 255);
        }
    }
}

// Through a stream, because stbi_write_png() does not notice a full disk.
inline void write_png(const pixhit::Image& image, const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    const auto write = [](void* out, void* bytes, int size) {
        static_cast<std::ofstream*>(out)->write(static_cast<char*>(bytes), size);
    };
    if (!file || stbi_write_png_to_func(write, &file, image.width, image.height, 4, image.pixels.data(), 0) == 0 ||
        !file.flush()) {
        throw std::runtime_error(path + ": cannot write the picture; check the folder and the free space");
    }
}
