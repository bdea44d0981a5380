#pragma once
// A change straight to any other shape, for set_shape() and morph().

#include <pixhit/world/mover/apply/shape_change.hpp>

namespace pixhit::detail {

// The shortest push that keeps a body's `shape` ahead of the outline; (0, 0) if that does not reach it. It is along an
// axis, unless only a corner comes toward the body.
inline Pixels push_for(const Stamp& shape, Frame frame, OutlineChange& outline, bool is_one_way) {
    const auto shortest_of = [&](std::initializer_list<Pixels> ways) {
        Pixels best;
        for (const Pixels way : ways) {
            const Pixels push = way * static_cast<int>(outline.push_along(frame.to_world(way), shape));
            if (push != Pixels{} && (best == Pixels{} || inner(push, push) < inner(best, best))) best = push;
        }
        return best;
    };
    if (is_one_way) return shortest_of({up}); // it only lifts
    const Pixels straight = shortest_of({up, {-1, 0}, {1, 0}, down});
    return straight != Pixels{} ? straight : shortest_of({{-1, -1}, {1, -1}, {-1, 1}, {1, 1}});
}

// Pushes the bystanders ahead of the outline, as it goes from the body's shape to `shape`.
PIXHIT_NOINLINE inline void push_ahead(ShapeChange& change, const Bitmask& shape) {
    const Body& body = change.body();
    const Stamp next = stamp_of(shape.at(body.position));
    OutlineChange outline(body.stamp(), next);
    const auto is_pushed = [&](const Bystander& other) {
        return !change.is_inside(other) && !(other.rides && body.one_way);
    };
    const auto push_of = [&](const Bystander& other, const Stamp& there) {
        return push_for(there, frame_of(change.body_of(other)), outline, body.one_way);
    };
    for (const Bystander& other : change.bystanders()) {
        // In a corner, each of two walls has its push.
        for (int wall = 0; wall < 2 && is_pushed(other); ++wall) {
            Steps steps(push_of(other, change.body_of(other).stamp()));
            if (steps.done()) break;
            while (!steps.done() && change.step(other.body, Role::pushed, steps.way())) steps.advance();
        }
        if (is_pushed(other))
            change.slip_out(other.body, [&](const Stamp& there) {
                return !touches(there, next) && push_of(other, there) == Pixels{};
            });
    }
    // One that was done with may have been pushed back by another.
    for (const Bystander& other : change.bystanders()) {
        if (is_pushed(other) && push_of(other, change.body_of(other).stamp()) != Pixels{}) change.give_up(other.body);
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
    if (change.is_hemmed_in(shape)) return std::nullopt;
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
        if (!change.is_inside(other) && (touches(near_by.stamp(), next) ||
                                         push_for(near_by.stamp(), frame_of(near_by), outline, false) != Pixels{}))
            return false;
    }
    return true;
}

} // namespace pixhit::detail
