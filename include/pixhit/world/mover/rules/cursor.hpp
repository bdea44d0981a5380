#pragma once
// What every mode's rules work with: a body on its way through one move. It writes down the strides that they choose,
// and what refused the others. Nothing in the world changes.

#include <pixhit/world/mover/rules/contacts.hpp>
#include <pixhit/world/mover/rules/footing.hpp>

namespace pixhit::detail {

// All that the rules are told, apart from the window.
struct MoveInputs {
    Subpixels motion, remainder;
    MoverSettings settings; // with the mode of this call

    friend bool operator==(const MoveInputs&, const MoveInputs&) = default;
};

// What becomes of the motion that a walk does not turn into whole pixels.
struct Unspent {
    Subpixels refused, remainder;
};

class Cursor {
public:
    // arrive() must come before anything else.
    Cursor(Window& window, const MoverSettings& settings, List<Stride>& strides, const Contacts& contacts)
        : window_(window), footing_(window, settings), strides_(strides), contacts_(contacts) {
        strides_.clear();
    }

    const Window& window() const { return window_; }
    const Footing& footing() const { return footing_; }
    const Stance& stance() const { return footing_.stance(); }
    std::span<const Stride> strides() const { return strides_.view(); }

    // After the window has been opened somewhere new.
    void arrive() {
        footing_.arrive();
        touched_sides_ = 0;
    }

    void take(const Stride& stride) {
        strides_.push_back(stride);
        look_ahead(stride.offset());
    }
    // It is not written down, so the caller must come back.
    void look_ahead(Pixels offset) {
        window_.go(offset);
        arrive();
    }
    // Goes the whole way at once, if nothing is anywhere near it.
    bool fly(Pixels flight) {
        constexpr int worth_asking = 6; // fewer steps take less time than the test
        if (magnitude(flight.x) + magnitude(flight.y) < worth_asking || stance().supported || !window_.is_open(flight))
            return false;
        land(flight);
        return true;
    }

    // For a body that neither climbs nor slides.
    bool can_step(Pixels way) const {
        if (way.x != 0) return footing_.lift_in_air(way.x) == 0;
        return way == down ? !stance().supported : !window_.blocked_close_by(up);
    }

    // Of what refuses `step`.
    Pixels normal(Pixels step) const {
        return step == down && !window_.blocked_close_by(down) ? window_.one_way_normal() : window_.normal(step);
    }

    // Adds what refuses a step that way to the contacts.
    void touch(Pixels way) {
        const unsigned side = 1U << (3 * way.x + way.y + 4);
        if ((std::exchange(touched_sides_, touched_sides_ | side) & side) != 0) return;
        if (way != down) return touch_side(way);
        body_below_ = {};
        window_.for_each_blocker({}, down, [&](const Target& target) {
            if (!body_below_) body_below_ = target.body;
            contacts_.add(target, down);
        });
    }
    // The one with the lowest ID, as of the last touch(down).
    BodyId body_below() const { return body_below_; }

private:
    PIXHIT_NOINLINE void land(Pixels flight) { take({flight}); }

    // A step to a free position is refused by steep ground below that, or else by the one-way slope underfoot.
    PIXHIT_NOINLINE void touch_side(Pixels way) {
        const bool is_free = !window_.blocked_close_by(way);
        const Pixels from = is_free && window_.blocked_close_by(way + down) ? way : Pixels{};
        window_.for_each_blocker(from, is_free ? down : way, [&](const Target& target) { contacts_.add(target, way); });
    }

    Window& window_;
    Footing footing_;
    List<Stride>& strides_;
    Contacts contacts_;
    unsigned touched_sides_ = 0; // at this position
    BodyId body_below_;
};

// An axis that was blocked, or that points at something which would block it, keeps no fraction of a pixel.
Unspent settle(Pixels refused, Subpixels fraction, auto refuses) {
    const bool loses_x = refused.x != 0 || (fraction.x != 0 && refuses(Pixels{sign(fraction.x), 0}));
    const bool loses_y = refused.y != 0 || (fraction.y != 0 && refuses(Pixels{0, sign(fraction.y)}));
    const Subpixels lost{loses_x ? fraction.x : 0, loses_y ? fraction.y : 0};
    return {in_subpixels(refused) + lost, fraction - lost};
}

} // namespace pixhit::detail
