#pragma once
// The part of a disc that an eye takes in, row by row. Coordinates are from the eye.

#include <pixhit/core/detail/angle.hpp>
#include <pixhit/core/detail/integer_math.hpp>

namespace pixhit::detail {

class Sector {
public:
    // Both ends are included.
    struct Run {
        std::int64_t first, last;
    };

    Sector(int radius, std::int64_t facing, std::int64_t width)
        : radius_(radius), width_(width), middle_(direction_of(facing)),
          start_(direction_of((facing - width / 2 + full_turn) % full_turn)),
          end_(direction_of((facing + width / 2) % full_turn)) {}

    int radius() const { return radius_; }

    Run in_disc(std::int64_t y, Run run) const {
        const std::int64_t room = std::int64_t{radius_} * radius_ - y * y;
        if (run.first * run.first <= room && run.last * run.last <= room) return run;
        if (room < 0) return nothing;
        const auto edge = static_cast<std::int64_t>(square_root(static_cast<std::uint64_t>(room)));
        return {greater(run.first, -edge), lesser(run.last, edge)};
    }

    // Calls visit(part) for what the sector holds of a run: up to two parts, which may be empty.
    void for_each_part(std::int64_t y, Run run, auto visit) const {
        run = in_disc(y, run);
        if (width_ == full_turn) return visit(run);
        const Run past_start = on_side({-start_.y, start_.x}, y, run);
        const Point end_side{end_.y, -end_.x};
        // The middle rules out the ray straight behind a cone of no width.
        if (width_ < full_turn / 2) return visit(on_side(middle_, y, on_side(end_side, y, past_start)));
        visit(past_start);
        if (past_start.first > past_start.last) return visit(on_side(end_side, y, run));
        const bool is_at_left = past_start.first == run.first;
        visit(on_side(end_side, y,
                      is_at_left ? Run{past_start.last + 1, run.last} : Run{run.first, past_start.first - 1}));
    }

private:
    static constexpr Run nothing{1, 0};

    // The pixels p of a run for which inner(normal, p) >= 0.
    static Run on_side(Point normal, std::int64_t y, Run run) {
        const std::int64_t lead = normal.y * y;
        if (normal.x > 0) return {greater(run.first, ceil_div(-lead, normal.x)), run.last};
        if (normal.x < 0) return {run.first, lesser(run.last, floor_div(lead, -normal.x))};
        return lead >= 0 ? run : nothing;
    }

    int radius_;
    std::int64_t width_;
    Point middle_, start_, end_;
};

} // namespace pixhit::detail
