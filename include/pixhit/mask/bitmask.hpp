#pragma once

#include <pixhit/core/motion.hpp>
#include <pixhit/core/result.hpp>
#include <pixhit/mask/brush.hpp>
#include <pixhit/mask/detail/pack.hpp>
#include <pixhit/mask/detail/stamp.hpp>
#include <pixhit/mask/image_view.hpp>
#include <pixhit/mask/tile.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

namespace pixhit {

class Bitmask;
class PinnedMask;

/// A mask at a position. It borrows the mask as `std::string_view` borrows a string, so do not keep one for longer.
struct Placed {
    /// Puts the pivot of `shape` at `where`.
    Placed(const Bitmask& shape PIXHIT_LIFETIMEBOUND, Vec2i where = {}) noexcept : mask(&shape), position(where) {}
    /// Puts `shape` where it is pinned.
    Placed(const PinnedMask& shape PIXHIT_LIFETIMEBOUND) noexcept;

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
    /// An empty mask, of size 0x0.
    Bitmask() = default;
    /// A mask with every pixel clear. Sizes of zero are valid.
    explicit Bitmask(int width, int height);

    // Sources

    /// A solid rectangle.
    static Bitmask box(int width, int height);
    /// The pixels whose centres are within `diameter` / 2 of the middle.
    static Bitmask circle(int diameter);
    /// The pixels whose centres are inside the ellipse that fills the rectangle.
    static Bitmask ellipse(int width, int height);
    /// The pixels whose centres are inside a polygon through pixel corners, by the even-odd rule. A centre on a left
    /// edge is inside. The pivot is the corners' origin, so `level.draw(polygon)` puts it where the corners say.
    static Bitmask polygon(std::span<const Vec2i> corners);
    /// The same, from a list in braces.
    static Bitmask polygon(std::initializer_list<Vec2i> corners);
    /// What a centred circle of diameter `thickness` covers on its way between two positions. The pivot is their
    /// origin, so `level.erase(line)` digs a tunnel between them.
    static Bitmask line(Vec2i from, Vec2i to, int thickness = 1);
    /// The pixels whose alpha is above `threshold`. Formats with no alpha are opaque.
    static Bitmask from_alpha(ImageView image, std::uint8_t threshold = 127);

    /// Everything but the background: the pixels that differ from `key` by more than `tolerance` (0 to 255) in red,
    /// green or blue. Pixels with alpha of 127 or less are clear.
    static Bitmask from_color_key(ImageView image, Color key, int tolerance = 0);
    /// The pixels within `tolerance` (0 to 255) of `color` in red, green and blue, with alpha above 127.
    static Bitmask from_color(ImageView image, Color color, int tolerance = 0);
    /// The pixels for which `is_solid(color)`, or `is_solid(color, pixel)`, is true.
    template <class IsSolid>
    static Bitmask from_predicate(ImageView image, IsSolid is_solid) {
        return Bitmask(detail::pack_predicate(image, is_solid));
    }
    /// One string for each row. `#`, `X`, `x`, `*` and `1` are set; `.`, `0` and space are clear; anything else is
    /// misuse. Short rows are padded clear.
    static Bitmask from_ascii(std::initializer_list<std::string_view> rows);
    /// The same from lines of text. Trailing spaces, and blank lines at either end, are dropped.
    static Bitmask from_ascii(std::string_view text);

    // Measures

    /// Its width in pixels.
    int width() const noexcept { return plane().width; }
    /// Its height in pixels.
    int height() const noexcept { return plane().height; }
    /// How many pixels are set. After draw() or erase() it has to read them all.
    std::int64_t count() const;
    /// The tight box of the set pixels; all zero if there are none.
    Rect bounds() const;
    /// True if any pixel is set.
    bool any() const;
    /// Heap bytes of the storage, which copies share.
    std::size_t memory_bytes() const;

    // Pixels

    /// True if the pixel is set. Outside the mask it is false.
    bool get(Vec2i pixel) const noexcept { return plane().get(detail::widen(pixel)); }
    /// Sets or clears one pixel. Outside the mask it does nothing.
    void set(Vec2i pixel, bool on = true);
    /// Any 32x32 window; what lies outside the mask is clear.
    Tile tile(Vec2i top_left) const;
    /// Sets the pixels that `source` covers. It may be this mask: its old pixels count.
    void draw(Placed source) { blend(source, detail::Blend::draw); }
    /// Clears the pixels that `source` covers. It may be this mask: its old pixels count.
    void erase(Placed source) { blend(source, detail::Blend::erase); }

