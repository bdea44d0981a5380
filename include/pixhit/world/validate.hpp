#pragma once

#include <pixhit/world/world.hpp>

/// Slow checks of the library's own bookkeeping, for tests and for hunting a stray write. Each returns null if all is
/// well, and otherwise names the first fault.
namespace pixhit::debug {

/// Its padding, and all that is derived from its pixels.
const char* validate(const Bitmask& mask);
/// Its masks, and that they agree with its materials and its hash.
const char* validate(const Terrain& terrain);
/// Its terrain, its shapes and its index of bodies.
const char* validate(const World& world);

} // namespace pixhit::debug

#ifndef PIXHIT_COMPILED
#include <pixhit/world/calls/validate.ipp>
#endif
