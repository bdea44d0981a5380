#pragma once

#include <pixhit/io/terrain_codec.hpp>
#include <pixhit/world/state.hpp>

#include <unordered_map>

namespace pixhit::detail {

// Numbers shapes by their pixels, so that equal worlds give equal bytes however their masks were shared.
class ShapeTable {
public:
    PIXHIT_ON_DEMAND std::size_t number_of(const Plane& plane) {
        if (const auto known = by_address_.find(&plane); known != by_address_.end()) return known->second;
        const std::uint64_t hash = hash_of(plane);
        auto [match, end] = by_hash_.equal_range(hash);
        while (match != end && !same_pixels(*planes_[match->second], plane)) ++match;
        if (match == end) {
            match = by_hash_.emplace(hash, planes_.size());
            planes_.push_back(&plane);
        }
        return by_address_[&plane] = match->second;
    }
    const List<const Plane*>& planes() const { return planes_; }

private:
    List<const Plane*> planes_;
    std::unordered_map<const Plane*, std::size_t> by_address_;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash_;
};

PIXHIT_ON_DEMAND void write_world(ByteWriter& out, const State& state) {
    write_terrain(out, state.terrain);
    ShapeTable shapes;
    ByteWriter bodies;
    for (const Body& b : state.bodies) {
        bodies.numbers(b.generation);
        if (!b.alive()) continue;
        bodies.numbers(shapes.number_of(plane_of(b.shape)));
        for (const Vec2i v : {b.shape.pivot(), b.position, b.swept_from, b.remainder, b.last_motion}) bodies.vector(v);
        bodies.numbers(b.layer, b.blocked_by, b.reports, b.one_way, b.swept, b.kind, b.mode, b.step_height,
                       b.snap_distance, b.max_slope, b.recovery_distance, b.user_data);
    }
    out.numbers(shapes.planes().size());
    for (const Plane* plane : shapes.planes()) write_pixels(out, *plane);
    out.numbers(state.bodies.size());
    out.append(bodies.bytes());
    for (std::uint32_t i = state.first_free; i != no_index; i = state.bodies[i].next_free) out.numbers(i + 1);
    out.numbers(0);
    for (const List<BodyPair>* list : {&state.pairs, &state.began, &state.ended}) {
        out.numbers(list->size());
        for (const BodyPair& pair : *list)
            out.numbers(pair.a.index, pair.a.generation, pair.b.index, pair.b.generation);
    }
}

// Every item takes a byte at least, so a count past the bytes that are left is a lie.
PIXHIT_ON_DEMAND std::size_t read_count(ByteReader& in, const char* name, std::size_t highest, std::size_t bytes_each) {
    const std::size_t count = in.number(name, highest);
    if (count > in.bytes_left()) in.reject(name, " is ", count, ", but only ", in.bytes_left(), " bytes follow");
    return in.afford(std::uint64_t{count} * bytes_each, name) ? count : 0;
}

PIXHIT_ON_DEMAND void read_body(ByteReader& in, Body& b, std::span<const Bits> shapes) {
    const auto shape = in.number<std::size_t>("a shape index", limits::bodies);
    if (shape >= shapes.size())
        return in.reject("shape index ", shape, " is out of range for ", shapes.size(), " shapes");
    b.shape = mask_of(shapes[shape], in.vector("a shape's pivot", limits::pivot));
    b.position = in.vector("a body's position", limits::world);
    b.swept_from = in.vector("a body's earlier position", limits::world);
    b.remainder = in.vector("a body's remainder", Motion::one - 1);
    b.last_motion = in.vector("a body's last motion", INT_MAX);
    for (Layers* bits : {&b.layer, &b.blocked_by, &b.reports}) *bits = in.number("a set of layers", layers::all);
    for (bool* flag : {&b.one_way, &b.swept}) *flag = in.number("a flag", true);
    b.kind = in.number("a body's kind", static_cast<std::uint8_t>(BodyKind::sensor));
    b.mode = in.number("a body's mode", static_cast<std::uint8_t>(MoveMode::stop));
    b.step_height = in.number<std::uint8_t>("step_height", longest_step);
    b.snap_distance = in.number<std::uint8_t>("snap_distance", longest_step);
    b.max_slope = in.number<std::uint8_t>("max_slope_degrees", steepest_slope);
    b.recovery_distance = in.number<std::uint8_t>("recovery_distance", longest_step);
    b.user_data = in.number<std::uint64_t>("user data", UINT64_MAX);
}

PIXHIT_ON_DEMAND void read_free_slots(ByteReader& in, State& state) {
    List<bool> listed(state.bodies.size());
    std::uint32_t* link = &state.first_free;
    while (const std::size_t number = in.number("a free slot", state.bodies.size())) {
        Body& slot = state.bodies[number - 1];
        if (slot.alive() || listed[number - 1])
            return in.reject("slot ", number - 1, " is listed as free, but is in use or listed twice");
        listed[number - 1] = true;
        *link = static_cast<std::uint32_t>(number - 1);
        *(link = &slot.next_free) = no_index;
    }
}

PIXHIT_ON_DEMAND void read_pairs(ByteReader& in, const State& state, List<BodyPair>& list) {
    list.resize(read_count(in, "the number of pairs", SIZE_MAX, 3 * sizeof(BodyPair)));
    for (std::size_t i = 0; i < list.size() && in.ok(); ++i) {
        for (BodyId* id : {&list[i].a, &list[i].b}) {
            *id = {in.number<std::uint32_t>("a pair's index", limits::bodies),
                   in.number<std::uint32_t>("a pair's generation", UINT32_MAX)};
            if (id->index >= state.bodies.size() || id->generation % 2 == 0)
                in.reject("a pair names body ", id->index, ", which never was");
        }
        if (list[i].a.index >= list[i].b.index || (i > 0 && list[i] <= list[i - 1]))
            in.reject("the pairs are out of order");
    }
}

PIXHIT_ON_DEMAND State read_world(ByteReader& in) {
    State state;
    state.terrain = read_terrain(in);
    List<Bits> shapes(read_count(in, "the number of shapes", limits::bodies, sizeof(Bits)));
    for (Bits& shape : shapes) shape = read_pixels(in);
    state.bodies.resize(
        read_count(in, "the number of bodies", limits::bodies, 3 * sizeof(Body))); // with a copy and the index
    for (Body& body : state.bodies) {
        body.generation = in.number<std::uint32_t>("a generation", UINT32_MAX);
        if (!body.alive()) continue;
        ++state.alive;
        read_body(in, body, shapes.view());
    }
    read_free_slots(in, state);
    for (List<BodyPair>* list : {&state.pairs, &state.began, &state.ended}) read_pairs(in, state, *list);
    return in.ok() ? state : State{};
}

} // namespace pixhit::detail
