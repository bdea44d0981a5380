#pragma once
// Where a body is in one-way terrain, and where that holds it up, over the positions of its window. The rules ask many
// times in a move, so without it a walk among planks takes twice as long.

#include <pixhit/world/mover/blocked_window.hpp>

namespace pixhit::detail {

// Its positions are from the window's corner. It knows nothing of one-way bodies.
class OneWayMap {
public:
    // For a window that is near one-way pixels. If the body cannot touch them after all, it tells the window.
    PIXHIT_NOINLINE void fill(const Scene& scene, const Body& body, BlockedWindow& window) {
        const Frame frame(body);
        inside_ = asked_ = {};
        Selection(scene, body.blocked_by).any_sheet([&](const Obstacle& sheet) {
            if (sheet.one_way)
                add_blocked_offsets(stamp_of(body.shape), frame.to_world(window.positions()).corner(),
                                    BlockedWindow::side, sheet.stamp, inside_.rows.data());
            return false;
        });
        rows_to_columns(inside_, frame);
        window.near_one_way = inside_.any();
        window.is_one_way_mapped = true;
    }

    const Tile& inside() const { return inside_; }
    bool is_inside(Point p) const { return bit(inside_, p); }

    // `p` and the position below it must be in the window. test() is called only for a body that is in one-way pixels.
    bool holds_up(Point p, auto test) {
        if (!is_inside(p + down)) return false;
        if (!is_inside(p)) return true;
        if (!bit(asked_, p)) {
            set(held_, p, test());
            set(asked_, p, true);
        }
        return bit(held_, p);
    }

private:
    static bool bit(const Tile& columns, Point p) { return bit_in(columns.rows.data(), p) != 0; }
    static void set(Tile& columns, Point p, bool value) {
        Word& column = columns.rows[static_cast<std::size_t>(p.x)];
        column = (column & ~(1U << p.y)) | (value ? 1U : 0U) << p.y;
    }

    Tile inside_, asked_, held_;
};

} // namespace pixhit::detail
