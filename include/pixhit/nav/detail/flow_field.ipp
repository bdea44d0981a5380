#pragma once

#include <pixhit/nav/detail/flow_costs.hpp>
#include <pixhit/nav/detail/wavefront.hpp>
#include <pixhit/nav/flow_field.hpp>

namespace pixhit {

PIXHIT_API FlowField::FlowField(const ClearanceMap& map, std::span<const Vec2i> goals) {
    detail::Wavefront(map, goals).write_costs(*this);
}

PIXHIT_API std::optional<Vec2i> FlowField::step(Vec2i position) const {
    const detail::FlowSteps steps = detail::FlowAccess::steps(*this, position);
    return steps.has_way ? std::optional(steps.choose(false)) : std::nullopt;
}

} // namespace pixhit
