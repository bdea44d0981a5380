#pragma once

#include <pixhit/mask/ascii.hpp>
#include <pixhit/mask/image_view.hpp>
#include <pixhit/mask/morphology.hpp>
#include <pixhit/mask/pack.hpp>
#include <pixhit/mask/raster.hpp>
#include <pixhit/mask/resample.hpp>
#include <pixhit/mask/stamp.hpp>
#include <pixhit/mask/tile.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

namespace pixhit {

class Bitmask;

/// A mask at a position. It borrows the mask as `std::string_view` borrows a string, so do not keep one for longer.
struct Placed {
    /// Puts the pivot of `shape` at `where`.
    Placed(const Bitmask& shape PIXHIT_LIFETIMEBOUND, Vec2i where = {}) noexcept : mask(&shape), position(where) {}

    const Bitmask* mask; ///< Never null.
    Vec2i position;      ///< Where the mask's pivot lies.
};

namespace detail {
struct MaskAccess;
} // namespace detail

/// A shape of up to 65,536 pixels a side, one bit a pixel. It is a value: copies share storage until one is edited.
///
/// Members that take a pixel or a rectangle count from the top-left pixel, whatever the pivot, and clip.
/// A negative size, or one past the limits, is misuse.
class Bitmask {
public:
    /// No pixels.
    Bitmask() = default;
    /// All clear. Sizes of zero are valid.
    explicit Bitmask(int width, int height) : bits_("Bitmask", width, height) {}

    // Sources

    /// All set.
    static Bitmask box(int width, int height) { return Bitmask(detail::raster_box("Bitmask::box", width, height)); }
    /// The pixels whose centres are within `diameter` / 2 of the middle.
    static Bitmask circle(int diameter) {
        return Bitmask(detail::raster_ellipse("Bitmask::circle", diameter, diameter));
    }
    /// The pixels whose centres are inside the ellipse that fills the rectangle.
    static Bitmask ellipse(int width, int height) {
        return Bitmask(detail::raster_ellipse("Bitmask::ellipse", width, height));
    }
    /// The pixels whose centres are inside a polygon through pixel corners, by the even-odd rule. A centre on a left
    /// edge is inside. The pivot is the corners' origin, so `level.draw(polygon)` puts it where the corners say.
    static Bitmask polygon(std::span<const Vec2i> corners) {
        const detail::Box bounds = detail::corner_bounds(corners);
        return framed("Bitmask::polygon", detail::raster_polygon("Bitmask::polygon", corners, bounds), bounds.corner());
    }
    /// The same, from a list in braces.
    static Bitmask polygon(std::initializer_list<Vec2i> corners) {
        return polygon(std::span(corners.begin(), corners.size()));
    }
    /// What a centred circle of diameter `thickness` covers on its way between two positions. The pivot is their
    /// origin, so `level.erase(line)` digs a tunnel between them.
    static Bitmask line(Vec2i from, Vec2i to, int thickness = 1) {
        detail::require_range("Bitmask::line", "thickness", thickness, 0, limits::side);
        const detail::Box ends = detail::box_at(detail::widen(from)) | detail::box_at(detail::widen(to));
        return framed("Bitmask::line",
                      detail::raster_line("Bitmask::line", detail::widen(to) - detail::widen(from), thickness),
                      ends.grown(thickness / 2).corner());
    }
    /// The pixels whose alpha is above `threshold`. Formats with no alpha are opaque.
    static Bitmask from_alpha(ImageView image, std::uint8_t threshold = 127) {
        return Bitmask(detail::pack_alpha("Bitmask::from_alpha", image, threshold));
    }

    /// Everything but the background: the pixels that differ from `key` by more than `tolerance` (0 to 255) in red,
    /// green or blue. Pixels with alpha of 127 or less are clear.
    static Bitmask from_color_key(ImageView image, Color key, int tolerance = 0) {
        return Bitmask(detail::pack_color("Bitmask::from_color_key", image, key, tolerance, false));
    }
    /// The pixels within `tolerance` (0 to 255) of `color` in red, green and blue, with alpha above 127.
    static Bitmask from_color(ImageView image, Color color, int tolerance = 0) {
        return Bitmask(detail::pack_color("Bitmask::from_color", image, color, tolerance, true));
    }
    /// The pixels for which `is_solid(color)`, or `is_solid(color, pixel)`, is true.
    template <class IsSolid>
    static Bitmask from_predicate(ImageView image, IsSolid is_solid) {
        return Bitmask(
            detail::pack_by("Bitmask::from_predicate", image, [&](Color color, [[maybe_unused]] Vec2i pixel) -> bool {
                if constexpr (std::invocable<IsSolid&, Color>) {
                    return is_solid(color);
                } else {
                    return is_solid(color, pixel);
                }
            }));
    }
    /// One string for each row. `#`, `X`, `x`, `*` and `1` are set; `.`, `0` and space are clear; anything else is
    /// misuse. Short rows are padded clear.
    static Bitmask from_ascii(std::initializer_list<std::string_view> rows) {
        return from_rows({rows.begin(), rows.size()});
    }
    /// The same from lines of text. Trailing spaces, and blank lines at either end, are dropped.
    static Bitmask from_ascii(std::string_view text) { return from_rows(detail::ascii_lines(text).view()); }

