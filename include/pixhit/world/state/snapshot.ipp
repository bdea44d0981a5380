#pragma once

#include <pixhit/world/snapshot.hpp>
#include <pixhit/world/state/state_hash.hpp>

namespace pixhit {

PIXHIT_API Snapshot::Snapshot() : state_(new detail::SavedState) {}
PIXHIT_API Snapshot::Snapshot(const Snapshot& other) : state_(new detail::SavedState(*other.state_)) {}
PIXHIT_API Snapshot::~Snapshot() = default;

PIXHIT_API Snapshot& Snapshot::operator=(const Snapshot& other) {
    if (this == &other) return *this;
    detail::SavedGround& ground = state_->terrain.ground;
    const detail::SavedGround& wanted = other.state_->terrain.ground;
    state_->population.reserve_for(other.state_->population);
    ground.materials.reserve(wanted.materials.size());
    ground.occupied.reserve_for(wanted.occupied);
    ground.ids.reserve_for(wanted.ids);
    *state_ = *other.state_;
    return *this;
}

PIXHIT_API std::uint64_t Snapshot::hash() const { return detail::hash_of(state_->population, state_->terrain.hash()); }

} // namespace pixhit
