#pragma once

#include <pixhit/nav/clearance_map.hpp>

#include <optional>
#include <span>

namespace pixhit {

namespace detail {
struct FlowAccess;
} // namespace detail

/// The way to a goal from every position at once, for a crowd. No way is over 6.1% longer than the one that PathFinder
/// gives. It is a value that does not refer to the map, so make a new one after an edit. It holds four bits for each
/// position.
class FlowField {
public:
    /// An empty field, in which there is no way from anywhere.
    FlowField() = default;
    /// Works out the ways to `goal`. If it is blocked or outside the map's area, there is no way from anywhere.
    FlowField(const ClearanceMap& map, Vec2i goal) : FlowField(map, std::span<const Vec2i>(&goal, 1)) {}
    /// Leads to the nearest goal, or to one that is at most 6.1% further. Those that are blocked or outside are left
    /// out.
    FlowField(const ClearanceMap& map, std::span<const Vec2i> goals);

    /// The step to a neighbour; (0, 0) at a goal; empty if the position is blocked, outside, or has no way.
    std::optional<Vec2i> step(Vec2i position) const;

    /// The heap bytes that it holds.
    std::size_t memory_bytes() const { return bytes_of(costs_); }

private:
    friend struct detail::FlowAccess;

    Rect area_;
    int stride_ = 0;
    detail::List<std::uint32_t> costs_; // with an empty ring round them
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/flow_field.ipp>
#endif
