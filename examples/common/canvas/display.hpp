#pragma once
// Textures, drawn into one picture that a web page copies to its canvas. A frame then costs one call to the browser,
// however many sprites it has, and needs no GPU.

#include "../look.hpp"

#include <cstring>
#include <memory>

struct Texture {
    std::shared_ptr<Image> handle;
    Vec2i size;

    void upload(Image& image, Rect area) const {
        for (Vec2i row{area.x, area.y}; row.y < area.y + area.h; ++row.y)
            std::copy_n(pixel_of(image, row), 4 * area.w, pixel_of(*handle, row));
    }
};

class Display {
public:
    Texture texture(Image image) const {
        const Vec2i size{image.width, image.height};
        return {std::make_shared<Image>(std::move(image)), size};
    }

    void clear() { std::fill(frame_.begin(), frame_.end(), opaque); }
    void clip(Rect area) { clip_ = shared_part(area, {0, 0, screen.x, screen.y}); }

    void draw(const Texture& texture, Rect source, Rect area, Look look) {
        if (area.empty()) return;
        if (look.degrees == 0) {
            draw_upright(*texture.handle, source, area, look);
        } else {
            draw_turned(*texture.handle, source, area, look);
        }
    }

    // RGBA, from the top row.
    const std::vector<std::uint32_t>& frame() const { return frame_; }

private:
    static constexpr std::uint32_t opaque = 0xFF000000; // WebAssembly is little-endian

    // Which of `from` pixels is under the centre of pixel `at` of `to`.
    static int nearest(int at, int to, int from, bool reversed) {
        return static_cast<int>((2 * std::int64_t{reversed ? to - 1 - at : at} + 1) * from / (2 * std::int64_t{to}));
    }

    static std::uint32_t word_at(const std::uint8_t* rgba) {
        std::uint32_t word = 0;
        std::memcpy(&word, rgba, 4);
        return word;
    }

    static std::uint32_t tinted(std::uint32_t pixel, Color tint) {
        const auto channel = [&](int shift, std::uint32_t by) { return (pixel >> shift & 255) * by / 255 << shift; };
        return channel(0, tint.r) | channel(8, tint.g) | channel(16, tint.b) | channel(24, tint.a);
    }

    // Red and blue share one multiplication. With no branch, a loop of these is vectorised.
    static std::uint32_t blended(std::uint32_t over, std::uint32_t under) {
        const std::uint32_t share = (over >> 24) + (over >> 31); // of 256
        const auto part = [&](std::uint32_t bits) {
            return ((over & bits) * share + (under & bits) * (256 - share)) >> 8 & bits;
        };
        return opaque | part(0xFF00FF) | part(0x00FF00);
    }

    // Most of a layer is wholly clear or wholly opaque, and such a run needs no arithmetic.
    static void blend_row(const std::uint32_t* over, std::uint32_t* under, std::size_t width) {
        constexpr std::size_t run = 64;
        for (std::size_t first = 0; first < width; first += run) {
            const std::size_t end = std::min(first + run, width);
            std::uint32_t in_all = opaque, in_any = 0;
            for (std::size_t x = first; x < end; ++x) {
                in_all &= over[x];
                in_any |= over[x];
            }
            if (in_all == opaque) {
                std::copy(over + first, over + end, under + first);
            } else if ((in_any & opaque) != 0) {
                for (std::size_t x = first; x < end; ++x) under[x] = blended(over[x], under[x]);
            }
        }
    }

    std::uint32_t* frame_at(Vec2i p) { return frame_.data() + std::ptrdiff_t{p.y} * screen.x + p.x; }

    void draw_upright(Image& image, Rect source, Rect area, Look look) {
        const Rect seen = shared_part(area, clip_);
        if (seen.empty()) return;
        const auto width = static_cast<std::size_t>(seen.w);
        const bool is_tinted = (look.tint.r & look.tint.g & look.tint.b & look.tint.a) != 255;
        for (int x = 0; x < seen.w; ++x)
            columns_[static_cast<std::size_t>(x)] = nearest(seen.x + x - area.x, area.w, source.w, look.mirrored);
        for (int y = seen.y, row_held = -1; y < seen.y + seen.h; ++y) {
            const int row = source.y + nearest(y - area.y, area.h, source.h, look.flipped);
            if (std::exchange(row_held, row) != row) {
                const std::uint8_t* const from = pixel_of(image, {source.x, row});
                if (area.w == source.w && !look.mirrored) {
                    std::memcpy(row_.data(), from + std::ptrdiff_t{4} * columns_[0], 4 * width);
                } else {
                    for (std::size_t x = 0; x < width; ++x) row_[x] = word_at(from + std::ptrdiff_t{4} * columns_[x]);
                }
                for (std::size_t x = 0; is_tinted && x < width; ++x) row_[x] = tinted(row_[x], look.tint);
            }
            blend_row(row_.data(), frame_at({seen.x, y}), width);
        }
    }

    void draw_turned(Image& image, Rect source, Rect area, Look look) {
        const Vec2i hinge{area.x, area.y + area.h};
        const Vec2f along = heading(look.degrees);
        const int reach = area.w + area.h;
        const Rect seen = shared_part({hinge.x - reach, hinge.y - reach, 2 * reach, 2 * reach}, clip_);
        for (Vec2i p{seen.x, seen.y}; p.y < seen.y + seen.h; ++p.y) {
            for (p.x = seen.x; p.x < seen.x + seen.w; ++p.x) {
                const Vec2f arm = to_float(p - hinge) + Vec2f{0.5F, 0.5F};
                const Vec2i at{static_cast<int>(std::floor(arm.x * along.x + arm.y * along.y)),
                               static_cast<int>(std::floor(arm.y * along.x - arm.x * along.y)) + area.h};
                if (!Rect{0, 0, area.w, area.h}.contains(at)) continue;
                const Vec2i from{source.x + nearest(at.x, area.w, source.w, look.mirrored),
                                 source.y + nearest(at.y, area.h, source.h, look.flipped)};
                *frame_at(p) = blended(tinted(word_at(pixel_of(image, from)), look.tint), *frame_at(p));
            }
        }
    }

    std::vector<std::uint32_t> frame_ = std::vector<std::uint32_t>(std::size_t{screen.x} * screen.y);
    Rect clip_{0, 0, screen.x, screen.y};
    std::array<int, screen.x> columns_{};       // scratch: the source column of each one drawn
    std::array<std::uint32_t, screen.x> row_{}; // scratch: a source row, stretched and tinted
};