    // Measures

    /// In pixels.
    int width() const noexcept { return plane().width; }
    /// In pixels.
    int height() const noexcept { return plane().height; }
    /// How many pixels are set. After draw() or erase() it has to read them all.
    std::int64_t count() const { return plane().pixels >= 0 ? plane().pixels : detail::kernels().count(plane()); }
    /// The tight box of the set pixels; all zero if there are none.
    Rect bounds() const { return detail::narrow(detail::tight_bounds(plane())); }
    /// True if any pixel is set.
    bool any() const { return !plane().hull.empty() && detail::kernels().any_inside(plane(), plane().hull); }
    /// Heap bytes of the storage, which copies share.
    std::size_t memory_bytes() const { return bits_.memory_bytes(); }

    // Pixels

    /// False outside the mask.
    bool get(Vec2i pixel) const noexcept { return plane().get(detail::widen(pixel)); }
    /// Does nothing outside the mask.
    void set(Vec2i pixel, bool on = true);
    /// Any 32x32 window; what lies outside the mask is clear.
    Tile tile(Vec2i top_left) const { return detail::Stamp{&plane(), {}}.tile(detail::widen(top_left)); }
    /// Sets the pixels that `source` covers. It may be this mask: its old pixels count.
    void draw(Placed source) { blend(source, detail::Blend::draw); }
    /// Clears the pixels that `source` covers. It may be this mask: its old pixels count.
    void erase(Placed source) { blend(source, detail::Blend::erase); }

    /// Flips the pixels that `source` covers. It may be this mask: its old pixels count.
    void toggle(Placed source) { blend(source, detail::Blend::toggle); }
    /// Clears the pixels that `source` does not cover.
    void intersect(Placed source);
    /// Sets, or clears, every pixel of `area`.
    void fill(Rect area, bool on = true) {
        const Rect inside = detail::narrow(detail::widen(area) & plane().extent());
        blend(box(inside.w, inside.h).at({inside.x, inside.y}), on ? detail::Blend::draw : detail::Blend::erase);
    }
    /// Sets every pixel.
    void fill() { bits_ = box(width(), height()).bits_; }
    /// Clears every pixel.
    void clear() { bits_ = Bitmask(width(), height()).bits_; }
    /// Flips every pixel.
    void invert() { *this = ~*this; }

    // Placing

    /// The pixel corner that at() positions; (0, 0), the top left, unless changed.
    Vec2i pivot() const noexcept { return pivot_; }
    /// The same pixels with another pivot, which may lie outside them.
    [[nodiscard]] Bitmask with_pivot(Vec2i pivot) const { return Bitmask(bits_, pivot); }
    /// The same pixels with the pivot at (width / 2, height / 2), rounded down.
    [[nodiscard]] Bitmask centered() const { return with_pivot({width() / 2, height() / 2}); }
    /// This mask with its pivot at `position`.
    Placed at(Vec2i position) const noexcept PIXHIT_LIFETIMEBOUND { return {*this, position}; }

    // Transforms. Each gives the same bits on every platform.

