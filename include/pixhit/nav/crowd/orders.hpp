#pragma once
// Units with the same goals share an order, and those of them with the same map share a route.

#include <pixhit/core/detail/shared.hpp>
#include <pixhit/nav/crowd/goal_field.hpp>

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
    List<Route> routes; // by map
    std::size_t members = 0;
    std::int64_t arrived_area = 0, cut_off_area = 0; // for one frame: the pixels that those who have stopped need

    // Below zero if its goals sort before the others, and zero if they are the same.
    int compare_goals(std::span<const Vec2i> others) const {
        if (goals.size() != others.size()) return goals.size() < others.size() ? -1 : 1;
        for (std::size_t i = 0; i < others.size(); ++i) {
            if (goals[i] != others[i]) return reads_before(widen(goals[i]), widen(others[i])) ? -1 : 1;
        }
        return 0;
    }
};

class Orders {
public:
    Order& operator[](std::uint32_t index) { return orders_[index]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(orders_.size()); }

    // All or nothing.
    std::uint32_t join(std::span<const Vec2i> goals, std::size_t map) {
        const std::size_t place = place_of(goals);
        const bool is_known = place < by_goals_.size() && orders_[by_goals_[place]].compare_goals(goals) == 0;
        const std::uint32_t index = is_known ? by_goals_[place] : open(goals, map, place);
        Order& order = orders_[index];
        order.routes.resize(greater(order.routes.size(), map + 1));
        order.routes[map].has_newcomers = true;
        ++order.members;
        return index;
    }

    void leave(std::uint32_t index) noexcept {
        if (--orders_[index].members > 0) return;
        for (std::size_t i = place_of(orders_[index].goals) + 1; i < by_goals_.size(); ++i)
            by_goals_[i - 1] = by_goals_[i];
        by_goals_.pop_back();
        orders_[index] = {};
        first_free_ = lesser(first_free_, index);
    }

private:
    // Binary search.
    std::size_t place_of(std::span<const Vec2i> goals) const {
        std::size_t first = 0;
        for (std::size_t end = by_goals_.size(); first < end;) {
            const std::size_t middle = (first + end) / 2;
            if (orders_[by_goals_[middle]].compare_goals(goals) < 0) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        return first;
    }

    std::uint32_t open(std::span<const Vec2i> goals, std::size_t map, std::size_t place) {
        Order order{std::vector<Vec2i>(goals.data(), goals.data() + goals.size()), List<Route>(map + 1)};
        while (first_free_ < size() && orders_[first_free_].members > 0) ++first_free_;
        grow_to(orders_, first_free_ + std::size_t{1});
        by_goals_.push_back(first_free_);
        for (std::size_t i = by_goals_.size() - 1; i > place; --i) by_goals_[i] = by_goals_[i - 1];
        by_goals_[place] = first_free_;
        orders_[first_free_] = std::move(order);
        return first_free_;
    }

    List<Order> orders_;
    List<std::uint32_t> by_goals_; // those in use, sorted
    std::uint32_t first_free_ = 0; // none before it is free
};

} // namespace pixhit::detail
