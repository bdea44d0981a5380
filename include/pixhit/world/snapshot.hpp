#pragma once

#include <pixhit/world/state.hpp>

namespace pixhit {

/// All of a World that affects its future. It shares pixels with the world until either changes them.
class Snapshot {
public:
    /// That of an empty world.
    Snapshot() = default;
    /// Shares pixels with `other`.
    Snapshot(const Snapshot& other) = default;
    /// All or nothing, and it reuses this one's storage.
    Snapshot& operator=(const Snapshot& other) {
        if (this != &other) assign(other.state_);
        return *this;
    }
    ~Snapshot() = default;

    /// What World::hash() gave when it was taken.
    std::uint64_t hash() const { return detail::hash_of(state_); }

private:
    friend class World;
    void assign(const detail::State& state) {
        state_.assign(state, [](Terrain& to, const Terrain& from) { to = from; });
    }

    detail::State state_;
};

} // namespace pixhit
