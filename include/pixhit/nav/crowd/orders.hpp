#pragma once
// Units with the same goals share an order, and those of them with the same map share a route.

#include <pixhit/core/detail/shared.hpp>
#include <pixhit/nav/crowd/goal_field.hpp>

#include <algorithm>

namespace pixhit::detail {

struct Route {
    Shared<GoalField> to_goals;
    Shared<GoalField> to_nearest; // for those who are cut off
    std::uint64_t map_version = 0;
    bool has_newcomers = false;

    // For one frame.
    std::size_t travellers = 0, unguided = 0; // those who want a way, and those of them who were given no path
    bool is_due = false;

    bool leads_to_goal(Vec2i position) const { return to_goals->steps(position).has_way; }
    bool leads_near(Vec2i position) const { return to_nearest && to_nearest->steps(position).has_way; }
};

struct Order {
    std::vector<Vec2i> goals;
    std::vector<Route> routes; // by map
    std::size_t members = 0;
    std::int64_t arrived_area = 0, cut_off_area = 0; // for one frame: the pixels that those who have stopped need

    bool has_goals(std::span<const Vec2i> others) const {
        return std::equal(goals.begin(), goals.end(), others.begin(), others.end());
    }
};

class Orders {
public:
    Order& operator[](std::uint32_t index) { return orders_[index]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(orders_.size()); }

    // All or nothing.
    std::uint32_t join(std::span<const Vec2i> goals, std::size_t map) {
        const auto place = place_of(goals);
        const bool is_known = place != by_goals_.end() && orders_[*place].has_goals(goals);
        const std::uint32_t index = is_known ? *place : open(goals, map, place);
        Order& order = orders_[index];
        order.routes.resize(greater(order.routes.size(), map + 1));
        order.routes[map].has_newcomers = true;
        ++order.members;
        return index;
    }

    void leave(std::uint32_t index) noexcept {
        if (--orders_[index].members > 0) return;
        by_goals_.erase(place_of(orders_[index].goals));
        orders_[index] = {};
        first_free_ = lesser(first_free_, index);
    }

private:
    using Place = std::vector<std::uint32_t>::iterator;

    Place place_of(std::span<const Vec2i> goals) {
        return std::partition_point(by_goals_.begin(), by_goals_.end(), [&](std::uint32_t index) {
            const std::vector<Vec2i>& known = orders_[index].goals;
            return std::lexicographical_compare(known.begin(), known.end(), goals.begin(), goals.end(),
                                                [](Vec2i a, Vec2i b) { return reads_before(widen(a), widen(b)); });
        });
    }

    std::uint32_t open(std::span<const Vec2i> goals, std::size_t map, Place place) {
        Order order{{goals.begin(), goals.end()}, std::vector<Route>(map + 1)};
        while (first_free_ < size() && orders_[first_free_].members > 0) ++first_free_;
        if (first_free_ == size()) orders_.emplace_back();
        by_goals_.insert(place, first_free_);
        orders_[first_free_] = std::move(order);
        return first_free_;
    }

    std::vector<Order> orders_;
    std::vector<std::uint32_t> by_goals_; // those in use, sorted
    std::uint32_t first_free_ = 0;        // none before it is free
};

} // namespace pixhit::detail
