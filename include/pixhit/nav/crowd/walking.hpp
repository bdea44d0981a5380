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
        position_ = map_.nearest_fit(position_, limits::distance).value_or(position_);
        unit_.restless_frames = settling_frames;
    }

    Jostle prepare() {
        Jostle jostle;
        if (unit_.is_moving()) unit_.guide == Guide::field ? read_field(jostle) : read_path(jostle);
        if (unit_.speed == 0) jostle = {};
        if (jostle.heading != Point{}) unit_.restless_frames = settling_frames;
        jostle.restless_frames = unit_.restless_frames;
        return jostle;
    }

    void move(const Jostle& jostle) {
        if (jostle.restless_frames == 0) return;
        unit_.restless_frames = jostle.restless_frames - 1;
        const Point push = shortened(jostle.push, greater(unit_.speed, radius_ * Motion::one));
        if (jostle.heading == Point{}) return be_pushed(push);
        unit_.touches_stander = jostle.touches_stander;
        // If all chose alike, a crowd would narrow to single file.
        if (inner(push, jostle.other_heading - jostle.heading) > 0) unit_.prefers_straight = !unit_.prefers_straight;
        std::int64_t stride = unit_.speed;
        const bool is_squeezing = unit_.patience.is_squeezing();
        if (!is_squeezing) stride -= stride * lesser(jostle.brake, Motion::one) / Motion::one;
        // Waiting in a queue counts for less than shoving.
        unit_.patience.note(position_, radius_, greater(stride, ceil_div(unit_.speed, 4)));
        if (!is_squeezing) {
            // Spending a stride and a push that cancel would make it shiver.
            const std::int64_t cancelled =
                clamped<std::int64_t>(-inner(push, jostle.heading) / heading_length, 0, stride);
            stride -= cancelled;
            be_pushed(push + times_ratio(jostle.heading, cancelled, heading_length));
        }
        if (unit_.guide == Guide::field) {
            walk_field(stride);
        } else if (map_.fits(position_)) {
            position_ = FollowerAccess::spend(unit_.follower, map_, position_, stride);
        }
    }

private:
    static constexpr std::int64_t diagonal = 92682; // the square root of 2

    const Route& route() const { return order_->routes[unit_.map]; }

    // Those who have stopped fill the room nearest to the goal, and one who meets them there is among them.
    bool has_joined(UnitState ending, std::int64_t room) const {
        const std::int64_t gathered = ending == UnitState::arrived ? order_->arrived_area : order_->cut_off_area;
        return unit_.touches_stander && gathered > 0 && room <= gathered;
    }

    static std::int64_t length_of_step(Vec2i step) { return step.x != 0 && step.y != 0 ? diagonal : Motion::one; }
    static Point heading_of_step(Vec2i step) {
        return times_ratio(widen(step), heading_length * Motion::one / length_of_step(step), 1);
    }

    void read_field(Jostle& jostle) {
        const auto [field, steps] = route().way_from(position_);
        if (!field) return;
        const Vec2i step = steps.choose(unit_.prefers_straight);
        const UnitState ending = field == route().to_goals.get() ? UnitState::arrived : UnitState::cut_off;
        if (step == Vec2i{} || has_joined(ending, field->room_within(position_))) return unit_.enter(ending);
        jostle.heading = heading_of_step(step);
        jostle.other_heading = heading_of_step(steps.choose(!unit_.prefers_straight));
    }

    UnitState ending_at(Vec2i end) const {
        return end == nearest_open(map_, order_->goals[0]) ? UnitState::arrived : UnitState::cut_off;
    }

    void read_path(Jostle& jostle) {
        const Vec2i waypoint = FollowerAccess::waypoint(unit_.follower);
        const Point way = widen(waypoint) - widen(position_);
        const std::int64_t distance = length_of(way);
        if (unit_.follower.is_done()) return unit_.enter(ending_at(waypoint));
        if (unit_.touches_stander && FollowerAccess::is_on_last_leg(unit_.follower) && distance <= limits::move) {
            const UnitState ending = ending_at(waypoint);
            const std::int64_t disc = 3 * distance * distance;
            if (has_joined(ending, disc) && is_free_leg(map_, position_, waypoint)) return unit_.enter(ending);
        }
        jostle.heading = jostle.other_heading =
            distance == 0 ? Point{heading_length, 0} : times_ratio(way, heading_length, distance);
    }

    void be_pushed(Point push) {
        const Point total = unit_.unspent_push + push, whole = times_ratio(total, 1, Motion::one);
        unit_.unspent_push = total - times_ratio(whole, Motion::one, 1);
        if (whole != Point{}) position_ = map_.slide(position_, narrow(whole));
    }

    void walk_field(std::int64_t stride) {
        for (unit_.unspent_stride += stride; unit_.unspent_stride >= Motion::one;) {
            const Vec2i way = route().way_from(position_).steps.choose(unit_.prefers_straight);
            const std::int64_t length = length_of_step(way);
            if (unit_.unspent_stride < length) return;
            // The field may be older than the map.
            const bool is_free = way != Vec2i{} && is_free_step(map_, position_, way);
            if (is_free) position_ += way;
            unit_.unspent_stride = is_free ? unit_.unspent_stride - length : 0;
        }
    }

    CrowdUnit& unit_;
    Vec2i& position_;
    std::int64_t radius_;
    const ClearanceMap& map_;
    const Order* order_;
};

} // namespace pixhit::detail
