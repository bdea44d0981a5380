#pragma once

#include <pixhit/nav/crowd/jostle.hpp>
#include <pixhit/nav/crowd/map_watch.hpp>
#include <pixhit/nav/crowd/orders.hpp>
#include <pixhit/nav/crowd/unit.hpp>

namespace pixhit::detail {

using CrowdMaps = std::span<const ClearanceMap* const>;

// All that affects the future.
struct CrowdState {
    struct Slot {
        std::uint32_t generation = 0; // odd while it is in use
        std::uint32_t link = 0;       // its unit, or the next free slot
    };
    static constexpr std::uint32_t no_slot = UINT32_MAX;

    List<CrowdMember> members;
    List<CrowdUnit> units; // in the same order
    List<Slot> slot_table;
    std::uint32_t first_free = no_slot;
    Orders orders;
    List<MapWatch> watches;
    std::uint64_t frame = 0;
};

struct CrowdData : CrowdState {
    CrowdData() = default;
    explicit CrowdData(const CrowdState& state) : CrowdState(state) {}

    PathFinder finder;
    MemberCells cells;
    List<Jostle> jostles;
};

} // namespace pixhit::detail
