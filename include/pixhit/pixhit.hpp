#pragma once
/// \file
/// All of pixhit, except the rope in `resolve/tether.hpp`, and the opt-in loaders: `io/stb_image.hpp`, `io/tiled.hpp`
/// and `io/ldtk.hpp`.

#include <pixhit/core/result.hpp>
#include <pixhit/grid/occupancy_grid.hpp>
#include <pixhit/io/debug_draw.hpp>
#include <pixhit/io/save.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/components.hpp>
#include <pixhit/mask/export.hpp>
#include <pixhit/mask/moments.hpp>
#include <pixhit/mask/outline.hpp>
#include <pixhit/mask/overlap.hpp>
#include <pixhit/mask/polygons.hpp>
#include <pixhit/mask/rotation_set.hpp>
#include <pixhit/mask/sheet.hpp>
#include <pixhit/mask/tile_map.hpp>
#include <pixhit/nav/crowd.hpp>
#include <pixhit/nav/flow_field.hpp>
#include <pixhit/nav/path.hpp>
#include <pixhit/nav/path_follower.hpp>
#include <pixhit/nav/soft_push.hpp>
#include <pixhit/nav/visibility.hpp>
#include <pixhit/resolve/bounce.hpp>
#include <pixhit/resolve/clearance.hpp>
#include <pixhit/resolve/cross_mask.hpp>
#include <pixhit/resolve/raycast.hpp>
#include <pixhit/resolve/separate.hpp>
#include <pixhit/resolve/sweep.hpp>
#include <pixhit/world/terrain_clearance.hpp>
#include <pixhit/world/tile_level.hpp>
#include <pixhit/world/validate.hpp>
#include <pixhit/world/world.hpp>
