#pragma once

#include <pixhit/mask/image_view.hpp>
#include <pixhit/mask/pack.hpp>
#include <pixhit/mask/raster.hpp>
#include <pixhit/mask/stamp.hpp>
#include <pixhit/mask/tile.hpp>

#include <cstdint>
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
    /// The pixels whose alpha is above `threshold`. Formats with no alpha are opaque.
    static Bitmask from_alpha(ImageView image, std::uint8_t threshold = 127) {
        return Bitmask(detail::pack_alpha("Bitmask::from_alpha", image, threshold));
    }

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
    bool any() const {
        return !plane().hull.empty() && (detail::summarise(plane(), plane().hull) & detail::has_set) != 0;
    }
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

    // Placing

    /// The pixel corner that at() positions; (0, 0), the top left, unless changed.
    Vec2i pivot() const noexcept { return pivot_; }
    /// The same pixels with another pivot, which may lie outside them.
    [[nodiscard]] Bitmask with_pivot(Vec2i pivot) const { return Bitmask(bits_, pivot); }
    /// The same pixels with the pivot at (width / 2, height / 2), rounded down.
    [[nodiscard]] Bitmask centered() const { return with_pivot({width() / 2, height() / 2}); }
    /// This mask with its pivot at `position`.
    Placed at(Vec2i position) const noexcept PIXHIT_LIFETIMEBOUND { return {*this, position}; }

    /// True if sizes, pivots and pixels are all equal.
    friend bool operator==(const Bitmask& a, const Bitmask& b) {
        return a.pivot_ == b.pivot_ && detail::same_pixels(a.plane(), b.plane());
    }

private:
    friend struct detail::MaskAccess;

    explicit Bitmask(detail::Bits bits, Vec2i pivot = {}) noexcept : bits_(std::move(bits)), pivot_(pivot) {}
    const detail::Plane& plane() const noexcept { return bits_.plane(); }
    void blend(Placed source, detail::Blend how);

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
inline Plane& edit_plane(Bitmask& mask) { return MaskAccess::bits(mask).edit(); }
inline Bitmask mask_of(Bits bits, Vec2i pivot = {}) { return MaskAccess::make(std::move(bits), pivot); }

PIXHIT_INLINE Stamp stamp_of(const Placed& placed) {
    return {&plane_of(*placed.mask), widen(placed.position) - widen(placed.mask->pivot())};
}

// The set pixels of `source`, in its coordinates.
inline Patch patch_of(const char* call, const Stamp& source) {
    const Box bounds = tight_bounds(*source.plane).moved(source.corner);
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

inline void Bitmask::blend(Placed source, detail::Blend how) { detail::blend(bits_, detail::stamp_of(source), how); }

} // namespace pixhit
