#pragma once
// Programs may include this path, so it stays.

#include <pixhit/world/move.hpp>
