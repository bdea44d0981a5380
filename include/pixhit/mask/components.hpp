#pragma once
// Connected pieces. Positions count from the mask's top-left pixel, whatever its pivot.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/connectivity.hpp>

#include <concepts>
#include <optional>
#include <vector>

namespace pixhit {

namespace detail {
void visit_components(const Bitmask& mask, Connectivity connectivity, std::int64_t min_pixels,
                      FunctionRef<void(Patch)> visit);
void visit_component_bounds(const Bitmask& mask, Connectivity connectivity, FunctionRef<void(Rect)> visit);
} // namespace detail

/// Calls `visit(patch)` for each piece that components() would list, holding only one at a time.
template <std::invocable<Patch> Visit>
void for_each_component(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight,
                        std::int64_t min_pixels = 1) {
    detail::visit_components(mask, connectivity, min_pixels, [&](Patch patch) { visit(std::move(patch)); });
}

/// The connected pieces that have `min_pixels` or more, in the reading order of their first pixels.
/// Each patch pays for its bounding box, so prefer for_each_component() for very many long, nested pieces.
std::vector<Patch> components(const Bitmask& mask, Connectivity connectivity = Connectivity::eight,
                              std::int64_t min_pixels = 1);

/// Calls `visit(rect)` for each box that component_bounds() would list.
template <std::invocable<Rect> Visit>
void for_each_component_bounds(const Bitmask& mask, Visit visit, Connectivity connectivity = Connectivity::eight) {
    detail::visit_component_bounds(mask, connectivity, [&](Rect bounds) { visit(bounds); });
}

/// The tight box of each connected piece, in the same order as components().
std::vector<Rect> component_bounds(const Bitmask& mask, Connectivity connectivity = Connectivity::eight);

/// The piece with the most pixels; of equals, the first. Empty if no pixel is set.
std::optional<Patch> largest_component(const Bitmask& mask, Connectivity connectivity = Connectivity::eight);

/// The piece that holds `pixel`. Empty if that pixel is clear.
std::optional<Patch> component_at(const Bitmask& mask, Vec2i pixel, Connectivity connectivity = Connectivity::eight);

/// Turns the region of like pixels around `seed` to `on`, and returns how many changed. That is 0 if the seed is
/// outside the mask or already `on`.
std::int64_t flood_fill(Bitmask& mask, Vec2i seed, bool on = true, Connectivity connectivity = Connectivity::four);

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/mask/detail/components.ipp>
#endif
