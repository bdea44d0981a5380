#pragma once

#include <pixhit/io/detail/extras_codec.hpp>
#include <pixhit/io/detail/terrain_codec.hpp>
#include <pixhit/world/state/state_hash.hpp>

#include <unordered_map>

namespace pixhit::detail {

// Numbers shapes by their pixels, so that equal worlds give equal bytes however their masks were shared.
class ShapeTable {
public:
    std::size_t number_of(const Plane& plane) {
        const auto [known, is_new] = by_address_.try_emplace(std::uint64_t{reinterpret_cast<std::uintptr_t>(&plane)});
        if (is_new) known->second = number_by_pixels(plane);
        return known->second;
    }
    const List<const Plane*>& planes() const { return planes_; }

private:
    std::size_t number_by_pixels(const Plane& plane) {
        for (std::uint64_t key = hash_of(plane);; ++key) {
            const auto [entry, is_new] = by_hash_.try_emplace(std::uint64_t{key});
            if (is_new) {
                entry->second = planes_.size();
                planes_.push_back(&plane);
            }
            if (is_new || same_pixels(*planes_[entry->second], plane)) return entry->second;
        }
    }

    List<const Plane*> planes_;
    std::unordered_map<std::uint64_t, std::size_t> by_address_, by_hash_; // one type, since each is slow to compile
};

inline void write_field(ByteWriter& out, Vec2i value) { out.vector(value); }
void write_field(ByteWriter& out, std::integral auto value) { out.numbers(bits_of(value)); }

inline void read_field(ByteReader& in, Vec2i& value, const Field& field) {
    value = in.vector(field.name, static_cast<int>(field.limit));
}
template <class Number>
void read_field(ByteReader& in, Number& value, const Field& field) {
    value = static_cast<Number>(in.number(field.name, field.limit));
}

// The fields that came after version 1 are mostly 0. So they follow a number with a bit for each that is not.
inline void write_fields(ByteWriter& out, const Body& body) {
    std::uint64_t present = 0, bit = 1;
    for_each_field(body, [&]<class Value>(const Value& value, const Field& field) {
        if (field.version == 1) return write_field(out, value);
        present |= value != Value{} ? bit : 0;
        bit *= 2;
    });
    out.numbers(present);
    for_each_field(body, [&]<class Value>(const Value& value, const Field& field) {
        if (field.version > 1 && value != Value{}) write_field(out, value);
    });
}

inline void read_fields(ByteReader& in, Body& body) {
    std::optional<std::uint64_t> present;
    for_each_field(body, [&](auto& value, const Field& field) {
        if (field.version > in.version()) return;
        if (field.version > 1 && !present) present = in.number("a body's list of fields", UINT32_MAX);
        if (!present || *present % 2 != 0) read_field(in, value, field);
        if (present) *present /= 2;
    });
    if (present.value_or(0) != 0) in.reject("a body has a field that this version does not know");
}

inline void write_world(ByteWriter& out, const State& state) {
    write_terrain(out, state.terrain);
    ShapeTable shapes;
    ByteWriter bodies;
    for (std::uint32_t i = 0; i < state.bodies.size(); ++i) {
        Body b = state.bodies[i];
        bodies.numbers(b.generation);
        if (!b.alive()) continue;
        set_bits(b, given_bits(state, i));
        bodies.numbers(shapes.number_of(plane_of(b.shape)));
        bodies.vector(b.shape.pivot());
        write_fields(bodies, b);
    }
    out.numbers(shapes.planes().size());
    for (const Plane* plane : shapes.planes()) write_pixels(out, *plane);
    out.numbers(state.bodies.size());
    out.append(bodies.bytes());
    for (std::uint32_t i = state.first_free; i != no_index; i = state.bodies[i].next_free()) out.numbers(i + 1);
    out.numbers(0);
    for (const List<BodyPair>* list : {&state.pairs, &state.began, &state.ended}) {
        out.numbers(list->size());
        for (const BodyPair& pair : *list)
            out.numbers(pair.a.index, pair.a.generation, pair.b.index, pair.b.generation);
    }
    out.numbers(state.clock);
    write_extras(out, state.extras);
}

// Every item takes a byte at least, so a count past the bytes that are left is a lie.
inline std::size_t read_count(ByteReader& in, const char* name, std::size_t highest, std::size_t bytes_each) {
    const std::size_t count = in.number(name, highest);
    if (count > in.bytes_left()) in.reject(name, " is ", count, ", but only ", in.bytes_left(), " bytes follow");
    return in.afford(std::uint64_t{count} * bytes_each, name) ? count : 0;
}

inline void read_body(ByteReader& in, Body& b, std::span<const Bits> shapes) {
    const auto shape = in.number<std::size_t>("a shape index", limits::bodies);
    if (shape >= shapes.size())
        return in.reject("shape index ", shape, " is out of range for ", shapes.size(), " shapes");
    b.shape = mask_of(shapes[shape], in.vector("a shape's pivot", limits::pivot));
    read_fields(in, b);
}

inline void read_free_slots(ByteReader& in, State& state) {
    List<bool> listed(state.bodies.size());
    std::uint32_t* link = &state.first_free;
    while (const std::size_t number = in.number("a free slot", state.bodies.size())) {
        Body& slot = state.bodies[number - 1];
        if (slot.alive() || listed[number - 1])
            return in.reject("slot ", number - 1, " is listed as free, but is in use or listed twice");
        listed[number - 1] = true;
        *link = static_cast<std::uint32_t>(number - 1);
        *(link = &slot.next_free()) = no_index;
    }
}

inline void read_pairs(ByteReader& in, const State& state, List<BodyPair>& list) {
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

inline State read_world(ByteReader& in) {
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
    if (in.version() >= 2) state.clock = in.number<std::uint32_t>("the count of moves", Population::latest_clock);
    if (in.version() >= 3) read_extras(in, state);
    check_families(in, state);
    return in.ok() ? state : State{};
}

} // namespace pixhit::detail
