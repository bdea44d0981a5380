#pragma once

#include <pixhit/world/body.hpp>
#include <pixhit/world/terrain.hpp>

#include <cstdint>
#include <memory>

namespace pixhit {
namespace detail {
struct SavedState;
} // namespace detail

/// All of a World that affects its future. Snapshots share their terrain in small pages, so each costs only what has
/// changed since the one before.
class Snapshot {
public:
    /// A snapshot of an empty world.
    Snapshot();
    /// Shares pixels with `other`. Moving a snapshot copies it too; swap() does not.
    Snapshot(const Snapshot& other);
    /// Copies `other` into this one's storage. If memory runs out, this one stays as it was.
    Snapshot& operator=(const Snapshot& other);
    ~Snapshot();
    /// Exchanges two snapshots. Nothing is copied.
    void swap(Snapshot& other) noexcept { state_.swap(other.state_); }

    /// What World::hash() gave when it was taken.
    std::uint64_t hash() const;

private:
    friend class World;

    std::unique_ptr<detail::SavedState> state_;
};

/// Exchanges two snapshots. Nothing is copied.
inline void swap(Snapshot& a, Snapshot& b) noexcept { a.swap(b); }

} // namespace pixhit

#ifndef PIXHIT_COMPILED
#include <pixhit/world/state/snapshot.ipp>
#endif
