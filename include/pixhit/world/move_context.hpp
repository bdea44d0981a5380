#pragma once

#include <pixhit/core/config.hpp>

#include <memory>

namespace pixhit {
namespace detail {
class MoveScratch;
} // namespace detail

/// The memory that World::probe_move() works in. Give each thread its own, and keep it: a warm one does not allocate,
/// and remembers where each body fitted. It changes no result, and may be used with any world.
class MoveContext {
public:
    /// It holds nothing until it is used.
    MoveContext() noexcept;
    /// Takes the memory; `other` can still be used.
    MoveContext(MoveContext&& other) noexcept;
    /// Takes the memory; `other` can still be used.
    MoveContext& operator=(MoveContext&& other) noexcept;
    ~MoveContext();

private:
    friend class World;

    std::unique_ptr<detail::MoveScratch> scratch_;
};

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/calls/move_context.ipp>
#endif
