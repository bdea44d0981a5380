#pragma once

#include <pixhit/core/detail/sparse_array.hpp>

#include <cstdint>

namespace pixhit::detail {

// A set of small numbers that is emptied in constant time.
class IndexSet {
public:
    void clear() { ++round_; }
    bool contains(std::size_t index) const {
        const std::uint64_t* const added = added_in_.find(index);
        return added && *added == round_;
    }
    // False if it was already there.
    bool add(std::size_t index) { return std::exchange(added_in_[index], round_) != round_; }
    void remove(std::size_t index) { added_in_[index] = 0; }

    std::size_t memory_bytes() const { return added_in_.memory_bytes(); }

private:
    SparseArray<std::uint64_t> added_in_;
    std::uint64_t round_ = 1;
};

} // namespace pixhit::detail
