#pragma once

#include <pixhit/mask/outline.hpp>

#include <vector>

namespace pixhit {

namespace detail {
void visit_polygons(const Bitmask& mask, float tolerance, Connectivity connectivity,
                    FunctionRef<void(const Outline&)> visit);
} // namespace detail

/// Calls `visit(outline)` for each loop that polygons() would list. The reference lives for that call.
template <std::invocable<const Outline&> Visit>
void for_each_polygon(const Bitmask& mask, Visit visit, float tolerance = 1,
                      Connectivity connectivity = Connectivity::eight) {
    detail::visit_polygons(mask, tolerance, connectivity, [&](const Outline& outline) { visit(outline); });
}

/// outlines() with fewer corners, for a physics engine or a renderer. No dropped corner is more than `tolerance` pixels
/// from the edge that replaces it. A loop keeps at least four corners and never crosses itself; it touches itself only
/// where two pixels meet at a corner. Different loops may cross if they are closer than twice the tolerance.
std::vector<Outline> polygons(const Bitmask& mask, float tolerance = 1,
                              Connectivity connectivity = Connectivity::eight);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/polygons.ipp>
#endif
