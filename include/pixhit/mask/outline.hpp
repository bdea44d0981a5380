#pragma once

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/connectivity.hpp>

#include <concepts>
#include <vector>

namespace pixhit {

/// A closed loop through pixel corners, counted from the mask's top-left corner. The first point is not repeated.
///
/// On screen the solid is on the right of each edge, so outer loops run clockwise. That is the winding that Box2D's
/// chains want when given the same coordinates.
struct Outline {
    std::vector<Vec2i> points; ///< At least four; only where the loop turns.
    bool hole = false;         ///< It bounds a clear region inside a piece.

    /// Compares both fields.
    friend bool operator==(const Outline&, const Outline&) = default;
};

namespace detail {
void visit_outlines(const Bitmask& mask, Connectivity connectivity, FunctionRef<void(const Outline&)> visit);
} // namespace detail

/// Calls `visit(outline)` for each loop that outlines() would list. The reference lives for that call.
template <std::invocable<const Outline&> Visit>
void for_each_outline(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight) {
    detail::visit_outlines(mask, connectivity, [&](const Outline& outline) { visit(outline); });
}

/// The exact boundary of every piece and of every hole. A piece's outer loop comes before its holes.
std::vector<Outline> outlines(const Bitmask& mask, Connectivity connectivity = Connectivity::eight);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/outline.ipp>
#endif
