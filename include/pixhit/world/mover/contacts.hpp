#pragma once
// Lists what a moving body runs into, each thing once for each side.

#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/vicinity.hpp>

#include <algorithm>

namespace pixhit::detail {

class Contacts {
public:
    Contacts(const Vicinity& around, MoveResult& result)
        : around_(around), result_(result), has_other_contacts_(!result.contacts.empty()) {}

    // After each change of position.
    void leave() { refused_sides_ = 0; }

    // Adds what lies that way.
    void touch(Point way) {
        const unsigned side = side_bit(way);
        if ((refused_sides_ & side) != 0) return;
        refused_sides_ |= side;
        if (!around_.meets_one_material() || has_other_contacts_) return identify(way);
        // Whole contacts are copied from a table, since one that is put together in memory stalls the copy.
        static constexpr Contact with_material_0[4] = {
            {{{}, 0}, {0, -1}}, {{{}, 0}, {-1, 0}}, {{{}, 0}, {1, 0}}, {{{}, 0}, {0, 1}}};
        if ((touched_sides_ & side) == 0) result_.contacts.push_back(with_material_0[side_number(way)]);
        touched_sides_ |= side;
    }
    // As of the last touch(down).
    BodyId body_below() const { return body_below_; }

private:
    static constexpr int side_number(Point way) { return static_cast<int>(3 + way.x + 3 * way.y) >> 1; }
    static constexpr unsigned side_bit(Point way) { return 1U << side_number(way); }

    PIXHIT_NOINLINE void identify(Point way) {
        const Contact contact{around_.meets_one_material() ? Target{{}, 0} : around_.obstacle_toward(way), narrow(way)};
        if (way == down) body_below_ = contact.target.body;
        has_other_contacts_ = true;
        if (std::find(result_.contacts.begin(), result_.contacts.end(), contact) == result_.contacts.end())
            result_.contacts.push_back(contact);
    }

    const Vicinity& around_;
    MoveResult& result_;
    unsigned refused_sides_ = 0; // at this position
    unsigned touched_sides_ = 0; // anywhere, while all contacts are with material 0
    bool has_other_contacts_;
    BodyId body_below_;
};

} // namespace pixhit::detail