    /// Mirrored left to right, in the same rectangle and with the same pivot.
    [[nodiscard]] Bitmask flipped_x() const { return Bitmask(detail::flip_x(plane()), pivot_); }
    /// Mirrored top to bottom, in the same rectangle and with the same pivot.
    [[nodiscard]] Bitmask flipped_y() const { return Bitmask(detail::flip_y(plane()), pivot_); }
    /// With x and y swapped, in the pivot too.
    [[nodiscard]] Bitmask transposed() const { return Bitmask(detail::transpose(plane()), {pivot_.y, pivot_.x}); }
    /// Turned exactly about the pivot, by any number of clockwise quarter turns.
    [[nodiscard]] Bitmask turned(int quarter_turns) const;
    /// Turned clockwise on screen about the pivot; it grows to fit. Each new pixel takes the old one under its centre,
    /// as a renderer does, so there are no holes. A NaN or infinite angle is misuse.
    [[nodiscard]] Bitmask rotated(float degrees) const {
        const std::int64_t angle = detail::angle_of("Bitmask::rotated", degrees);
        if (angle % detail::quarter_turn == 0) return turned(static_cast<int>(angle / detail::quarter_turn));
        return resampled("Bitmask::rotated", degrees, 1, 1);
    }
    /// Scaled about the pivot. A negative factor mirrors about it. NaN, or a result past the limits, is misuse.
    [[nodiscard]] Bitmask scaled(float x_factor, float y_factor) const {
        return resampled("Bitmask::scaled", 0, x_factor, y_factor);
    }
    /// Scaled alike on both axes.
    [[nodiscard]] Bitmask scaled(float factor) const { return scaled(factor, factor); }
    /// Scaled and then rotated, in one sampling.
    [[nodiscard]] Bitmask transformed(float degrees, float x_factor, float y_factor) const {
        return resampled("Bitmask::transformed", degrees, x_factor, y_factor);
    }
    /// Stretched to an exact size. The pivot is scaled too, and rounded down.
    [[nodiscard]] Bitmask resized(int new_width, int new_height) const {
        const auto moved = [](int pivot, int now, int old) {
            return -detail::floor_div(std::int64_t{pivot} * now, detail::greater(old, 1));
        };
        return framed("Bitmask::resized", detail::resize(plane(), new_width, new_height),
                      {moved(pivot_.x, new_width, width()), moved(pivot_.y, new_height, height())});
    }
    /// The pixels of `area`, padded clear where it reaches outside. The pivot stays on the same spot of the picture.
    [[nodiscard]] Bitmask cropped(Rect area) const {
        return reframed("Bitmask::cropped", detail::widen(area).moved(stamp().corner));
    }
    /// Cropped to bounds().
    [[nodiscard]] Bitmask trimmed() const { return cropped(bounds()); }
    /// With every pixel within `radius` (0 to 1,024) of a set one. It grows to fit, and the pivot stays on the same
    /// spot.
    [[nodiscard]] Bitmask grown(int radius, Brush brush = Brush::round) const {
        return framed("Bitmask::grown", detail::grow(plane(), radius, brush), stamp().extent().grown(radius).corner());
    }
    /// Without the pixels within `radius` (0 to 1,024) of a clear one or of the outside. The rectangle stays.
    [[nodiscard]] Bitmask shrunk(int radius, Brush brush = Brush::round) const {
        return Bitmask(detail::shrink(plane(), radius, brush), pivot_);
    }

    // Algebra. The two masks are lined up by their pivots, and the result's rectangle holds both.

    /// Every pixel flipped.
    friend Bitmask operator~(const Bitmask& a) {
        return Bitmask(detail::complement("Bitmask", a.stamp(), a.stamp().extent()), a.pivot_);
    }
    /// The pixels set in either.
    friend Bitmask operator|(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::draw); }
    /// The pixels set in both.
    friend Bitmask operator&(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::intersect); }
    /// The pixels set in exactly one.
    friend Bitmask operator^(const Bitmask& a, const Bitmask& b) { return a.combined(b, &Bitmask::toggle); }
    /// True if sizes, pivots and pixels are all equal.
    friend bool operator==(const Bitmask& a, const Bitmask& b) {
        return a.pivot_ == b.pivot_ && detail::same_pixels(a.plane(), b.plane());
    }

private:
    friend struct detail::MaskAccess;

    explicit Bitmask(detail::Bits bits, Vec2i pivot = {}) noexcept : bits_(std::move(bits)), pivot_(pivot) {}
    const detail::Plane& plane() const noexcept { return bits_.plane(); }
    // With the pivot at the origin.
    detail::Stamp stamp() const noexcept { return {&plane(), detail::Point{} - detail::widen(pivot_)}; }
    void blend(Placed source, detail::Blend how);

    // `corner` is the top-left pixel, from the pivot.
    static Bitmask framed(const char* call, detail::Bits bits, detail::Point corner) {
        const detail::Point pivot = detail::Point{} - corner;
        if (!detail::int_range.contains(pivot))
            detail::fail<std::out_of_range>(call, "the pivot would leave the int range; keep it nearer the pixels");
        return Bitmask(std::move(bits), detail::narrow(pivot));
    }
    Bitmask reframed(const char* call, const detail::Box& area) const {
        return framed(call, detail::cut_out(call, stamp(), area), area.corner());
    }
    Bitmask resampled(const char* call, float degrees, float x_factor, float y_factor) const {
        for (const int part : {pivot_.x, pivot_.y})
            detail::require_range(call, "pivot", part, -limits::pivot, limits::pivot);
        const detail::Similarity map(call, degrees, x_factor, y_factor);
        const detail::Box image = map.image_of(stamp().extent());
        return framed(call, map.sample(stamp(), image), image.corner());
    }
    Bitmask combined(const Bitmask& other, void (Bitmask::*apply)(Placed)) const {
        Bitmask result = reframed("Bitmask", stamp().extent() | other.stamp().extent());
        (result.*apply)(other.at(result.pivot_));
        result.bits_.measure();
        return result;
    }
    static Bitmask from_rows(std::span<const std::string_view> rows) {
        Result<detail::Bits> bits = detail::pack_ascii(rows);
        if (!bits) detail::fail("Bitmask::from_ascii", bits.error().message);
        return Bitmask(std::move(*bits));
    }

    detail::Bits bits_;
    Vec2i pivot_;
};

