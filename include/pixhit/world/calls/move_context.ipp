#pragma once

#include <pixhit/world/move_context.hpp>
#include <pixhit/world/mover/scratch.hpp>

namespace pixhit {

PIXHIT_API MoveContext::MoveContext() noexcept = default;
PIXHIT_API MoveContext::MoveContext(MoveContext&&) noexcept = default;
PIXHIT_API MoveContext& MoveContext::operator=(MoveContext&&) noexcept = default;
PIXHIT_API MoveContext::~MoveContext() = default;

} // namespace pixhit
