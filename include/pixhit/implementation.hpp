#pragma once
/// \file
/// The definitions of all that the headers declare. Where `PIXHIT_COMPILED` is defined, include this in exactly one
/// file of the program. The CMake target `pixhit::compiled` does both for you.

#ifndef PIXHIT_COMPILED
#ifdef PIXHIT_API
#error "Define PIXHIT_COMPILED in every file, or include <pixhit/implementation.hpp> before any other pixhit header"
#endif
/// The headers only declare.
#define PIXHIT_COMPILED
#endif

#include <pixhit/pixhit.hpp>

#include <pixhit/io/detail/debug_draw.ipp>
#include <pixhit/io/detail/save.ipp>
#include <pixhit/mask/detail/bitmask.ipp>
#include <pixhit/mask/detail/components.ipp>
#include <pixhit/mask/detail/export.ipp>
#include <pixhit/mask/detail/image_view.ipp>
#include <pixhit/mask/detail/moments.ipp>
#include <pixhit/mask/detail/outline.ipp>
#include <pixhit/mask/detail/overlap.ipp>
#include <pixhit/mask/detail/polygons.ipp>
#include <pixhit/mask/detail/rotation_set.ipp>
#include <pixhit/mask/detail/sheet.ipp>
#include <pixhit/mask/detail/tile_map.ipp>
#include <pixhit/nav/crowd/crowd.ipp>
#include <pixhit/nav/detail/clearance_map.ipp>
#include <pixhit/nav/detail/flow_field.ipp>
#include <pixhit/nav/detail/path.ipp>
#include <pixhit/nav/detail/path_follower.ipp>
#include <pixhit/nav/detail/soft_push.ipp>
#include <pixhit/nav/detail/visibility.ipp>
#include <pixhit/resolve/detail/bounce.ipp>
#include <pixhit/resolve/detail/clearance.ipp>
#include <pixhit/resolve/detail/cross_mask.ipp>
#include <pixhit/resolve/detail/raycast.ipp>
#include <pixhit/resolve/detail/separate.ipp>
#include <pixhit/resolve/detail/sweep.ipp>
#include <pixhit/simd/dispatch.ipp>
#include <pixhit/world/calls/move_context.ipp>
#include <pixhit/world/calls/validate.ipp>
#include <pixhit/world/calls/world.ipp>
#include <pixhit/world/calls/world_moves.ipp>
#include <pixhit/world/calls/world_parts.ipp>
#include <pixhit/world/calls/world_queries.ipp>
#include <pixhit/world/clearance/terrain_clearance.ipp>
#include <pixhit/world/state/snapshot.ipp>
#include <pixhit/world/terrain/terrain.ipp>
#include <pixhit/world/terrain/tile_level.ipp>
