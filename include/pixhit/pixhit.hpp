#pragma once
/// \file
/// All of pixhit, except the opt-in `io/stb_image.hpp`.

#include <pixhit/core/result.hpp>
#include <pixhit/grid/occupancy_grid.hpp>
#include <pixhit/mask/bitmask.hpp>
#include <pixhit/mask/overlap.hpp>
#include <pixhit/resolve/bounce.hpp>
#include <pixhit/resolve/clearance.hpp>
#include <pixhit/resolve/cross_mask.hpp>
#include <pixhit/resolve/raycast.hpp>
#include <pixhit/resolve/separate.hpp>
#include <pixhit/resolve/sweep.hpp>
