#pragma once
// The rule of `stop` mode: straight on, up to the first contact.

#include <pixhit/world/mover/rules/cursor.hpp>

namespace pixhit::detail {

// `total` is the motion and the remainder.
PIXHIT_NOINLINE inline Unspent walk_until_stopped(Cursor& cursor, Subpixels total) {
    Steps steps(cursor.fly(whole_pixels(total)) ? Pixels{} : whole_pixels(total));
    for (; !steps.done() && cursor.can_step(steps.way()); steps.advance()) cursor.take({steps.way()});
    if (steps.done()) return settle({}, fraction_of(total), [&](Pixels way) { return !cursor.can_step(way); });
    cursor.touch(steps.way());
    return {in_subpixels(steps.left()) + fraction_of(total), {}};
}

} // namespace pixhit::detail
