#pragma once
/// \file
/// Pictures of what the library sees. Everything is clipped to the canvas and blended by the colour's alpha.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/grid/occupancy_grid.hpp>
#include <pixhit/resolve/cross_mask.hpp>
#include <pixhit/resolve/hit.hpp>

namespace pixhit {

/// Borrows a caller's RGBA buffer to draw in. A null pointer or a short stride is misuse.
struct Canvas {
    std::uint8_t* pixels = nullptr; ///< The first byte of the top row.
    int width = 0;                  ///< In pixels.
    int height = 0;                 ///< In pixels.
    std::ptrdiff_t stride = 0;      ///< Bytes to the row below: 0 if tight, negative if stored bottom-up.
    Vec2i origin{};                 ///< The game position of the top-left pixel: the camera.
};

/// A bright colour for any ID, the same every time.
constexpr Color color_of_id(std::uint64_t id, std::uint8_t alpha = 255) {
    const std::uint64_t mixed = (id + 1) * 0x9E3779B97F4A7C15U;
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(64 + (mixed >> shift & 255) * 3 / 4); };
    return {channel(56), channel(47), channel(38), alpha};
}

/// Paints a mask's set pixels.
void draw_mask(const Canvas& canvas, Placed shape, Color color);

/// Paints the set pixels that have a clear neighbour.
void draw_outline(const Canvas& canvas, Placed shape, Color color);

/// Paints the pixels that two masks share.
void draw_overlap(const Canvas& canvas, Placed a, Placed b, Color color = {255, 40, 40});

/// Paints a line one pixel wide, with both ends.
void draw_line(const Canvas& canvas, Vec2i from, Vec2i to, Color color);

/// Paints a unit normal as a line of `length` pixels from a dot at `pixel`.
void draw_normal(const Canvas& canvas, Vec2i pixel, Vec2f normal, Color color = {255, 220, 0}, float length = 16);

/// Paints the pixel that a sweep or a ray hit, and the normal there.
void draw_hit(const Canvas& canvas, const Hit& hit, Color color = {255, 220, 0});

/// Paints a cross's outline, each arm's depth as a bar, and the push as a line from the middle.
void draw_contact(const Canvas& canvas, const CrossMask& cross, Vec2i top_left, const CrossContact& contact);

namespace detail {
void draw_pixels(const char* call, const Canvas& canvas, Rect bounds, FunctionRef<Color(Vec2i)> color_at);
} // namespace detail

/// Paints each owned pixel of a grid in its top owner's color_of_id().
template <class Id, Id Empty>
void draw_owners(const Canvas& canvas, const OccupancyGrid<Id, Empty>& grid, std::uint8_t alpha = 255) {
    detail::draw_pixels("draw_owners", canvas, {0, 0, grid.width(), grid.height()}, [&](Vec2i pixel) {
        const Id owner = grid.owner_at(pixel);
        return color_of_id(static_cast<std::uint64_t>(+owner), owner != Empty ? alpha : std::uint8_t{0});
    });
}

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/io/detail/debug_draw.ipp>
#endif
