#pragma once
// A* that stops only where a shortest path may have to turn: jump point search, after Harabor and Grastien. Rows and
// columns are scanned a word at a time. The way from a node's parent is diagonal first, and then straight. Positions
// are from the map's corner.

#include <pixhit/nav/clearance_map.hpp>
#include <pixhit/nav/detail/open_list.hpp>

namespace pixhit::detail {

inline Vec2i heading(Vec2i leg) { return {sign(leg.x), sign(leg.y)}; }
inline int diagonal_steps(Vec2i leg) { return lesser(magnitude(leg.x), magnitude(leg.y)); }

class JumpSearch {
public:
    JumpSearch(const ClearanceMap& map, OpenList& open, Vec2i from, Vec2i to)
        : rows_(MapAccess::rows(map)), columns_(MapAccess::columns(map)), open_(open), goal_(to) {
        open.clear();
        open.offer(from, 0, least_cost(from, to), 0);
    }

    // Takes the next node. False if there is none.
    bool advance() {
        while (!open_.empty()) {
            entry_ = open_.pop();
            node_ = open_[entry_.node];
            if (entry_.estimate == node_.cost + least_cost(node_.position(), goal_)) return true; // or it is outdated
        }
        return false;
    }
    bool has_arrived() const { return node_.position() == goal_; }
    std::uint32_t node() const { return entry_.node; }

    void expand() {
        const Vec2i at = node_.position(), leg = at - open_[node_.parent].position();
        const Vec2i way{magnitude(leg.x) >= magnitude(leg.y) ? sign(leg.x) : 0,
                        magnitude(leg.y) >= magnitude(leg.x) ? sign(leg.y) : 0};
        if (way == Vec2i{}) {
            if (leads_to_goal(at, heading(goal_ - at))) return offer(goal_);
            for (const Vec2i axis : {Vec2i{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                straight(at, axis);
                diagonal(at, axis + Vec2i{-axis.y, axis.x});
            }
        } else if (way.x != 0 && way.y != 0) {
            diagonal(at, way); // it was paused here
        } else {
            straight(at, way);
            for (const Vec2i side : {Vec2i{way.y, way.x}, {-way.y, -way.x}}) {
                if (!is_open(at + side) || is_open(at + side - way)) continue;
                straight(at, side);
                diagonal(at, way + side);
            }
        }
    }

private:
    // A diagonal that leads away from the goal is paused, since it would scan much of an open map for nothing.
    static constexpr std::int64_t detour = 48 * straight_cost;

    bool is_open(Vec2i p) const { return rows_.get(p.x, p.y); }

    bool can_go_diagonally(Vec2i at, Vec2i way) const {
        return is_open({at.x + way.x, at.y}) && is_open({at.x, at.y + way.y}) && is_open(at + way);
    }

    // By a diagonal and then a straight leg, which is quicker to test.
    bool leads_to_goal(Vec2i at, Vec2i way) const {
        if (heading(goal_ - at) != way) return false;
        const Vec2i bend = at + way * diagonal_steps(goal_ - at);
        if (bend.y == goal_.y ? !rows_.is_all_set(bend.x, goal_.x, bend.y)
                              : !columns_.is_all_set(bend.y, goal_.y, bend.x))
            return false;
        while (at != bend && can_go_diagonally(at, way)) at += way;
        return at == bend;
    }

    // The steps along a row to the goal, or to where a side opens up; 0 if a wall comes first.
    template <int Way>
    PIXHIT_INLINE static int scan(const BitRows& bits, int from, int row, Vec2i goal) {
        for (int x = from;; x = bits.past_full_words<Way, true>(x + Way * BitRows::step, row)) {
            const std::uint64_t before = bits.ahead<Way>(x, row - 1), after = bits.ahead<Way>(x, row + 1);
            const std::uint64_t walls = ~bits.ahead<Way>(x, row), openings = (before & BitRows::onward<Way>(~before)) |
                                                                             (after & BitRows::onward<Way>(~after));
            const int stop = BitRows::distance<Way>(walls | openings);
            if (stop > BitRows::step) continue;
            const int steps = (x - from) * Way + stop, to_goal = (goal.x - from) * Way;
            if (row == goal.y && to_goal > 0 && to_goal <= steps) return to_goal;
            return BitRows::has<Way>(walls, stop) ? 0 : steps;
        }
    }

    template <int Way>
    PIXHIT_INLINE void across(Vec2i at) {
        if (const int steps = scan<Way>(rows_, at.x, at.y, goal_); steps > 0) offer({at.x + Way * steps, at.y});
    }
    template <int Way>
    PIXHIT_INLINE void along(Vec2i at) {
        if (const int steps = scan<Way>(columns_, at.y, at.x, {goal_.y, goal_.x}); steps > 0)
            offer({at.x, at.y + Way * steps});
    }

    void straight(Vec2i at, Vec2i way) {
        if (way.x != 0) return way.x > 0 ? across<1>(at) : across<-1>(at);
        way.y > 0 ? along<1>(at) : along<-1>(at);
    }

    void diagonal(Vec2i at, Vec2i way) {
        if (leads_to_goal(at, way)) return offer(goal_); // no way is shorter, so nothing need be scanned
        if (way.x > 0) return way.y > 0 ? scan_from_diagonal<1, 1>(at) : scan_from_diagonal<1, -1>(at);
        way.y > 0 ? scan_from_diagonal<-1, 1>(at) : scan_from_diagonal<-1, -1>(at);
    }
    template <int X, int Y>
    void scan_from_diagonal(Vec2i at) {
        std::int64_t cost = node_.cost;
        while (can_go_diagonally(at, {X, Y})) {
            at += Vec2i{X, Y};
            across<X>(at);
            along<Y>(at);
            if ((cost += diagonal_cost) + least_cost(at, goal_) > entry_.estimate + detour && !is_corner(at))
                return offer(at);
        }
    }

    // A node here might be reached by a straight leg too, and one node cannot stand for both.
    bool is_corner(Vec2i p) const {
        return !is_open({p.x - 1, p.y - 1}) || !is_open({p.x + 1, p.y - 1}) || !is_open({p.x - 1, p.y + 1}) ||
               !is_open({p.x + 1, p.y + 1});
    }

    void offer(Vec2i position) {
        const std::int64_t cost = node_.cost + least_cost(node_.position(), position);
        open_.offer(position, cost, cost + least_cost(position, goal_), entry_.node);
    }

    const BitRows &rows_, &columns_;
    OpenList& open_;
    Vec2i goal_;
    OpenList::Entry entry_{};
    OpenList::Node node_{};
};

} // namespace pixhit::detail
