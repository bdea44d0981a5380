#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/detail/ascii.hpp>
#include <pixhit/mask/detail/morphology.hpp>
#include <pixhit/mask/detail/raster.hpp>
#include <pixhit/mask/detail/resample.hpp>

namespace pixhit {

PIXHIT_API Bitmask::Bitmask(int width, int height) : bits_("Bitmask", width, height) {}

PIXHIT_API Bitmask Bitmask::box(int width, int height) {
    return Bitmask(detail::raster_box("Bitmask::box", width, height));
}

PIXHIT_API Bitmask Bitmask::circle(int diameter) {
    return Bitmask(detail::raster_ellipse("Bitmask::circle", diameter, diameter));
}

PIXHIT_API Bitmask Bitmask::ellipse(int width, int height) {
    return Bitmask(detail::raster_ellipse("Bitmask::ellipse", width, height));
}

PIXHIT_API Bitmask Bitmask::polygon(std::span<const Vec2i> corners) {
    const detail::Box bounds = detail::corner_bounds(corners);
    return framed("Bitmask::polygon", detail::raster_polygon("Bitmask::polygon", corners, bounds), bounds.corner());
}

PIXHIT_API Bitmask Bitmask::polygon(std::initializer_list<Vec2i> corners) {
    return polygon(std::span(corners.begin(), corners.size()));
}

PIXHIT_API Bitmask Bitmask::line(Vec2i from, Vec2i to, int thickness) {
    detail::require_range("Bitmask::line", "thickness", thickness, 0, limits::side);
    const detail::Box ends = detail::box_at(detail::widen(from)) | detail::box_at(detail::widen(to));
    return framed("Bitmask::line",
                  detail::raster_line("Bitmask::line", detail::widen(to) - detail::widen(from), thickness),
                  ends.grown(thickness / 2).corner());
}

PIXHIT_API Bitmask Bitmask::from_alpha(ImageView image, std::uint8_t threshold) {
    return Bitmask(detail::pack_alpha("Bitmask::from_alpha", image, threshold));
}

PIXHIT_API Bitmask Bitmask::from_color_key(ImageView image, Color key, int tolerance) {
    return Bitmask(detail::pack_color("Bitmask::from_color_key", image, key, tolerance, false));
}

PIXHIT_API Bitmask Bitmask::from_color(ImageView image, Color color, int tolerance) {
    return Bitmask(detail::pack_color("Bitmask::from_color", image, color, tolerance, true));
}

PIXHIT_API Bitmask Bitmask::from_ascii(std::initializer_list<std::string_view> rows) {
    return from_rows({rows.begin(), rows.size()});
}

PIXHIT_API Bitmask Bitmask::from_ascii(std::string_view text) { return from_rows(detail::ascii_lines(text).view()); }

PIXHIT_API std::int64_t Bitmask::count() const {
    return plane().pixels >= 0 ? plane().pixels : detail::run_count(plane());
}

PIXHIT_API Rect Bitmask::bounds() const { return detail::narrow(detail::tight_bounds(plane())); }

PIXHIT_API bool Bitmask::any() const {
    return !plane().hull.empty() && detail::kernels().any_inside(plane(), plane().hull);
}

PIXHIT_API std::size_t Bitmask::memory_bytes() const { return bits_.memory_bytes(); }

PIXHIT_API Tile Bitmask::tile(Vec2i top_left) const {
    return detail::Stamp{&plane(), {}}.tile(detail::widen(top_left));
}

PIXHIT_API void Bitmask::fill(Rect area, bool on) {
    const Rect inside = detail::narrow(detail::widen(area) & plane().extent());
    blend(box(inside.w, inside.h).at({inside.x, inside.y}), on ? detail::Blend::draw : detail::Blend::erase);
}

PIXHIT_API void Bitmask::fill() { bits_ = box(width(), height()).bits_; }

PIXHIT_API void Bitmask::clear() { bits_ = Bitmask(width(), height()).bits_; }

PIXHIT_API Bitmask Bitmask::flipped_x() const { return Bitmask(detail::flip_x(plane()), pivot_); }

PIXHIT_API Bitmask Bitmask::flipped_y() const { return Bitmask(detail::flip_y(plane()), pivot_); }

PIXHIT_API Bitmask Bitmask::transposed() const { return Bitmask(detail::transpose(plane()), {pivot_.y, pivot_.x}); }

PIXHIT_API Bitmask Bitmask::rotated(float degrees) const {
    const std::int64_t angle = detail::angle_of("Bitmask::rotated", degrees);
    if (angle % detail::quarter_turn == 0) return turned(static_cast<int>(angle / detail::quarter_turn));
    return resampled("Bitmask::rotated", degrees, 1, 1);
}

PIXHIT_API Bitmask Bitmask::scaled(float x_factor, float y_factor) const {
    return resampled("Bitmask::scaled", 0, x_factor, y_factor);
}

PIXHIT_API Bitmask Bitmask::scaled(float factor) const { return scaled(factor, factor); }

PIXHIT_API Bitmask Bitmask::transformed(float degrees, float x_factor, float y_factor) const {
    return resampled("Bitmask::transformed", degrees, x_factor, y_factor);
}

PIXHIT_API Bitmask Bitmask::resized(int new_width, int new_height) const {
    const auto moved = [](int pivot, int now, int old) {
        return -detail::floor_div(std::int64_t{pivot} * now, detail::greater(old, 1));
    };
    return framed("Bitmask::resized", detail::resize(plane(), new_width, new_height),
                  {moved(pivot_.x, new_width, width()), moved(pivot_.y, new_height, height())});
}

PIXHIT_API Bitmask Bitmask::cropped(Rect area) const {
    return reframed("Bitmask::cropped", detail::widen(area).moved(stamp().corner));
}

PIXHIT_API Bitmask Bitmask::trimmed() const { return cropped(bounds()); }

PIXHIT_API Bitmask Bitmask::grown(int radius, Brush brush) const {
    return framed("Bitmask::grown", detail::grow(plane(), radius, brush), stamp().extent().grown(radius).corner());
}

PIXHIT_API Bitmask Bitmask::shrunk(int radius, Brush brush) const {
    return Bitmask(detail::shrink(plane(), radius, brush), pivot_);
}

PIXHIT_API Bitmask operator~(const Bitmask& a) {
    return Bitmask(detail::complement("Bitmask", a.stamp(), a.stamp().extent()), a.pivot_);
}

PIXHIT_API Bitmask operator|(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::draw); }