/// Some pixels and where they lie. The mask is tight, with pivot (0, 0).
struct Patch {
    Bitmask mask;   ///< No pixels if nothing was found.
    Vec2i position; ///< Of the mask's top-left pixel.
};

namespace detail {

struct MaskAccess {
    static const Bits& bits(const Bitmask& mask) noexcept { return mask.bits_; }
    static Bits& bits(Bitmask& mask) noexcept { return mask.bits_; }
    static Bitmask make(Bits bits, Vec2i pivot) noexcept { return Bitmask(std::move(bits), pivot); }
};

PIXHIT_INLINE const Plane& plane_of(const Bitmask& mask) { return MaskAccess::bits(mask).plane(); }
inline Plane& edit_with_map(Bitmask& mask) { return MaskAccess::bits(mask).edit_with_map(); }
inline Bitmask mask_of(Bits bits, Vec2i pivot = {}) { return MaskAccess::make(std::move(bits), pivot); }

PIXHIT_INLINE Stamp stamp_of(const Placed& placed) {
    return {&plane_of(*placed.mask), widen(placed.position) - widen(placed.mask->pivot())};
}

// The set pixels of `source`, in its coordinates.
inline Patch patch_of(const char* call, const Stamp& source) {
    const Box bounds = source.bounds();
    if (bounds.empty()) return {};
    return {mask_of(cut_out(call, source, bounds)), narrow(bounds.corner())};
}

} // namespace detail

inline void Bitmask::set(Vec2i pixel, bool on) {
    if (!plane().extent().contains(detail::widen(pixel)) || plane().bit(pixel.x, pixel.y) == on) return;
    detail::Plane& target = bits_.edit();
    detail::Word* rows = target.column(pixel.x >> 5);
    const detail::Word row = rows[pixel.y] ^= 1U << (pixel.x & 31);
    const bool mixed = row != 0 && row != detail::all_bits;
    target.summary(pixel.x >> 5, pixel.y >> 5) =
        mixed ? detail::has_set | detail::has_clear : detail::kernels().summarise_tile(rows + (pixel.y & ~31));
    if (target.pixels >= 0) target.pixels += on ? 1 : -1;
    if (on) detail::note_growth(target, detail::box_at(detail::widen(pixel)));
}

inline void Bitmask::intersect(Placed source) {
    const detail::Bits outside = detail::complement("Bitmask::intersect", detail::stamp_of(source), plane().extent());
    detail::blend(bits_, {&outside.plane(), {}}, detail::Blend::erase);
}

inline Bitmask Bitmask::turned(int quarter_turns) const {
    const char* const call = "Bitmask::turned";
    const detail::Box box = stamp().extent();
    switch (quarter_turns & 3) {
    case 1: return framed(call, transposed().flipped_x().bits_, {-box.bottom, box.left});
    case 2: return framed(call, flipped_x().flipped_y().bits_, {-box.right, -box.bottom});
    case 3: return framed(call, transposed().flipped_y().bits_, {box.top, -box.right});
    default: return *this;
    }
}

/// Bitmask::from_ascii() for text that comes from a file, where a wrong character is an error and not misuse.
inline Result<Bitmask> parse_ascii(std::string_view text) {
    Result<detail::Bits> bits = detail::pack_ascii(detail::ascii_lines(text).view());
    if (!bits) return bits.error();
    return detail::mask_of(std::move(*bits));
}

inline void Bitmask::blend(Placed source, detail::Blend how) { detail::blend(bits_, detail::stamp_of(source), how); }

} // namespace pixhit
