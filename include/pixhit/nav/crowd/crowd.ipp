#pragma once

#include <pixhit/nav/crowd.hpp>
#include <pixhit/nav/crowd/planning.hpp>
#include <pixhit/nav/crowd/walking.hpp>

namespace pixhit {

namespace detail {

inline bool holds_unit(const CrowdState* crowd, UnitId id) {
    return crowd && id.index < crowd->slot_table.size() && crowd->slot_table[id.index].generation == id.generation &&
           (id.generation & 1U) != 0;
}

inline std::size_t unit_index(const char* call, const CrowdState* crowd, UnitId id) {
    if (!holds_unit(crowd, id)) {
        fail<std::out_of_range>(call, "unit ", id.index, " of generation ", id.generation,
                                " is null or stale; test it with contains()");
    }
    return crowd->slot_table[id.index].link;
}

inline std::int64_t unit_speed(const char* call, double speed) {
    require_range(call, "speed", speed, 0, limits::unit_speed);
    return to_fixed(call, "speed", speed, 16);
}

inline void require_unit_position(const char* call, Vec2i position) {
    for (const int part : {position.x, position.y})
        require_range(call, "position", part, -limits::world, limits::world);
}

// With no goals, it is idle.
inline void give_order(CrowdState& crowd, CrowdUnit& unit, std::span<const Vec2i> goals) {
    const std::uint32_t old = std::exchange(unit.order, goals.empty() ? no_order : crowd.orders.join(goals, unit.map));
    if (old != no_order) crowd.orders.leave(old);
    // A game may give an order in every frame. So one that is idle still comes to rest, and one that is on its way
    // keeps its fractions and its patience.
    if (goals.empty() && unit.state == UnitState::idle) return;
    if (unit.order == old && unit.wants_a_way() && unit.guide != Guide::given_path) return;
    if (goals.empty() || !unit.is_moving()) unit.enter(goals.empty() ? UnitState::idle : UnitState::moving);
    unit.met_place.reset();
    unit.guide = Guide::none;
    unit.given_path = {};
}

inline void note_meeting(CrowdData& crowd, std::uint32_t walker, std::uint32_t stander) {
    const CrowdUnit& met = crowd.units[stander];
    if (met.stopped_for && met.order == crowd.units[walker].order) crowd.jostles[walker].met_place = met.stopped_for;
}

} // namespace detail

PIXHIT_API Crowd::Crowd() noexcept = default;
PIXHIT_API Crowd::Crowd(const Crowd& other)
    : data_(other.data_ ? new detail::CrowdData(static_cast<const detail::CrowdState&>(*other.data_)) : nullptr) {}
PIXHIT_API Crowd::Crowd(Crowd&& other) noexcept = default;
PIXHIT_API Crowd& Crowd::operator=(Crowd other) noexcept {
    data_.swap(other.data_);
    return *this;
}
PIXHIT_API Crowd::~Crowd() = default;

PIXHIT_API UnitId Crowd::add(const UnitDef& def) {
    using namespace detail;
    const char* const call = "Crowd::add";
    require_unit_position(call, def.position);
    require_range(call, "radius", def.radius, 0, limits::sight);
    require_range(call, "map", def.map, 0, 255);
    CrowdUnit unit;
    unit.speed = unit_speed(call, def.speed);
    unit.map = static_cast<std::size_t>(def.map);
    if (size() == limits::bodies)
        fail<std::length_error>(call, "the limit of ", limits::bodies, " units is reached; remove some");
    if (!data_) data_ = std::make_unique<CrowdData>();
    CrowdState& crowd = *data_;
    if (crowd.first_free == CrowdState::no_slot) {
        crowd.slot_table.push_back({0, CrowdState::no_slot});
        crowd.first_free = static_cast<std::uint32_t>(crowd.slot_table.size() - 1);
    }
    const std::uint32_t slot = unit.slot = crowd.first_free;
    make_room(crowd.members, size() + 1);
    crowd.units.push_back(std::move(unit));
    crowd.first_free = std::exchange(crowd.slot_table[slot].link, static_cast<std::uint32_t>(crowd.members.size()));
    crowd.members.push_back({def.position, def.radius});
    return {slot, ++crowd.slot_table[slot].generation};
}

PIXHIT_API void Crowd::remove(UnitId unit) {
    const std::size_t index = detail::unit_index("Crowd::remove", data_.get(), unit);
    detail::CrowdState& crowd = *data_;
    stop(unit);
    crowd.slot_table[crowd.units.back().slot].link = static_cast<std::uint32_t>(index);
    crowd.slot_table[unit.index] = {unit.generation + 1, std::exchange(crowd.first_free, unit.index)};
    std::swap(crowd.units[index], crowd.units.back());
    crowd.members[index] = crowd.members.back();
    crowd.units.pop_back();
    crowd.members.pop_back();
}

PIXHIT_API bool Crowd::contains(UnitId unit) const noexcept { return detail::holds_unit(data_.get(), unit); }
PIXHIT_API std::size_t Crowd::size() const noexcept { return data_ ? data_->units.size() : 0; }

PIXHIT_API void Crowd::send(UnitId unit, std::span<const Vec2i> goals) {
    const std::size_t index = detail::unit_index("Crowd::send", data_.get(), unit);
    if (goals.empty()) detail::fail("Crowd::send", "there are no goals; pass one, or call stop()");
    detail::give_order(*data_, data_->units[index], goals);
}

PIXHIT_API void Crowd::follow(UnitId unit, const Path& path) {
    const std::size_t index = detail::unit_index("Crowd::follow", data_.get(), unit);
    detail::require_corners("Crowd::follow", path);
    Path copy = path;
    detail::CrowdUnit& follower = data_->units[index];
    detail::give_order(*data_, follower, {&path.corners.back(), 1});
    if (!follower.is_moving()) follower.enter(UnitState::moving);
    follower.guide = detail::Guide::given_path;
    follower.given_path = std::move(copy);
}

PIXHIT_API void Crowd::stop(UnitId unit) {
    const std::size_t index = detail::unit_index("Crowd::stop", data_.get(), unit);
    detail::give_order(*data_, data_->units[index], {});
}

PIXHIT_API void Crowd::step(std::span<const ClearanceMap* const> maps) {
    using namespace detail;
    if (!data_) return;
    CrowdData& crowd = *data_;
    for (const CrowdUnit& unit : crowd.units) {
        if (unit.map >= maps.size() || !maps[unit.map])
            fail("Crowd::step", "unit ", unit.slot, " needs map ", unit.map,
                 ", which is missing or null; pass one for each shape");
    }
    grow_to(crowd.watches, maps.size());
    grow_to(crowd.jostles, size());
    ++crowd.frame;
    for (std::size_t i = 0; i < size(); ++i) CrowdWalker(crowd, maps, i).get_out();
    CrowdPlanner(crowd, maps).run();
    for (std::size_t i = 0; i < size(); ++i) {
        const Vec2i heading = CrowdWalker(crowd, maps, i).find_heading();
        crowd.jostles[i] = {
            .push = {}, .heading = heading, .restless_frames = crowd.units[i].restless_frames, .met_place = {}};
    }
    for_each_overlap(crowd.members.view(), crowd.cells, [&](std::uint32_t a, std::uint32_t b) {
        const CrowdMember &first = crowd.members[a], &second = crowd.members[b];
        jostle_pair(crowd.jostles[a], crowd.jostles[b], way_apart(first, second, a), first.radius, second.radius);
        const bool a_walks = crowd.jostles[a].heading != Vec2i{}, b_walks = crowd.jostles[b].heading != Vec2i{};
        if (a_walks != b_walks) note_meeting(crowd, a_walks ? a : b, a_walks ? b : a);
    });
    for (std::size_t i = 0; i < size(); ++i) CrowdWalker(crowd, maps, i).move(crowd.jostles[i]);
}

PIXHIT_API Vec2i Crowd::position(UnitId unit) const {
    const std::size_t index = detail::unit_index("Crowd::position", data_.get(), unit);
    return data_->members[index].position;
}

PIXHIT_API UnitState Crowd::state(UnitId unit) const {
    const std::size_t index = detail::unit_index("Crowd::state", data_.get(), unit);
    return data_->units[index].state;
}

PIXHIT_API void Crowd::set_position(UnitId unit, Vec2i position) {
    const std::size_t index = detail::unit_index("Crowd::set_position", data_.get(), unit);
    detail::require_unit_position("Crowd::set_position", position);
    data_->members[index].position = position;
    data_->units[index].restless_frames = detail::settling_frames;
    data_->units[index].tried_version = 0;
}

PIXHIT_API void Crowd::set_speed(UnitId unit, double speed) {
    const std::size_t index = detail::unit_index("Crowd::set_speed", data_.get(), unit);
    data_->units[index].speed = detail::unit_speed("Crowd::set_speed", speed);
}

} // namespace pixhit
