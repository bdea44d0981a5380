#pragma once

#include <pixhit/io/debug_draw.hpp>
#include <pixhit/resolve/detail/cast.hpp>

namespace pixhit {
namespace detail {

class Painter {
public:
    Painter(const char* call, const Canvas& canvas)
        : pixels_(canvas.pixels), area_(box_at(widen(canvas.origin), canvas.width, canvas.height)) {
        const ImageView view{canvas.pixels, canvas.width, canvas.height, canvas.stride};
        require_image(call, view);
        step_ = view.row_step();
    }

    const Box& area() const { return area_; }

    void dot(Point p, Color color) const {
        if (!area_.contains(p)) return;
        std::uint8_t* under = pixels_ + (p.y - area_.top) * step_ + 4 * (p.x - area_.left);
        if (color.a == 255) return static_cast<void>(std::memcpy(under, &color, 4));
        const int shows = under[3] * (255 - color.a) / 255, alpha = color.a + shows;
        const int over[3] = {color.r, color.g, color.b};
        for (int c = 0; c < 3 && alpha > 0; ++c)
            under[c] = static_cast<std::uint8_t>((over[c] * color.a + under[c] * shows) / alpha);
        under[3] = static_cast<std::uint8_t>(alpha);
    }

    template <class TileAt>
    void tiles(const Box& bounds, Color color, TileAt tile_at) const {
        for_each_tile(bounds & area_, [&](Point corner) {
            for_each_pixel(tile_at(corner), [&](int x, int y) { dot(corner + Point{x, y}, color); });
        });
    }

    void box(const Box& bounds, Color color) const {
        tiles(bounds, color, [&](Point corner) { return tile_of(bounds, corner); });
    }

    void line(Point from, Point to, Color color) const {
        const PixelLine path(to - from);
        const Stretch seen = stretch_within(path, area_.moved(Point{} - from));
        for (std::int64_t i = seen.from; i <= seen.until; ++i) {
            dot(from + path.offset(path.after(i)), color);
        }
    }

private:
    std::uint8_t* pixels_;
    Box area_;
    std::ptrdiff_t step_ = 0;
};

PIXHIT_API void draw_pixels(const char* call, const Canvas& canvas, Rect bounds, FunctionRef<Color(Vec2i)> color_at) {
    const Painter painter(call, canvas);
    const Box area = painter.area() & widen(bounds);
    for (Point p = area.corner(); p.y < area.bottom; ++p.y) {
        for (p.x = area.left; p.x < area.right; ++p.x) {
            if (const Color color = color_at(narrow(p)); color.a != 0) painter.dot(p, color);
        }
    }
}

} // namespace detail

PIXHIT_API void draw_mask(const Canvas& canvas, Placed shape, Color color) {
    const detail::Stamp stamp = detail::stamp_of(shape);
    detail::Painter("draw_mask", canvas).tiles(stamp.hull(), color, [&](detail::Point corner) {
        return stamp.tile(corner);
    });
}

PIXHIT_API void draw_outline(const Canvas& canvas, Placed shape, Color color) {
    const detail::Stamp stamp = detail::stamp_of(shape);
    detail::Painter("draw_outline", canvas).tiles(stamp.hull(), color, [&](detail::Point corner) {
        const auto beside = [&](int x, int y) { return stamp.tile(corner + detail::Point{x, y}); };
        return beside(0, 0) & ~(beside(-1, 0) & beside(1, 0) & beside(0, -1) & beside(0, 1));
    });
}

PIXHIT_API void draw_overlap(const Canvas& canvas, Placed a, Placed b, Color color) {
    const detail::Stamp first = detail::stamp_of(a), second = detail::stamp_of(b);
    detail::Painter("draw_overlap", canvas).tiles(first.hull() & second.hull(), color, [&](detail::Point corner) {
        return first.tile(corner) & second.tile(corner);
    });
}

PIXHIT_API void draw_line(const Canvas& canvas, Vec2i from, Vec2i to, Color color) {
    detail::Painter("draw_line", canvas).line(detail::widen(from), detail::widen(to), color);
}

PIXHIT_API void draw_normal(const Canvas& canvas, Vec2i pixel, Vec2f normal, Color color, float length) {
    const detail::Painter painter("draw_normal", canvas);
    painter.line(detail::widen(pixel), detail::widen(pixel) + detail::widen(Motion(normal * length).whole()), color);
    painter.box(detail::box_at(detail::widen(pixel)).grown(1), color);
}

PIXHIT_API void draw_hit(const Canvas& canvas, const Hit& hit, Color color) {
    draw_normal(canvas, hit.pixel, hit.normal, color);
}

PIXHIT_API void draw_contact(const Canvas& canvas, const CrossMask& cross, Vec2i top_left,
                             const CrossContact& contact) {
    const detail::Painter painter("draw_contact", canvas);
    const detail::Box all = detail::stamp_of(cross.mask().at(top_left)).extent(), core = all.grown(-cross.arm());
    const Color bar = contact.ambiguous ? Color{255, 60, 255, 190} : Color{255, 50, 50, 190};
    painter.box({core.left, all.top, core.right, all.top + contact.top}, bar);
    painter.box({core.left, all.bottom - contact.bottom, core.right, all.bottom}, bar);
    painter.box({all.left, core.top, all.left + contact.left, core.bottom}, bar);
    painter.box({all.right - contact.right, core.top, all.right, core.bottom}, bar);
    draw_outline(canvas, cross.mask().at(top_left), {255, 255, 255});
    const detail::Point middle = all.corner() + detail::Point{all.width() / 2, all.height() / 2};
    if (contact.push) painter.line(middle, middle + detail::widen(*contact.push), {255, 220, 0});
}

} // namespace pixhit
