#pragma once
// The changes that a body and all its parts undergo together.

#include <pixhit/world/calls/world_data.hpp>
#include <pixhit/world/state/family_rules.hpp>

namespace pixhit::detail {

// For the calls that put a body somewhere.
inline void require_whole_body(const char* call, const Scene& scene, BodyId id) {
    scene.require_body(call, id);
    if (scene.extras.is_part(id.index))
        fail(call, "body ", id.index, " is a part, and follows its parent; pass its root(), call attach() again to ",
             "change its offset, or detach() it");
}

inline void require_part_bits(const char* call, std::uint32_t body, LayerBits bits) {
    if (const char* const reason = why_no_part(bits)) fail(call, "body ", body, ": ", reason);
}

inline void restart_way(Scene& scene, std::uint32_t body) noexcept {
    scene.bodies[body].swept_from = scene.bodies[body].position;
    if (Extras* const extras = scene.extras.find(body)) extras->swing = {};
}
inline void restart_ways(Scene& scene, std::uint32_t top) noexcept {
    scene.extras.for_each_in_family(top, [&](std::uint32_t body) { restart_way(scene, body); });
}

// After a change of `disabled`, or of parent.
inline void switch_family(Scene& scene, std::uint32_t top) noexcept {
    scene.extras.for_each_in_family(top, [&](std::uint32_t body) {
        if (!needs_switching(scene.extras, body)) return;
        scene.reshelve(body, [&](Body& changed) {
            switch_over(changed, scene.extras[body]);
            changed.forget_motion(); // or a bat that was moved while it was off would strike a ball
        });
        restart_way(scene, body);
    });
}

inline void give_bits(const char* call, WorldData& world, BodyId id, Layers LayerBits::*which, Layers value) {
    Scene& scene = world.scene;
    scene.require_body(call, id);
    LayerBits bits = given_bits(scene, id.index);
    if (std::exchange(bits.*which, value) == value) return;
    if (scene.extras.is_part(id.index)) require_part_bits(call, id.index, bits);
    if (scene.extras.is_off(id.index)) {
        scene.extras[id.index].kept = bits;
        return;
    }
    if (which == &LayerBits::blocked_by) world.move_scratch.forget(scene, id.index);
    scene.reshelve(id.index, [&](Body& changed) { set_bits(changed, bits); });
}

// Each part goes before its parent.
inline void remove_family(WorldData& world, std::uint32_t top) noexcept {
    Scene& scene = world.scene;
    while (scene.extras.next_beneath(top, top) != no_index) remove_family(world, scene.extras[top].first_part);
    scene.extras.unlink(top);
    scene.extras.drop(top);
    scene.erase(top);
    world.outgrown.forget(top);
    world.move_scratch.forget(scene, top);
    const std::uint32_t generation = scene.bodies[top].generation + 1;
    Body& body = scene.bodies[top] = {};
    body.generation = generation;
    // A slot whose generations have run out is never used again.
    if (generation != 0) body.next_free() = std::exchange(scene.first_free, top);
    --scene.alive;
}

// Gives a family another mirror. All that can fail is done by the constructor, which changes no state.
class Mirroring {
public:
    Mirroring(const char* call, WorldData& world, std::uint32_t top, Mirror mirror)
        : world_(world), scene_(world.scene), top_(top), old_(scene_.extras.give(top).mirror), new_(mirror) {
        world.family_shapes.clear();
        if (old_ == new_) return;
        scene_.extras.for_each_in_family(top, [&](std::uint32_t body) {
            const Bitmask plain = world.mirrored_shapes.of(scene_.bodies[body].shape, scene_.extras[body].mirror);
            world.family_shapes.push_back(world.mirrored_shapes.of(plain, mirror_for(body)));
            require_body_shape(call, world.family_shapes.back());
        });
    }
    Mirroring(const Mirroring&) = delete;
    Mirroring& operator=(const Mirroring&) = delete;
    ~Mirroring() { world_.family_shapes.clear(); }

    const Bitmask& shape_of_top() const { return world_.family_shapes[0]; }

    // A part jumps to its other side, and leaves no way between the two. It keeps a way that it shares with the top.
    // Any other, such as a thrust, would point backwards from there, and so starts afresh.
    void apply() noexcept {
        if (old_ == new_) return;
        const Vec2i origin = scene_.bodies[top_].position;
        const Point shared_travel = travel_of(scene_.bodies[top_]);
        const Bitmask* shape = world_.family_shapes.data();
        scene_.extras.for_each_in_family(top_, [&](std::uint32_t index) {
            Body& body = scene_.bodies[index];
            const Vec2i place = index == top_ ? origin : origin + new_.of(old_.of(body.position - origin));
            body.swept_from = travel_of(body) == shared_travel ? clamped_position(widen(place) - shared_travel) : place;
            scene_.place_alone(index, place);
            give_shape(world_, index, *shape++);
            scene_.extras[index].mirror = mirror_for(index);
        });
    }

private:
    Mirror mirror_for(std::uint32_t body) const { return body == top_ ? new_ : new_.for_parts(); }
    static Vec2i clamped_position(Point p) {
        constexpr std::int64_t most = furthest_position;
        return narrow(Point{clamped(p.x, -most, most), clamped(p.y, -most, most)});
    }

    WorldData& world_;
    Scene& scene_;
    std::uint32_t top_;
    Mirror old_, new_;
};

inline void require_new_parent(const char* call, const Scene& scene, std::uint32_t part, std::uint32_t parent) {
    require_part_bits(call, part, given_bits(scene, part));
    if (part == parent) fail(call, "body ", part, " would be its own parent, which is a cycle; choose another parent");
    for (std::uint32_t above = parent; above != no_index; above = scene.extras.parent_of(above)) {
        if (above == part)
            fail(call, "body ", part,
                 " would be a part of itself, which is a cycle; choose another parent, or detach() ", "body ", parent,
                 " first");
    }
    int deepest = 0;
    scene.extras.for_each_in_family(
        part, [&](std::uint32_t body) { deepest = greater(deepest, depth_of(scene.extras, body)); });
    const int depth = depth_of(scene.extras, parent) + 1 + deepest - depth_of(scene.extras, part);
    if (depth > limits::part_depth)
        fail<std::length_error>(call, "parts would be nested ", depth, " deep, past the limit of ", limits::part_depth,
                                "; attach body ", part, " nearer to the root");
}

} // namespace pixhit::detail
