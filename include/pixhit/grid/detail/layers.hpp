#pragma once
// The two kinds of grid layer. Both see a change as a shape's old stamp and its new one, which lie inside the field.
// Either may be a stamp with no pixels.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/grid/detail/paged_plane.hpp>

#include <span>
#include <vector>

namespace pixhit::detail {

// Calls visit(corner) once for each lattice tile that either hull touches.
PIXHIT_NOINLINE inline void for_each_tile_of(const Box& a, const Box& b, FunctionRef<void(Point)> visit) {
    for_each_tile(a, visit);
    for_each_tile(b, [&](Point corner) {
        if ((box_at(corner, 32, 32) & a).empty()) visit(corner);
    });
}

// An ID for every pixel, and a bit beside it. Tests run on the bits, and IDs are read only on a hit.
template <class Id, Id Empty>
class DenseLayer {
public:
    DenseLayer(int width, int height) : used_("OccupancyGrid", width, height) {
        const auto columns = static_cast<std::size_t>(width), rows = static_cast<std::size_t>(height);
        cells_.assign(columns * rows, Empty);
        row_start_.resize(rows);
        for (std::size_t y = 0; y < rows; ++y) row_start_[y] = y * columns;
    }

    Box field() const { return used_.plane().extent(); }
    std::span<const Id> cells() const { return cells_; }
    std::size_t index(Point p) const {
        return static_cast<std::size_t>(p.x) + row_start_[static_cast<std::size_t>(p.y)];
    }
    Id get(Point pixel) const { return cells_[index(pixel)]; }
    Stamp used() const { return {&used_.plane(), {}}; }

    // False, and no change, if another owner is in the way. It writes only the IDs that change.
    PIXHIT_NOINLINE bool restamp(const Stamp& old, const Stamp& next, Id id) {
        blend(used_, old, Blend::erase);
        const bool is_free = !touches(next, used());
        blend(used_, is_free ? next : old, Blend::draw);
        if (!is_free) return false;
        if ((old.hull() & next.hull()).empty()) {
            write_changes(old.hull(), old, Stamp{}, id);
            write_changes(next.hull(), Stamp{}, next, id);
        } else {
            write_changes(old.hull() | next.hull(), old, next, id);
        }
        return true;
    }

    std::size_t memory_bytes() const {
        return cells_.capacity() * sizeof(Id) + row_start_.capacity() * sizeof(std::size_t) + used_.memory_bytes();
    }

private:
    PIXHIT_NOINLINE void write_changes(const Box& hull, const Stamp& old, const Stamp& next, Id id) noexcept {
        const Box area = hull & field();
        for (std::int64_t top = area.top; top < area.bottom; top += 32) {
            for (std::int64_t left = area.left; left < area.right; left += 32) {
                const Tile covered = next.tile({left, top});
                const Tile changed = covered ^ old.tile({left, top});
                Id* const corner = cells_.data() + index({left, top});
                const std::ptrdiff_t width = used_.plane().width;
                for_each_pixel(changed, [&](int x, int y) {
                    corner[y * width + x] = (covered.rows[static_cast<std::size_t>(y)] >> x & 1U) != 0 ? id : Empty;
                });
            }
        }
    }

    Bits used_;
    std::vector<Id> cells_;
    List<std::size_t> row_start_;
};

// Pages only where something is.
template <class Id>
PIXHIT_NOINLINE void restamp(PagedPlane<Id>& layer, const Box& field, const Stamp& old, const Stamp& next, Id id) {
    const Box old_area = old.hull() & field, next_area = next.hull() & field;
    for_each_tile_of(old_area, next_area, [&](Point corner) {
        if (next.tile(corner).any()) return layer.prepare_add(corner, id);
        layer.prepare_erase(corner);
    });
    for_each_tile_of(old_area, next_area, [&](Point corner) {
        const Tile before = old.tile(corner), after = next.tile(corner);
        if (after.any()) layer.add(corner, after & ~before, id);
        layer.erase(corner, before & ~after);
    });
}

} // namespace pixhit::detail
