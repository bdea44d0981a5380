#pragma once
// Drawing pictures in code, and saving them. Nothing here is about collision.

#include <pixhit/io/stb_image.hpp>
#include <pixhit/pixhit.hpp>

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>

using namespace pixhit;

inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr float degrees_per_radian = 57.29578F;

inline Vec2f to_float(Vec2i v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2i rounded(Vec2f v) { return {static_cast<int>(std::lround(v.x)), static_cast<int>(std::lround(v.y))}; }
inline Vec2f heading(float degrees) {
    return {std::cos(degrees / degrees_per_radian), std::sin(degrees / degrees_per_radian)};
}
inline Rect shared_part(Rect a, Rect b) {
    const int x = std::max(a.x, b.x), y = std::max(a.y, b.y);
    return {x, y, std::min(a.x + a.w, b.x + b.w) - x, std::min(a.y + a.h, b.y + b.h) - y};
}

inline Canvas canvas_of(Image& image) { return {image.pixels.data(), image.width, image.height}; }
inline std::uint8_t* pixel_of(Image& image, Vec2i p) {
    return image.pixels.data() + 4 * (std::ptrdiff_t{p.y} * image.width + p.x);
}
inline void put(Image& image, Vec2i p, Color c) {
    std::copy_n(std::array{c.r, c.g, c.b, c.a}.data(), 4, pixel_of(image, p));
}
// Transparent outside the picture.
inline Color color_of(const Image& picture, Vec2i p) {
    if (!Rect{0, 0, picture.width, picture.height}.contains(p)) return transparent;
    const std::uint8_t* const rgba = picture.pixels.data() + 4 * (std::ptrdiff_t{p.y} * picture.width + p.x);
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}
inline Image blank(int width, int height) {
    return {width, height,
            std::vector<std::uint8_t>(4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
}

template <class ColorAt>
Image paint(int width, int height, ColorAt color_at) {
    Image image = blank(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) put(image, {x, y}, color_at(x, y));
    }
    return image;
}

inline Color mix(Color from, Color to, double share) {
    share = std::clamp(share, 0.0, 1.0);
    const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

// From 0 to 1, in blobs about `size` pixels across.
inline double noise(int x, int y, int size) {
    const auto corner = [&](int right, int down) {
        const auto seed =
            static_cast<unsigned>(x / size + right) * 374761393U + static_cast<unsigned>(y / size + down) * 668265263U;
        return ((seed ^ seed >> 13) * 1274126177U >> 24) / 255.0;
    };
    const auto ease = [&](int v) {
        return 1.0 * (v % size) * (v % size) * (3 * size - 2 * (v % size)) / size / size / size;
    };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), ease(x)), std::lerp(corner(0, 1), corner(1, 1), ease(x)),
                     ease(y));
}

// A shape lit from above, with a grain and an outline.
inline Image shaded(const Bitmask& shape, Color light, Color dark, Color outline = {20, 18, 30}) {
    Image image = paint(shape.width(), shape.height(), [&](int x, int y) {
        return shape.get({x, y})
                   ? mix(light, dark,
                         (y + 0.3 * x) / (shape.height() + 0.3 * shape.width()) + 0.25 * noise(x, y, 4) - 0.12)
                   : transparent;
    });
    draw_outline(canvas_of(image), shape.with_pivot({}), outline);
    return image;
}

// Soil with strata and pebbles, under a band of turf.
inline Image soil(const Bitmask& ground, Color turf, Color light, Color dark) {
    std::vector<int> depths(static_cast<std::size_t>(ground.width()), 99);
    Image image = paint(ground.width(), ground.height(), [&](int x, int y) {
        int& depth = depths[static_cast<std::size_t>(x)];
        depth = ground.get({x, y}) ? depth + 1 : 0;
        if (depth == 0) return transparent;
        if (depth < 5 + 6 * noise(x, 0, 3)) return mix(turf, dark, depth / 22.0);
        const double strata = 0.12 * std::sin((y + 40 * noise(x, y, 70)) / 5),
                     pebble = noise(x, y, 7) > 0.84 ? -0.3 : 0;
        return mix(light, dark, 0.2 + 0.55 * y / ground.height() + strata + pebble + 0.2 * noise(x, y, 2));
    });
    draw_outline(canvas_of(image), ground, mix(dark, {}, 0.5));
    return image;
}

// A gradient with clouds and two ranges of hills.
inline Image landscape(int width, int height, Color top, Color horizon, Color hills) {
    return paint(width, height, [&](int x, int y) {
        const double down = 1.0 * y / height, cloud = noise(x / 3, y, 46) * 0.7 + noise(x / 2, y, 15) * 0.3;
        if (down > 0.62 + 0.2 * noise(x, 900, 130) + 0.03 * noise(x, 0, 21)) return mix(hills, horizon, 0.25);
        if (down > 0.42 + 0.3 * noise(x, 0, 170) + 0.04 * noise(x, 70, 33)) return mix(hills, horizon, 0.6);
        return mix(mix(top, horizon, down * 1.3), horizon, (cloud - 0.62) * 2.5);
    });
}

// Through a stream, because stbi_write_png() does not notice a full disk.
inline void write_png(const Image& image, const std::string& path) {
    std::ofstream file(path, std::ios::binary);
    const auto write = [](void* out, void* bytes, int size) {
        static_cast<std::ofstream*>(out)->write(static_cast<char*>(bytes), size);
    };
    if (!file || stbi_write_png_to_func(write, &file, image.width, image.height, 4, image.pixels.data(), 0) == 0 ||
        !file.flush()) {
        throw std::runtime_error(path + ": cannot write the picture; check the folder and the free space");
    }
}

#ifdef __EMSCRIPTEN__ // a game keeps several copies of its level, and a browser tab has little memory
inline constexpr std::int64_t most_level_pixels = std::int64_t{4096} * 2048;
#else
inline constexpr std::int64_t most_level_pixels = max_image_pixels;
#endif

// Throws one line that names the file and what is wrong with it as a level.
inline Image load_level(const std::string& path) {
    Result<Image> image = load_image(path, most_level_pixels);
    if (!image) throw std::runtime_error(image.error().message);
    if (!(~Bitmask::from_alpha(image->view())).any()) {
        throw std::runtime_error(path +
                                 ": the level has no transparent pixel (alpha 127 or less), so nothing fits in it");
    }
    return std::move(*image);
}