    /// Flips the pixels that `source` covers. It may be this mask: its old pixels count.
    void toggle(Placed source) { blend(source, detail::Blend::toggle); }
    /// Clears the pixels that `source` does not cover.
    void intersect(Placed source);
    /// Sets, or clears, every pixel of `area`.
    void fill(Rect area, bool on = true);
    /// Sets every pixel.
    void fill();
    /// Clears every pixel.
    void clear();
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
    [[nodiscard]] Bitmask flipped_x() const;
    /// Mirrored top to bottom, in the same rectangle and with the same pivot.
    [[nodiscard]] Bitmask flipped_y() const;
    /// With x and y swapped, in the pivot too.
    [[nodiscard]] Bitmask transposed() const;
    /// Turned exactly about the pivot, by any number of clockwise quarter turns.
    [[nodiscard]] Bitmask turned(int quarter_turns) const;
    /// Turned clockwise on screen about the pivot; it grows to fit. Each new pixel takes the old one under its centre,
    /// as a renderer does, so there are no holes. A NaN or infinite angle is misuse.
    [[nodiscard]] Bitmask rotated(float degrees) const;
    /// Scaled about the pivot. A negative factor mirrors about it. NaN, or a result past the limits, is misuse.
    [[nodiscard]] Bitmask scaled(float x_factor, float y_factor) const;
    /// Scaled alike on both axes.
    [[nodiscard]] Bitmask scaled(float factor) const;
    /// Scaled and then rotated, in one sampling.
    [[nodiscard]] Bitmask transformed(float degrees, float x_factor, float y_factor) const;
    /// Stretched to an exact size. The pivot is scaled too, and rounded down.
    [[nodiscard]] Bitmask resized(int new_width, int new_height) const;
    /// The pixels of `area`, padded clear where it reaches outside. The pivot stays on the same spot of the picture.
    [[nodiscard]] Bitmask cropped(Rect area) const;
    /// Cropped to bounds().
    [[nodiscard]] Bitmask trimmed() const;
    /// With every pixel within `radius` (0 to 1,024) of a set one. It grows to fit, and the pivot stays on the same
    /// spot.
    [[nodiscard]] Bitmask grown(int radius, Brush brush = Brush::round) const;
    /// Without the pixels within `radius` (0 to 1,024) of a clear one or of the outside. The rectangle stays.
    [[nodiscard]] Bitmask shrunk(int radius, Brush brush = Brush::round) const;

    // Algebra. The two masks are lined up by their pivots, and the result's rectangle holds both.

    /// Every pixel flipped.
    friend Bitmask operator~(const Bitmask& a);
    /// The pixels set in either.
    friend Bitmask operator|(const Bitmask& a, const Bitmask& b);
    /// The pixels set in both.
    friend Bitmask operator&(const Bitmask& a, const Bitmask& b);
    /// The pixels set in exactly one.
    friend Bitmask operator^(const Bitmask& a, const Bitmask& b);
    /// True if sizes, pivots and pixels are all equal.
    friend bool operator==(const Bitmask& a, const Bitmask& b);

private:
    friend struct detail::MaskAccess;

    explicit Bitmask(detail::Bits bits, Vec2i pivot = {}) noexcept : bits_(std::move(bits)), pivot_(pivot) {}
    const detail::Plane& plane() const noexcept { return bits_.plane(); }
    // With the pivot at the origin.
    detail::Stamp stamp() const noexcept { return {&plane(), detail::Point{} - detail::widen(pivot_)}; }
    void blend(Placed source, detail::Blend how);

    // `corner` is the top-left pixel, from the pivot.
    static Bitmask framed(const char* call, detail::Bits bits, detail::Point corner);
    Bitmask reframed(const char* call, const detail::Box& area) const;
    Bitmask resampled(const char* call, float degrees, float x_factor, float y_factor) const;
    Bitmask combined(const Bitmask& other, void (Bitmask::*apply)(Placed)) const;
    static Bitmask from_rows(std::span<const std::string_view> rows);

    detail::Bits bits_;
    Vec2i pivot_;
};

/// A Bitmask that knows where it stands, as a terrain's pixels do. Given bare to a call that takes a Placed, it stands
/// for `at(position())`. In all else it is a plain mask: at() puts it anywhere, and a Bitmask that is copied or made
/// from it has no position.
class PinnedMask : public Bitmask {
public:
    /// An empty mask, at (0, 0).
    PinnedMask() = default;
    /// Pins the pivot of `shape` at `where`.
    PinnedMask(Bitmask shape, Vec2i where) noexcept : Bitmask(std::move(shape)), position_(where) {}
    /// Takes other pixels, and stays where it is.
    PinnedMask& operator=(Bitmask shape) noexcept {
        Bitmask::operator=(std::move(shape));
        return *this;
    }

    /// Where its pivot lies.
    Vec2i position() const noexcept { return position_; }

private:
    Vec2i position_;
};

inline Placed::Placed(const PinnedMask& shape PIXHIT_LIFETIMEBOUND) noexcept : Placed(shape, shape.position()) {}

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

inline const Plane& plane_of(const Bitmask& mask) { return MaskAccess::bits(mask).plane(); }
inline Bitmask mask_of(Bits bits, Vec2i pivot = {}) { return MaskAccess::make(std::move(bits), pivot); }

inline Stamp stamp_of(const Placed& placed) {
    return {&plane_of(*placed.mask), widen(placed.position) - widen(placed.mask->pivot())};
}

} // namespace detail

/// Bitmask::from_ascii() for text that comes from a file, where a wrong character is an error and not misuse.
Result<Bitmask> parse_ascii(std::string_view text);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/bitmask.ipp>
#endif
