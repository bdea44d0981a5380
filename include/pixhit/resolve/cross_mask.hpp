#pragma once

#include <pixhit/resolve/separate.hpp>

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
    explicit CrossMask(int width = 32, int height = 32, int arm = 8) : arm_(arm) {
        detail::require_size("CrossMask", width, height);
        if (arm < 1 || arm > (detail::lesser(width, height) - 1) / 2) {
            detail::fail("CrossMask", "arm ", arm, " does not fit a ", width, "x", height,
                         " cross; it must be at least 1 and less than half of each side");
        }
        mask_ = detail::mask_of(detail::Bits::from_words("CrossMask", width, height, [&](int x, int y) {
            return y < arm || y >= height - arm ? detail::bits_between(arm - x, width - arm - x) : detail::all_bits;
        }));
    }

    /// The cross as a shape, with its pivot at the top left.
    const Bitmask& mask() const noexcept { return mask_; }
    /// The length of each arm, in pixels.
    int arm() const noexcept { return arm_; }

    /// Tests the cross, with its box at `top_left`, against `solid`. Where the depths cannot decide, it looks for a
    /// way out within 16 pixels or two arm lengths, whichever is more.
    CrossContact contact(Vec2i top_left, Placed solid) const {
        return contact(top_left, solid, detail::clamped(2 * arm_, 16, limits::distance));
    }

    /// The same, looking for a way out within `max_distance` pixels (0 to 1,024).
    CrossContact contact(Vec2i top_left, Placed solid, int max_distance) const {
        detail::require_distance("CrossMask::contact", max_distance);
        const detail::OneObstacle obstacle(solid);
        const detail::Stamp cross = detail::stamp_of(mask_.at(top_left));
        if (!detail::is_blocked(cross, obstacle)) return {.push = Vec2i{}};

        CrossContact found = depths(obstacle.stamp().moved(detail::Point{} - cross.corner));
        const Vec2i push{found.left - found.right, found.top - found.bottom};
        const bool frees = !found.ambiguous && !detail::is_blocked(cross.moved(detail::widen(push)), obstacle);
        found.push = frees ? push : detail::shortest_way_out(cross, obstacle, max_distance);
        return found;
    }

private:
    // `solid` is in the cross's coordinates. Each tile is folded into one word of rows and one of columns.
    CrossContact depths(const detail::Stamp& solid) const {
        using detail::bits_between, detail::greater, detail::Word;
        const int width = mask_.width(), height = mask_.height();
        CrossContact contact;
        detail::for_each_tile(detail::plane_of(mask_).extent() & solid.hull(), [&](detail::Point corner) {
            const auto [x, y] = detail::narrow(corner);
            Tile tile = solid.tile(corner);
            const Word middle_rows = bits_between(arm_ - y, height - arm_ - y);
            Word columns = 0;
            for (Word rows = middle_rows; rows != 0; rows &= rows - 1)
                columns |= tile.rows[static_cast<std::size_t>(std::countr_zero(rows))];
            for (Word& row : tile.rows) row &= bits_between(arm_ - x, width - arm_ - x);
            const Word rows = detail::kernels().used_rows(tile.rows.data());

            contact.top = greater(contact.top, depth_from_start(rows, y));
            contact.bottom = greater(contact.bottom, depth_from_end(rows, height - y));
            contact.left = greater(contact.left, depth_from_start(columns, x));
            contact.right = greater(contact.right, depth_from_end(columns, width - x));
            if ((rows & middle_rows) != 0) contact.ambiguous = true;
        });
        if ((contact.top > 0 && contact.bottom > 0) || (contact.left > 0 && contact.right > 0))
            contact.ambiguous = true;
        return contact;
    }

    // Bit 0 of `hits` lies `start` pixels from the arm's outer edge.
    int depth_from_start(detail::Word hits, int start) const {
        hits &= detail::low_bits(arm_ - start);
        return hits == 0 ? 0 : start + 32 - std::countl_zero(hits);
    }

    // The arm's outer edge lies at bit `end` of `hits`.
    int depth_from_end(detail::Word hits, int end) const {
        hits &= detail::bits_between(end - arm_, end);
        return hits == 0 ? 0 : end - std::countr_zero(hits);
    }

    Bitmask mask_;
    int arm_;
};

} // namespace pixhit
