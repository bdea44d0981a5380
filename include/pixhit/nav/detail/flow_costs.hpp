#pragma once
// A flow field keeps four bits for each position, row by row: the last three of its cost, and one that says there is no
// way. That is enough, since a neighbour's cost differs by at most 3.

#include <pixhit/nav/flow_field.hpp>

namespace pixhit::detail {

// The steps that lead on by a cheapest way. Either may be zero, and at a goal both are.
struct FlowSteps {
    Vec2i straight, diagonal;
    bool has_way = false;

    Vec2i choose(bool prefers_straight) const {
        return diagonal == Vec2i{} || (prefers_straight && straight != Vec2i{}) ? straight : diagonal;
    }
};

struct FlowAccess {
    static constexpr unsigned straight_cost = 2, diagonal_cost = 3, no_way = 8;

    // Gives an empty field its size, with no way from anywhere.
    static void cover(FlowField& field, Rect area) {
        field.area_ = area;
        field.stride_ = (area.w + 7) / 8 + 2;
        field.costs_.resize(static_cast<std::size_t>(field.stride_) * static_cast<std::size_t>(area.h + 2));
        field.costs_.fill(no_way * 0x11111111U);
    }
    // The costs of eight positions in a row. The first is from the field's corner, and its x is a multiple of 8.
    static std::uint32_t& costs_from(FlowField& field, Vec2i first) { return field.costs_[index_of(field, first)]; }

    static FlowSteps steps(const FlowField& field, Vec2i position) {
        if (field.costs_.empty() || !widen(field.area_).contains(widen(position))) return {};
        const Vec2i at = position - Vec2i{field.area_.x, field.area_.y};
        const Row above = row_at(field, at - Vec2i{0, 1}), here = row_at(field, at),
                  below = row_at(field, at + Vec2i{0, 1});
        if (here.middle >= no_way) return {};
        // Each direction is a bit, and there are no branches, as a crowd's could not be predicted.
        const unsigned after_straight = (here.middle - straight_cost) & 7,
                       after_diagonal = (here.middle - diagonal_cost) & 7;
        const auto straight = [&](unsigned cost) { return static_cast<unsigned>(cost == after_straight); };
        const auto diagonal = [&](unsigned cost, unsigned side, unsigned other_side) {
            return static_cast<unsigned>((cost | ((side | other_side) & no_way)) == after_diagonal);
        };
        static constexpr Vec2i straights[5] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {}},
                               diagonals[5] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {}};
        const auto first_of = [](unsigned a, unsigned b, unsigned c, unsigned d) {
            return std::countr_zero(a | b << 1 | c << 2 | d << 3 | 16U);
        };
        return {straights[first_of(straight(here.right), straight(here.left), straight(below.middle),
                                   straight(above.middle))],
                diagonals[first_of(
                    diagonal(below.right, below.middle, here.right), diagonal(below.left, below.middle, here.left),
                    diagonal(above.right, above.middle, here.right), diagonal(above.left, above.middle, here.left))],
                true};
    }

private:
    struct Row {
        unsigned left, middle, right;
    };

    // The position may be one outside.
    static std::size_t index_of(const FlowField& field, Vec2i p) {
        return static_cast<std::size_t>((std::ptrdiff_t{p.y} + 1) * field.stride_ + (p.x >> 3) + 1);
    }
    static Row row_at(const FlowField& field, Vec2i p) {
        const std::uint32_t* const words = field.costs_.data() + index_of(field, p - Vec2i{1, 0});
        const auto costs = static_cast<unsigned>((words[0] | std::uint64_t{words[1]} << 32) >> 4 * ((p.x - 1) & 7));
        return {costs & 15, costs >> 4 & 15, costs >> 8 & 15};
    }
};

} // namespace pixhit::detail
