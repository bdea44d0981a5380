#pragma once

#include <pixhit/mask/bitmask.hpp>

#include <optional>

namespace pixhit {

/// What a CrossMask touches. A depth runs from that arm's outer edge to its innermost solid pixel; 0 means clear.
struct CrossContact {
    int top = 0;            ///< Depth in the top arm, in pixels.
    int bottom = 0;         ///< Depth in the bottom arm.
    int left = 0;           ///< Depth in the left arm.
    int right = 0;          ///< Depth in the right arm.
    bool ambiguous = false; ///< Opposite arms are hit, or the centre is, so the depths cannot decide.
    /// The move that frees the cross: (left - right, top - bottom) if that is not ambiguous and works, and
    /// otherwise what separate() finds. Empty if the cross is stuck.
    std::optional<Vec2i> push;

    /// Compares every field.
    friend bool operator==(const CrossContact&, const CrossContact&) = default;
};

/// A box with its four corners cut away. Its arms tell which sides are hit, and how deep.
class CrossMask {
public:
    /// `arm` is the length of each arm and the side of each cut corner. It must be at least 1 and leave a centre.
    explicit CrossMask(int width = 32, int height = 32, int arm = 8);

    /// The cross as a shape, with its pivot at the top left.
    const Bitmask& mask() const noexcept PIXHIT_LIFETIMEBOUND { return mask_; }
    /// The length of each arm, in pixels.
    int arm() const noexcept { return arm_; }

    /// Tests the cross, with its box at `top_left`, against `solid`. Where the depths cannot decide, it looks for a
    /// way out within 16 pixels or two arm lengths, whichever is more.
    CrossContact contact(Vec2i top_left, Placed solid) const;

    /// The same, looking for a way out within `max_distance` pixels (0 to 1,024).
    CrossContact contact(Vec2i top_left, Placed solid, int max_distance) const;

private:
    // `solid` is in the cross's coordinates. Each tile is folded into one word of rows and one of columns.
    CrossContact depths(const detail::Stamp& solid) const;

    // Bit 0 of `hits` lies `start` pixels from the arm's outer edge.
    int depth_from_start(detail::Word hits, int start) const;

    // The arm's outer edge lies at bit `end` of `hits`.
    int depth_from_end(detail::Word hits, int end) const;

    Bitmask mask_;
    int arm_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/resolve/detail/cross_mask.ipp>
#endif