PIXHIT_API Bitmask operator&(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::intersect); }

PIXHIT_API Bitmask operator^(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::toggle); }

PIXHIT_API bool operator==(const Bitmask& a, const Bitmask& b) {
    return a.pivot_ == b.pivot_ && detail::same_pixels(a.plane(), b.plane());
}

PIXHIT_API Bitmask Bitmask::framed(const char* call, detail::Bits bits, detail::Point corner) {
    const detail::Point pivot = detail::Point{} - corner;
    if (!detail::int_range.contains(pivot))
        detail::fail<std::out_of_range>(call, "the pivot would leave the int range; keep it nearer the pixels");
    return Bitmask(std::move(bits), detail::narrow(pivot));
}

PIXHIT_API Bitmask Bitmask::reframed(const char* call, const detail::Box& area) const {
    return framed(call, detail::cut_out(call, stamp(), area), area.corner());
}

PIXHIT_API Bitmask Bitmask::resampled(const char* call, float degrees, float x_factor, float y_factor) const {
    for (const int part : {pivot_.x, pivot_.y})
        detail::require_range(call, "pivot", part, -limits::pivot, limits::pivot);
    const detail::Similarity map(call, degrees, x_factor, y_factor);
    const detail::Box image = map.image_of(stamp().extent());
    return framed(call, map.sample(stamp(), image), image.corner());
}

PIXHIT_API Bitmask Bitmask::combined(const Bitmask& other, void (Bitmask::*apply)(Placed)) const {
    Bitmask result = reframed("Bitmask", stamp().extent() | other.stamp().extent());
    (result.*apply)(other.at(result.pivot_));
    result.bits_.measure();
    return result;
}

PIXHIT_API Bitmask Bitmask::from_rows(std::span<const std::string_view> rows) {
    Result<detail::Bits> bits = detail::pack_ascii(rows);
    if (!bits) detail::fail("Bitmask::from_ascii", bits.error().message);
    return Bitmask(std::move(*bits));
}

PIXHIT_API void Bitmask::set(Vec2i pixel, bool on) {
    if (plane().extent().contains(detail::widen(pixel)) && plane().bit(pixel.x, pixel.y) != on) bits_.flip(pixel);
}

PIXHIT_API void Bitmask::intersect(Placed source) {
    const detail::Bits outside = detail::complement("Bitmask::intersect", detail::stamp_of(source), plane().extent());
    detail::blend(bits_, {&outside.plane(), {}}, detail::Blend::erase);
}

PIXHIT_API Bitmask Bitmask::turned(int quarter_turns) const {
    const char* const call = "Bitmask::turned";
    const detail::Box box = stamp().extent();
    switch (quarter_turns & 3) {
    case 1: return framed(call, transposed().flipped_x().bits_, {-box.bottom, box.left});
    case 2: return framed(call, flipped_x().flipped_y().bits_, {-box.right, -box.bottom});
    case 3: return framed(call, transposed().flipped_y().bits_, {box.top, -box.right});
    default: return *this;
    }
}

PIXHIT_API Result<Bitmask> parse_ascii(std::string_view text) {
    Result<detail::Bits> bits = detail::pack_ascii(detail::ascii_lines(text).view());
    if (!bits) return bits.error();
    return detail::mask_of(std::move(*bits));
}

PIXHIT_API void Bitmask::blend(Placed source, detail::Blend how) {
    detail::blend(bits_, detail::stamp_of(source), how);
}

} // namespace pixhit
