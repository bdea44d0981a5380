#pragma once
// The part of a saved world that holds families, switches, mirrors and swings.

#include <pixhit/io/detail/mask_codec.hpp>
#include <pixhit/world/state/family_rules.hpp>

namespace pixhit::detail {

inline void write_extras(ByteWriter& out, const ExtrasTable& table) {
    table.for_each_in_use([&](const Extras& extras) {
        const Swing& swing = extras.swing;
        out.numbers(extras.body + 1, extras.parent + 1, extras.disabled);
        out.vector({extras.mirror.axis, extras.mirror.shift});
        out.numbers(swing.mask_count());
        if (!swing) return;
        out.vector(narrow(Point{swing.first_pose(), swing.steps()}));
        out.vector(swing.shape().pivot());
        write_pixels(out, plane_of(swing.shape()));
    });
    out.numbers(0);
}

inline Swing read_swing(ByteReader& in) {
    const int mask_count = in.number<int>("the number of a turn's masks", 3600);
    if (mask_count == 0) return {};
    const Vec2i poses = in.vector("a turn's poses", INT_MAX), pivot = in.vector("a turn's pivot", 2 * limits::pivot);
    if (magnitude(poses.y) > Swing::most_steps) in.reject("a turn has ", poses.y, " steps, which is too many");
    return {mask_of(read_pixels(in), pivot), mask_count, poses.x, poses.y};
}

inline void read_extras(ByteReader& in, Population& state) {
    const auto read_body = [&](const char* name) {
        const std::uint32_t index = static_cast<std::uint32_t>(in.number(name, state.bodies.size())) - 1;
        if (index != no_index && !state.bodies[index].alive()) in.reject(name, " is ", index, ", a free slot");
        return in.ok() ? index : no_index;
    };
    for (std::uint32_t least = 0, body = 0; (body = read_body("a body with extras")) != no_index; least = body + 1) {
        if (body < least) return in.reject("the bodies with extras are out of order");
        // It may bring a record for its parent too, and the list grows by doubling, and is copied.
        if (!in.afford(6 * sizeof(Extras), "the bodies with extras")) return;
        const std::uint32_t parent = read_body("a part's parent");
        if (parent != no_index) state.extras.give(parent);
        Extras& extras = state.extras.give(body);
        if (parent != no_index) state.extras.link(body, parent);
        extras.disabled = in.number("a flag", 1) != 0;
        const Vec2i mirror = in.vector("a mirror", limits::side);
        if (mirror.x < 0 || mirror.x > Mirror::y || (mirror.x == Mirror::none && mirror.y != 0))
            return in.reject("body ", body, " has an impossible mirror");
        extras.mirror = {static_cast<std::uint8_t>(mirror.x), mirror.y};
        extras.swing = read_swing(in);
        if (extras.swing && !state.bodies[body].swept) return in.reject("body ", body, " has a turn, but is not swept");
    }
}

// Refuses what no calls could have made, and switches off the bodies that are disabled.
inline void check_families(ByteReader& in, Population& state) {
    ExtrasTable& extras = state.extras;
    for (std::uint32_t i = 0; i < state.bodies.size() && in.ok(); ++i) {
        const Body& body = state.bodies[i];
        const std::uint32_t parent = extras.parent_of(i);
        if (parent == no_index) {
            if (!is_within(widen(body.position), limits::world)) in.reject("a body's position is outside the world");
            continue;
        }
        const Mirror mirror = extras[parent].mirror;
        if (depth_of(extras, i) > limits::part_depth) in.reject("part ", i, " is in a cycle, or is nested too deep");
        if (const char* const reason = why_no_part(bits_of_body(body))) in.reject("part ", i, " is invalid: ", reason);
        if (extras[i].mirror != mirror.for_parts()) in.reject("part ", i, " does not face as its parent does");
        if (!is_within(widen(mirror.of(body.position - state.bodies[parent].position)), limits::move))
            in.reject("part ", i, " is too far from its parent");
    }
    for (std::uint32_t root = 0; root < state.bodies.size() && in.ok(); ++root) {
        if (extras.is_part(root)) continue;
        extras.for_each_in_family(root, [&](std::uint32_t i) {
            if (needs_switching(extras, i)) switch_over(state.bodies[i], extras[i]);
        });
    }
}

} // namespace pixhit::detail
