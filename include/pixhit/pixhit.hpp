#pragma once
/// \file
/// All of pixhit, except the opt-in `io/stb_image.hpp`.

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
#include <pixhit/resolve/bounce.hpp>
#include <pixhit/resolve/clearance.hpp>
#include <pixhit/resolve/cross_mask.hpp>
#include <pixhit/resolve/raycast.hpp>
#include <pixhit/resolve/separate.hpp>
#include <pixhit/resolve/sweep.hpp>
#include <pixhit/world/validate.hpp>
#include <pixhit/world/world.hpp>
