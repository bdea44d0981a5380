#pragma once
// One unit's part in a frame: where it heads, whether it is there, and its move.

#include <pixhit/nav/crowd/crowd_data.hpp>
#include <pixhit/nav/detail/follower_access.hpp>
#include <pixhit/nav/detail/free_moves.hpp>

namespace pixhit::detail {

class CrowdWalker {
public:
    CrowdWalker(CrowdData& crowd, CrowdMaps maps, std::size_t index)
        : unit_(crowd.units[index]), position_(crowd.members[index].position), radius_(crowd.members[index].radius),
          map_(*maps[unit_.map]), order_(unit_.order == no_order ? nullptr : &crowd.orders[unit_.order]) {}

    void get_out() {
        if (map_.fits(position_)) return;
        position_ = nearest_open(map_, position_).value_or(position_);
        unit_.restless_frames = settling_frames;
    }

    // Zero if it stands, or has just arrived.
    Vec2i find_heading() {
        if (!unit_.is_moving()) return {};
        const Vec2i heading = unit_.guide == Guide::field ? field_heading() : path_heading();
        if (heading == Vec2i{} || unit_.speed == 0) return {};
        unit_.restless_frames = settling_frames;
        return heading;
    }

    void move(const Jostle& jostle) {
        if (jostle.restless_frames == 0) return;
        unit_.restless_frames = jostle.restless_frames - 1;
        const Point heading = widen(jostle.heading);
        const Point push = shortened(jostle.push, greater(unit_.speed, radius_ * Motion::one));
        if (heading == Point{}) return be_pushed(push);
        unit_.met_place = jostle.met_place;
        const bool is_squeezing = unit_.patience.is_squeezing();
        const std::int64_t brake = is_squeezing ? 0 : lesser(jostle.brake, Motion::one),
                           stride = unit_.speed - unit_.speed * brake / Motion::one;
        // Waiting in a queue counts for less than shoving.
        unit_.patience.note(position_, radius_, greater(stride, (unit_.speed + 3) / 4));
        if (is_squeezing || push == Point{}) return walk(stride);
        // Spending a stride and a push that cancel would make it shiver.
        const std::int64_t cancelled = clamped<std::int64_t>(-inner(push, heading) / heading_length, 0, stride);
        if (unit_.guide == Guide::field) lean_with(push);
        walk(stride - cancelled);
        be_pushed(push + times_ratio(heading, cancelled, heading_length));
    }

private:
    static constexpr std::int64_t diagonal = 92682; // the square root of 2

    const Route& route() const { return order_->routes[unit_.map]; }

    // Those who have stopped fill the room nearest to the goal, and one who meets them there is among them.
    bool has_joined(UnitState ending, std::int64_t room) const {
        const std::int64_t gathered = ending == UnitState::arrived ? order_->arrived_area : order_->cut_off_area;
        return gathered > 0 && room <= gathered;
    }

    // Units of another size may have stopped for another place, such as a gap that is too narrow for them. It is the
    // same place if it lies nearer to this unit's end than half the way that is left.
    bool has_met_those_at(Vec2i end) const {
        return 2 * length_of(widen(*unit_.met_place) - widen(end)) <= length_of(widen(position_) - widen(end));
    }

    static std::int64_t length_of_step(Vec2i step) { return step.x * step.y != 0 ? diagonal : Motion::one; }
    static Vec2i heading_of_step(Vec2i step) {
        constexpr int slanted = heading_length * Motion::one / diagonal;
        return step * (step.x * step.y != 0 ? slanted : heading_length);
    }

    // Also finds the steps.
    const GoalField* field_here() {
        for (const GoalField* const field : {route().to_goals.get(), route().to_nearest.get()}) {
            unit_.steps = field ? field->steps(position_) : FlowSteps{};
            if (unit_.steps.has_way) return field;
        }
        return nullptr;
    }

    Vec2i field_heading() {
        const GoalField* const field = field_here();
        if (!field) return {};
        const Vec2i step = unit_.steps.choose(unit_.prefers_straight);
        const UnitState ending = field == route().to_goals.get() ? UnitState::arrived : UnitState::cut_off;
        if (step == Vec2i{}) return stop_as(ending, position_);
        if (unit_.met_place && has_joined(ending, field->room_within(position_))) {
            if (const Vec2i end = field->end_from(position_); has_met_those_at(end)) return stop_as(ending, end);
        }
        return heading_of_step(step);
    }

    // Of two steps that are as good, it takes the one that it is pushed toward. If all chose alike, a crowd would
    // narrow to single file.
    void lean_with(Point push) {
        const Vec2i toward_straight =
            heading_of_step(unit_.steps.choose(true)) - heading_of_step(unit_.steps.choose(false));
        if (const std::int64_t lean = inner(push, widen(toward_straight)); lean != 0) unit_.prefers_straight = lean > 0;
    }

    Vec2i stop_as(UnitState ending, std::optional<Vec2i> end) {
        unit_.enter(ending);
        unit_.stopped_for = end;
        return {};
    }

    UnitState ending_at(Vec2i end) const {
        return end == nearest_open(map_, order_->goals[0]) ? UnitState::arrived : UnitState::cut_off;
    }

    Vec2i path_heading() {
        if (!map_.fits(position_)) return stop_as(UnitState::cut_off, std::nullopt); // it fits nowhere
        const Vec2i waypoint = FollowerAccess::waypoint(unit_.follower);
        const Point way = widen(waypoint) - widen(position_);
        const std::int64_t distance = length_of(way);
        if (unit_.follower.is_done()) return stop_as(ending_at(waypoint), waypoint);
        if (unit_.met_place && FollowerAccess::is_on_last_leg(unit_.follower) && distance <= limits::move) {
            const UnitState ending = ending_at(waypoint);
            const std::int64_t disc = 3 * distance * distance;
            if (has_joined(ending, disc) && has_met_those_at(waypoint) && is_free_leg(map_, position_, waypoint))
                return stop_as(ending, waypoint);
        }
        return distance == 0 ? Vec2i{heading_length, 0} : narrow(times_ratio(way, heading_length, distance));
    }

    void be_pushed(Point push) {
        const Point total = unit_.unspent_push + push, whole = times_ratio(total, 1, Motion::one);
        unit_.unspent_push = total - times_ratio(whole, Motion::one, 1);
        if (whole != Point{}) position_ = map_.slide(position_, narrow(whole));
    }

    void walk(std::int64_t stride) {
        if (unit_.guide == Guide::field) return walk_field(stride);
        position_ = FollowerAccess::spend(unit_.follower, map_, position_, stride);
    }

    void walk_field(std::int64_t stride) {
        for (unit_.unspent_stride += stride;; field_here()) {
            const Vec2i step = unit_.steps.choose(unit_.prefers_straight);
            if (unit_.unspent_stride < length_of_step(step)) return;
            // The field may be older than the map.
            const bool is_free = step != Vec2i{} && is_free_step(map_, position_, step);
            if (is_free) position_ += step;
            unit_.unspent_stride = is_free ? unit_.unspent_stride - length_of_step(step) : 0;
            if (unit_.unspent_stride < Motion::one) return;
        }
    }

    CrowdUnit& unit_;
    Vec2i& position_;
    std::int64_t radius_;
    const ClearanceMap& map_;
    const Order* order_;
};

} // namespace pixhit::detail
