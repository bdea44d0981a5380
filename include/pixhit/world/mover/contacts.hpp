#pragma once
// Lists what a moving body runs into, each thing once for each side.

#include <pixhit/world/mover/free_space.hpp>

#include <algorithm>

namespace pixhit::detail {

class Contacts {
public:
    Contacts(const FreeSpace& space, MoveResult& result) : space_(space), result_(result) {}

    // After each change of position.
    void leave() { named_sides_ = 0; }

    // Adds what refuses a step that way.
    void touch(Point way) {
        const unsigned side = 1U << (4 + way.x + 3 * way.y);
        if ((named_sides_ & side) != 0) return;
        named_sides_ |= side;
        // A step to a free position is refused by the steep ground below that.
        const bool is_steep = way.x != 0 && !space_.blocked(way);
        const Point from = is_steep ? way : Point{}, step = is_steep ? down : way;
        const Target target = space_.meets_only_material_0(from + step)
                                  ? Target{{}, 0}
                                  : space_.obstacles().obstacle_toward(space_.position() + from, step);
        if (way == down) body_below_ = target.body;
        add({target, narrow(way)});
    }
    // As of the last touch(down).
    BodyId body_below() const { return body_below_; }

private:
    void add(const Contact& contact) {
        for (const Contact& known : result_.contacts) {
            if (known == contact) return;
        }
        result_.contacts.push_back(contact);
    }

    const FreeSpace& space_;
    MoveResult& result_;
    unsigned named_sides_ = 0; // at this position
    BodyId body_below_;
};

} // namespace pixhit::detail
