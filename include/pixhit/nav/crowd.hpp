#pragma once

#include <pixhit/nav/flow_field.hpp>
#include <pixhit/nav/path_follower.hpp>
#include <pixhit/nav/soft_push.hpp>

#include <compare>
#include <initializer_list>
#include <memory>
#include <span>

namespace pixhit {

/// A handle to a unit of a Crowd. It goes stale when the unit is removed, and is then misuse. `UnitId{}` is null.
struct UnitId {
    std::uint32_t index = 0;      ///< Small and dense, so it can index your own arrays.
    std::uint32_t generation = 0; ///< Tells apart the units that have had this index.

    /// Orders handles by index, then by generation.
    friend constexpr auto operator<=>(UnitId, UnitId) = default;
};

/// A new unit.
struct UnitDef {
    Vec2i position;   ///< Of its shape's pivot, which should be its middle. Within limits::world.
    int radius = 4;   ///< The room that it wants, from 0 to limits::sight.
    double speed = 1; ///< Pixels in a frame, from 0 to limits::unit_speed.
    int map = 0;      ///< Which of the maps that Crowd::step() is given is for its shape, from 0 to 255.
};

/// What a unit is doing.
enum class UnitState {
    idle,    ///< It has no goal.
    moving,  ///< It is on its way.
    arrived, ///< It is at its goal or the nearest fit to it, or has joined those who stand round that.
    cut_off, ///< It has no way there, and has come as near as it can. It goes on when it can get nearer.
};

namespace detail {
struct CrowdData;
} // namespace detail

/// Units that walk to their goals, keep apart, and come to rest, in one call a frame. They push each other softly and
/// never block, so none is stuck for good. It is a value: a copy has the same future, on every machine.
class Crowd {
public:
    /// It has no units, and allocates nothing.
    Crowd() noexcept;
    /// Copies the units. The two share their flow fields.
    Crowd(const Crowd& other);
    /// Takes the units, and leaves `other` with none.
    Crowd(Crowd&& other) noexcept;
    /// Copies `other`. If memory runs out, this one stays as it was.
    Crowd& operator=(Crowd other) noexcept;
    ~Crowd();

    /// Adds an idle unit. There may be up to limits::bodies.
    UnitId add(const UnitDef& def);
    /// Removes a unit.
    void remove(UnitId unit);
    /// False for a null or stale handle.
    bool contains(UnitId unit) const noexcept;
    /// The number of units.
    std::size_t size() const noexcept;

    /// Sends a unit to a goal, which may be blocked or cut off. Those with the same goal share a flow field if they are
    /// many, and gather round it. The way is found in the next step(). To repeat the order changes nothing,
    /// unless the unit has arrived: then it sets out again.
    void send(UnitId unit, Vec2i goal) { send(unit, std::span<const Vec2i>(&goal, 1)); }
    /// Sends it to the nearest of several goals. To pass none is misuse.
    void send(UnitId unit, std::span<const Vec2i> goals);
    /// Sends it along a path, as a PathFollower would take it: it skips the corners that a straight line can.
    void follow(UnitId unit, const Path& path);
    /// Makes it idle.
    void stop(UnitId unit);

    /// Plays one frame. A unit that does not fit first jumps to the nearest place where it does. Units notice a change
    /// to the map within 16 frames, but one with a path that still reaches its goal does not look for a shortcut.
    void step(const ClearanceMap& map) { step({&map}); }
    /// The same for units of several shapes. A unit whose map is missing or null is misuse.
    void step(std::span<const ClearanceMap* const> maps);
    /// The same, as in `step({&small_map, &large_map})`.
    void step(std::initializer_list<const ClearanceMap*> maps) { step(std::span(maps.begin(), maps.size())); }

    /// Where it is.
    Vec2i position(UnitId unit) const;
    /// What it is doing. One that is not `moving` still makes room for others, for up to 240 frames after the last
    /// has gone by.
    UnitState state(UnitId unit) const;
    /// Puts it somewhere else, within limits::world. It keeps its goal and its state.
    void set_position(UnitId unit, Vec2i position);
    /// As in UnitDef.
    void set_speed(UnitId unit, double speed);

private:
    std::unique_ptr<detail::CrowdData> data_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/crowd/crowd.ipp>
#endif
