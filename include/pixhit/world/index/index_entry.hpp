#pragma once
// What the index keeps for each body, and what a search asks for.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/state/body_record.hpp>

namespace pixhit::detail {

// Which bodies a search is for: those on one of `layers`, or those blocked by one of `blocked_by`.
struct Wanted {
    Layers layers = 0, blocked_by = 0;
    std::uint32_t except = no_index; // matches() does not know of it

    bool matches(const auto& bits) const { return ((bits.layer & layers) | (bits.blocked_by & blocked_by)) != 0; }
};

// Those of some bodies together.
struct BodyBits {
    Layers layer = 0, blocked_by = 0;

    void add(const auto& bits) { *this = {layer | bits.layer, blocked_by | bits.blocked_by}; }
};

using BodyTest = FunctionRef<bool(std::uint32_t)>;

// It has its body's hull, so that a search need not fetch the bodies that it passes over.
struct IndexEntry {
    static constexpr int unlisted = 31; // the shift of a free slot, or of a body with no pixels

    Vec2i corner;
    std::uint32_t next = no_index, previous = no_index; // for CellGrid
    std::uint16_t last_x = 0, last_y = 0;               // from the corner
    std::uint8_t shelf = 0;                             // for CellGrid
    std::uint8_t shift = unlisted;                      // from pixels to cells

    bool is_listed() const { return shift != unlisted; }
    Vec2i cell() const { return {corner.x >> shift, corner.y >> shift}; }
    Box hull() const { return box_at(widen(corner), last_x + 1, last_y + 1); }
};

// A region within twice the world's size.
class SearchArea {
public:
    explicit SearchArea(const Box& box)
        : left_(static_cast<unsigned>(box.left)), top_(static_cast<unsigned>(box.top)),
          width_(static_cast<unsigned>(box.width())), height_(static_cast<unsigned>(box.height())) {}

    // 1 if 0 <= last pixel - left < width + last_x, and the same in y. As unsigned, what is negative is large.
    unsigned meets(const IndexEntry& entry) const {
        return static_cast<unsigned>(static_cast<unsigned>(entry.corner.x + entry.last_x) - left_ <
                                     width_ + entry.last_x) &
               static_cast<unsigned>(static_cast<unsigned>(entry.corner.y + entry.last_y) - top_ <
                                     height_ + entry.last_y);
    }

private:
    unsigned left_, top_, width_, height_;
};

} // namespace pixhit::detail
