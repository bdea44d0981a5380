#pragma once

#include <pixhit/world/snapshot.hpp>
#include <pixhit/world/state/state_hash.hpp>

namespace pixhit {

PIXHIT_API Snapshot::Snapshot() : state_(new detail::State) {}
PIXHIT_API Snapshot::Snapshot(const Snapshot& other) : state_(new detail::State(*other.state_)) {}
PIXHIT_API Snapshot::~Snapshot() = default;

PIXHIT_API Snapshot& Snapshot::operator=(const Snapshot& other) {
    if (this != &other) state_->assign(*other.state_, detail::copy_terrain);
    return *this;
}

PIXHIT_API std::uint64_t Snapshot::hash() const { return detail::hash_of(*state_); }

} // namespace pixhit
