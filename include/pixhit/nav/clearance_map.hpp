#pragma once

#include <pixhit/mask/bitmask.hpp>
#include <pixhit/nav/detail/bit_rows.hpp>

#include <optional>

namespace pixhit {

namespace detail {
struct MapAccess;
} // namespace detail

/// One bit for each position of one shape against one solid: does it fit there? It is the quickest collision test, and
/// the map that paths and flow fields are found on. It is a value, and holds two bits for each position of its area().
/// An area past limits::side or limits::positions is misuse.
class ClearanceMap {
public:
    /// An empty map, in which nothing fits.
    ClearanceMap() = default;
    /// Works out where `shape` does not touch `solid`. Far from the solid, it always fits.
    ClearanceMap(const Bitmask& shape, Placed solid);
    /// The same, but the shape fits only where all its pixels are inside `field`, such as the level's rectangle.
    ClearanceMap(const Bitmask& shape, Placed solid, Rect field);

    /// Copies the bits.
    ClearanceMap(const ClearanceMap& other) = default;
    /// Takes the bits, and leaves `other` empty.
    ClearanceMap(ClearanceMap&& other) noexcept { swap(other); }
    /// Copies `other`. If memory runs out, this one stays as it was.
    ClearanceMap& operator=(ClearanceMap other) noexcept {
        swap(other);
        return *this;
    }
    ~ClearanceMap() = default;
    /// Exchanges the two maps.
    void swap(ClearanceMap& other) noexcept;

    /// True if the shape, with its pivot at `position`, touches nothing.
    bool fits(Vec2i position) const noexcept {
        const unsigned x = static_cast<unsigned>(position.x) - static_cast<unsigned>(area_.x),
                       y = static_cast<unsigned>(position.y) - static_cast<unsigned>(area_.y);
        if (x >= static_cast<unsigned>(area_.w) || y >= static_cast<unsigned>(area_.h)) return !has_field_;
        return rows_.get(static_cast<int>(x), static_cast<int>(y));
    }
    /// Where a move ends that goes pixel by pixel, x and y in turn, and drops each step that does not fit. A motion
    /// past limits::move is misuse.
    Vec2i slide(Vec2i from, Vec2i motion) const;
    /// The nearest position that fits, which may be `position` itself or lie across a thin wall; of several, the first
    /// in reading order. Empty if there is none within `max_distance` (0 to limits::distance; Euclidean, inclusive).
    std::optional<Vec2i> nearest_fit(Vec2i position, int max_distance) const;

    /// Call it after the solid's pixels in `changed` were edited, with rectangles such as Terrain::dirty() gives. It
    /// costs what that rectangle does. A map without a field is built afresh if the solid has moved or been resized.
    void update(Placed solid, Rect changed);

    /// The positions that are stored, and that paths keep to. With a field, those that keep the shape inside it;
    /// without one, all that could touch the solid, and a ring round them.
    Rect area() const noexcept { return area_; }
    /// The shape that it was made for.
    const Bitmask& shape() const noexcept PIXHIT_LIFETIMEBOUND { return shape_; }
    /// Heap memory, without the shape's.
    std::size_t memory_bytes() const { return rows_.memory_bytes() + columns_.memory_bytes(); }

private:
    friend struct detail::MapAccess;

    void build(Placed solid, const detail::Box& positions);
    void refresh(Placed solid, const detail::Box& positions);

    Bitmask shape_;
    bool has_field_ = true;
    Rect area_;
    detail::Box solid_extent_;
    detail::BitRows rows_, columns_; // the same bits twice, so that a search scans both ways a word at a time
};

struct detail::MapAccess {
    static const BitRows& rows(const ClearanceMap& map) { return map.rows_; }
    static const BitRows& columns(const ClearanceMap& map) { return map.columns_; }
    static bool is_open(const ClearanceMap& map, Vec2i p) { return widen(map.area_).contains(widen(p)) && map.fits(p); }
    static Vec2i corner(const ClearanceMap& map) { return {map.area_.x, map.area_.y}; }
    static Vec2i size(const ClearanceMap& map) { return {map.area_.w, map.area_.h}; }
    static void refresh(ClearanceMap& map, Placed solid, const Box& positions) { map.refresh(solid, positions); }
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/clearance_map.ipp>
#endif
