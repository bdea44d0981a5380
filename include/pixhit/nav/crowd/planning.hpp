#pragma once
// Gives each unit that has a goal a path or a field, and keeps those true to the maps.

#include <pixhit/nav/crowd/crowd_data.hpp>
#include <pixhit/nav/detail/follower_access.hpp>

namespace pixhit::detail {

class CrowdPlanner {
public:
    CrowdPlanner(CrowdData& crowd, CrowdMaps maps) : crowd_(crowd), maps_(maps) {}

    void run() {
        count_travellers();
        bool is_any_due = false;
        for_each_route([&](std::uint32_t order, std::size_t map, Route& route) {
            if (route.travellers == 0) route = {};
            // Orders take turns, so that one edit does not renew every field in one frame.
            const bool is_its_turn = (crowd_.frame + order) % review_period == 0;
            route.is_due = route.travellers > 0 && (route.has_newcomers || is_its_turn);
            is_any_due |= route.is_due;
            if (route.is_due && (is_its_turn || !route.to_goals)) renew_field(crowd_.orders[order], map, route);
        });
        if (!is_any_due) return;
        for (std::size_t i = 0; i < crowd_.units.size(); ++i) {
            CrowdUnit& unit = crowd_.units[i];
            if (unit.wants_a_way() && route_of(unit).is_due) review(unit, crowd_.members[i].position);
        }
        for_each_route([](std::uint32_t /*order*/, std::size_t /*map*/, Route& route) { route.has_newcomers = false; });
    }

private:
    static constexpr std::uint64_t review_period = 16;
    static constexpr std::size_t most_on_paths = 16; // for more, a field is cheaper

    Route& route_of(const CrowdUnit& unit) { return crowd_.orders[unit.order].routes[unit.map]; }
    std::uint64_t version_of(std::size_t map) { return crowd_.watches[map].version(*maps_[map], crowd_.frame); }
    static bool has_own_path(const CrowdUnit& unit) { return unit.guide == Guide::given_path; }

    void for_each_route(auto visit) {
        for (std::uint32_t order = 0; order < crowd_.orders.size(); ++order) {
            for (std::size_t map = 0; Route & route : crowd_.orders[order].routes) visit(order, map++, route);
        }
    }

    void count_travellers() {
        for_each_route([&](std::uint32_t order, std::size_t /*map*/, Route& route) {
            route.travellers = route.unguided = 0;
            crowd_.orders[order].arrived_area = crowd_.orders[order].cut_off_area = 0;
        });
        for (std::size_t i = 0; i < crowd_.units.size(); ++i) {
            const CrowdUnit& unit = crowd_.units[i];
            if (unit.order == no_order) continue;
            route_of(unit).travellers += unit.wants_a_way() ? 1U : 0U;
            route_of(unit).unguided += unit.wants_a_way() && !has_own_path(unit) ? 1U : 0U;
            const std::int64_t diameter = std::int64_t{2} * crowd_.members[i].radius;
            if (unit.state == UnitState::arrived) crowd_.orders[unit.order].arrived_area += diameter * diameter;
            if (unit.state == UnitState::cut_off) crowd_.orders[unit.order].cut_off_area += diameter * diameter;
        }
    }

    void renew_field(const Order& order, std::size_t map, Route& route) {
        const bool needs_field = route.to_goals || route.unguided > most_on_paths || order.goals.size() > 1;
        if (!needs_field || route.map_version == version_of(map)) return;
        route.to_goals = Shared<GoalField>::make(GoalField(*maps_[map], fitted(*maps_[map], order.goals)));
        route.to_nearest = {};
        route.map_version = version_of(map);
    }

    void review(CrowdUnit& unit, Vec2i position) {
        const ClearanceMap& map = *maps_[unit.map];
        if (!unit.given_path.corners.empty()) {
            unit.follower.set_path(map, unit.given_path);
            unit.given_path = {};
        } else if (route_of(unit).to_goals && !has_own_path(unit) && MapAccess::is_open(map, position)) {
            review_field(unit, position);
        } else {
            if (needs_path(unit)) find_path(unit, position);
            unit.tried_version = version_of(unit.map);
        }
    }

    void review_field(CrowdUnit& unit, Vec2i position) {
        const Route& route = route_of(unit);
        unit.guide = Guide::field;
        if (route.leads_to_goal(position)) {
            if (!unit.is_moving()) unit.enter(UnitState::moving);
            return;
        }
        const std::uint64_t version = version_of(unit.map);
        if (route.map_version != version) return; // the field is renewed in its turn
        if (!route.leads_near(position)) lead_those_cut_off(unit.order, unit.map);
        if (unit.is_moving() || std::exchange(unit.tried_version, version) == version) return;
        if (route.to_nearest->end_from(position) != unit.stopped_for) unit.enter(UnitState::moving);
    }

    // A path that still reaches the goal is kept, so that one edit does not cost a search for every unit.
    bool needs_path(const CrowdUnit& unit) {
        if (unit.guide == Guide::none || unit.guide == Guide::field) return true;
        if (unit.tried_version == version_of(unit.map) || (unit.is_moving() && has_own_path(unit))) return false;
        if (!unit.is_moving()) return true;
        const ClearanceMap& map = *maps_[unit.map];
        const std::optional<Vec2i> end = nearest_open(map, crowd_.orders[unit.order].goals[0]);
        return !end || !FollowerAccess::has_free_way(unit.follower, map, *end);
    }

    void find_path(CrowdUnit& unit, Vec2i position) {
        const ClearanceMap& map = *maps_[unit.map];
        const Vec2i goal = crowd_.orders[unit.order].goals[0];
        const std::optional<Path> path = crowd_.finder.find(map, position, goal, {.or_nearest = true}).path;
        if (!path) {
            if (unit.is_moving()) unit.enter(UnitState::cut_off);
        } else if (const Vec2i end = path->corners.back();
                   unit.is_moving() || end != unit.stopped_for || end == nearest_open(map, goal)) {
            unit.follower.set_path(map, *path);
            if (!unit.is_moving()) unit.enter(UnitState::moving);
        }
        unit.guide = Guide::path;
    }

    void lead_those_cut_off(std::uint32_t order, std::size_t map) {
        Route& route = crowd_.orders[order].routes[map];
        std::vector<Vec2i> starts;
        for (std::size_t i = 0; i < crowd_.units.size(); ++i) {
            const Vec2i position = crowd_.members[i].position;
            if (crowd_.units[i].order == order && crowd_.units[i].map == map &&
                MapAccess::is_open(*maps_[map], position) && !route.leads_to_goal(position))
                starts.push_back(position);
        }
        route.to_nearest = Shared<GoalField>::make(
            GoalField(*maps_[map], nearest_reachable(*maps_[map], starts, crowd_.orders[order].goals)));
    }

    CrowdData& crowd_;
    CrowdMaps maps_;
};

} // namespace pixhit::detail
