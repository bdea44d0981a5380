#pragma once

#include <pixhit/core/error.hpp>

#include <cstdint>
#include <string>

/// Values past these limits are refused at once, with a message.
namespace pixhit::limits {

inline constexpr int side = 65536;                            ///< Pixels on one side of a mask, image or grid.
inline constexpr std::int64_t pixels = std::int64_t{1} << 31; ///< Pixels in one mask, image or grid.
inline constexpr int distance = 1024;                         ///< The `max_distance` of a search for a way out.
inline constexpr int reach = 32767;                           ///< The `max_distance` of World::nearest().
inline constexpr int move = 32767;                            ///< Pixels on each axis in one World::move().
inline constexpr int world = 1 << 29;  ///< Bodies and terrain lie within this of the origin, on each axis.
inline constexpr int pivot = 1 << 24;  ///< The pivot of a body's shape, or of a mask that is resampled, on each axis.
inline constexpr int bodies = 1 << 24; ///< Bodies in one World.
inline constexpr int part_depth = 8;   ///< Parts of parts, counted from the body that has no parent.
inline constexpr int materials = 256;  ///< Materials of one Terrain.
inline constexpr int sight = 16384;    ///< The radius of visible_from(), and of a CrowdMember.
inline constexpr int unit_speed = 256; ///< Pixels in one frame, for a unit of a Crowd.
inline constexpr std::int64_t positions = std::int64_t{1} << 28; ///< Positions in one ClearanceMap.
inline constexpr int grid_layers = 32;                           ///< Layers of an OccupancyGrid.
/// Pixels in one RotationSet: the sum, over its angles, of the box round the shape's turned rectangle.
inline constexpr std::int64_t rotation_pixels = std::int64_t{1} << 31;

} // namespace pixhit::limits

namespace pixhit::detail {

constexpr bool size_is_valid(std::int64_t width, std::int64_t height) {
    return width >= 0 && height >= 0 && width <= limits::side && height <= limits::side &&
           width * height <= limits::pixels;
}

// Why size_is_valid() said no.
PIXHIT_COLD inline std::string size_problem(std::int64_t width, std::int64_t height) {
    if (width < 0 || height < 0) return join_text("size ", width, "x", height, " is negative; pass 0 or more");
    const char* const advice = "; split it into several parts";
    if (width > limits::side) return join_text("width ", width, " is above the limit of ", limits::side, advice);
    if (height > limits::side) return join_text("height ", height, " is above the limit of ", limits::side, advice);
    return join_text("size ", width, "x", height, " is above the limit of ", limits::pixels, " pixels", advice);
}

inline void require_size(const char* call, std::int64_t width, std::int64_t height) {
    if (size_is_valid(width, height)) return;
    if (width < 0 || height < 0) fail(call, size_problem(width, height));
    fail<std::length_error>(call, size_problem(width, height));
}

} // namespace pixhit::detail
