#pragma once
// A change straight to any other shape, for set_shape() and morph().

#include <pixhit/world/mover/apply/shape_change.hpp>

namespace pixhit::detail {

// The shortest push along one of the body's axes that keeps it ahead of the outline; (0, 0) if that does not reach it.
inline Pixels push_for(const Body& other, OutlineChange& outline, bool is_one_way) {
    Pixels best;
    for (const Pixels way : {up, Pixels{-1, 0}, Pixels{1, 0}, down}) {
        const auto length = static_cast<int>(outline.push_along(frame_of(other).to_world(way), other.stamp()));
        if (length > 0 && (best == Pixels{} || length < magnitude(best.x + best.y))) best = way * length;
        if (is_one_way) break; // it only lifts
    }
    return best;
}

// Pushes the bystanders ahead of the outline, as it goes from the body's shape to `shape`.
PIXHIT_NOINLINE inline void push_ahead(ShapeChange& change, const Bitmask& shape) {
    const Body& body = change.body();
    OutlineChange outline(body.stamp(), stamp_of(shape.at(body.position)));
    const auto is_pushed = [&](const Bystander& other) {
        return !change.is_inside(other) && !(other.rides && body.one_way);
    };
    for (const Bystander& other : change.bystanders()) {
        if (!is_pushed(other)) continue;
        Steps steps(push_for(change.body_of(other), outline, body.one_way));
        while (!steps.done() && change.step(other.body, Role::pushed, steps.way())) steps.advance();
    }
    // Those that the new shape covers may yet slip out. One that a thin part has jumped over cannot.
    for (const Bystander& other : change.bystanders()) {
        const Body& pushed = change.body_of(other);
        if (is_pushed(other) && !touches(pushed.stamp(), stamp_of(shape.at(body.position))) &&
            push_for(pushed, outline, body.one_way) != Pixels{})
            change.give_up(other.body);
    }
}

// Returns how far its first rider has gone, which serves as the floor motion of all; empty if the shape does not fit.
inline std::optional<Vec2i> morph(ShapeChange& change, const Bitmask& shape) {
    if (!change.make_room_for(shape)) return std::nullopt;
    const Body& body = change.body();
    const Stamp old = body.stamp(), next = stamp_of(shape.at(body.position));
    const Box before = old.bounds(), after = next.bounds();
    change.find_bystanders(before | after);
    const auto first_rider = std::find_if(change.bystanders().begin(), change.bystanders().end(),
                                          [](const Bystander& other) { return other.rides; });
    const bool has_rider = first_rider != change.bystanders().end();
    const Vec2i start = has_rider ? change.body_of(*first_rider).position : Vec2i{};

    if (!change.bystanders().empty()) push_ahead(change, shape);
    if (!change.take(shape)) return std::nullopt;
    for (const Bystander& other : change.bystanders()) {
        if (!other.rides || change.is_inside(other)) continue;
        // It follows the top down only through what was the old shape, and not across open air.
        constexpr int spare = 8;
        const Frame frame = frame_of(change.body_of(other));
        const std::int64_t sunk = frame.from_world(after).top - frame.from_world(before).top;
        change.seat(other, next, sunk < 0 ? spare - sunk : lesser(frame.from_world(before).height(), sunk + spare));
    }
    change.settle();
    return has_rider ? change.body_of(*first_rider).position - start : Vec2i{};
}

// True if the body can take the shape with nobody moved.
inline bool fits_as_things_stand(ShapeChange& change, const Bitmask& shape) {
    if (!change.fits_in_place(shape)) return false;
    const Body& body = change.body();
    if (body.one_way) return true;
    const Stamp next = stamp_of(shape.at(body.position));
    OutlineChange outline(body.stamp(), next);
    change.find_bystanders(outline.area());
    for (const Bystander& other : change.bystanders()) {
        const Body& near_by = change.body_of(other);
        if (!change.is_inside(other) &&
            (touches(near_by.stamp(), next) || push_for(near_by, outline, false) != Pixels{}))
            return false;
    }
    return true;
}

} // namespace pixhit::detail
