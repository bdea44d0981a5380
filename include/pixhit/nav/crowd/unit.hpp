#pragma once

#include <pixhit/nav/crowd.hpp>
#include <pixhit/nav/crowd/patience.hpp>
#include <pixhit/nav/detail/flow_costs.hpp>
#include <pixhit/nav/path_follower.hpp>

namespace pixhit::detail {

inline constexpr std::uint32_t no_order = UINT32_MAX;
// A unit that stands is pushed for this many frames after it was disturbed. Without an end, a jammed crowd would
// shiver.
inline constexpr int settling_frames = 240;

enum class Guide : std::uint8_t { none, given_path, path, field };

// What a unit has besides its position and radius. Distances are in raw units.
struct CrowdUnit {
    std::uint32_t slot = 0, order = no_order;
    std::size_t map = 0;
    std::int64_t speed = 0;

    UnitState state = UnitState::idle;
    Guide guide = Guide::none;
    bool prefers_straight = false;  // where a field has two steps that are as good
    std::optional<Vec2i> met_place; // from its last Jostle
    int restless_frames = settling_frames;
    Patience patience;
    std::int64_t unspent_stride = 0;
    Point unspent_push;
    FlowSteps steps; // from where it stood as this frame began

    Path given_path; // until the next step, which has the map to straighten it on
    PathFollower follower;
    std::uint64_t tried_version = 0;  // of the map on which its way was last checked
    std::optional<Vec2i> stopped_for; // once it has arrived or is cut off: the place that it stands at, or round

    bool is_moving() const { return state == UnitState::moving; }
    bool wants_a_way() const { return is_moving() || state == UnitState::cut_off; }

    void enter(UnitState next) {
        state = next;
        met_place.reset();
        patience = {};
        restless_frames = settling_frames;
        unspent_stride = 0;
        tried_version = 0;
        stopped_for.reset();
    }
};

} // namespace pixhit::detail
