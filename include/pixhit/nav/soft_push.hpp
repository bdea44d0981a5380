#pragma once

#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/motion.hpp>

#include <span>

namespace pixhit {

/// A unit, as the soft push sees it.
struct CrowdMember {
    Vec2i position; ///< Its middle.
    int radius = 0; ///< The room that it wants, from 0 to limits::sight.
};

namespace detail {

// The members of each cell, as linked lists of index + 1.
struct MemberCells {
    List<std::uint32_t> first, next;
};

} // namespace detail

/// The soft push that keeps units apart, for a game that moves them itself and not with a Crowd. Units that block each
/// other wedge in the first gap; units that only push each other flow through. It holds scratch memory, so keep one for
/// each thread.
class SoftPush {
public:
    /// A motion for each member, to add to its own: `percent` (0 to 100) of the way out of each neighbour that it
    /// overlaps, or less of it for the larger of the two. The span lasts until the next call. A member feels a limited
    /// number of neighbours, so a heap on one spot costs no more than a tight crowd, and soon spreads.
    ///
    /// One neighbour gives at most `max_push` pixels, from 0 to limits::move. Keep that to a third of the units' speed:
    /// where pushes cancel a unit's own motion, it is stuck for good.
    std::span<const Motion> between(std::span<const CrowdMember> members, int percent = 15, double max_push = 0.3)
        PIXHIT_LIFETIMEBOUND;

private:
    detail::MemberCells cells_;
    detail::List<Motion> pushes_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/nav/detail/soft_push.ipp>
#endif
