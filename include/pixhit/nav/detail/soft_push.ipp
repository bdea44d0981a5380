#pragma once

#include <pixhit/core/limits.hpp>
#include <pixhit/nav/detail/member_overlaps.hpp>
#include <pixhit/nav/soft_push.hpp>

namespace pixhit {

PIXHIT_API std::span<const Motion> SoftPush::between(std::span<const CrowdMember> members, int percent, double max_push)
    PIXHIT_LIFETIMEBOUND {
    using namespace detail;
    const char* const call = "SoftPush::between";
    require_range(call, "percent", percent, 0, 100);
    require_range(call, "max_push", max_push, 0, limits::move);
    const std::int64_t most = to_fixed(call, "max_push", max_push, 16);
    require_range(call, "the number of members", members.size(), 0, limits::bodies);
    for (const CrowdMember& member : members) require_range(call, "radius", member.radius, 0, limits::sight);
    pushes_.resize(members.size());
    pushes_.fill({});
    for_each_overlap(members, cells_, [&](std::uint32_t a, std::uint32_t b) {
        const Point way = way_apart(members[a], members[b], a);
        // The larger of the two gives way less.
        const std::int64_t parts = 50 * (std::int64_t{members[a].radius} + members[b].radius);
        const auto share = [&](std::int64_t radius) {
            const Point push = shortened({way.x * percent * radius / parts, way.y * percent * radius / parts}, most);
            return Motion::from_raw(push.x, push.y);
        };
        pushes_[a] += share(members[b].radius);
        pushes_[b] -= share(members[a].radius);
    });
    return pushes_.view();
}

} // namespace pixhit
