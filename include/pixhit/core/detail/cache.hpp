#pragma once
// A map of a fixed size, which forgets everything when it is full.

#include <pixhit/core/detail/list.hpp>

#include <cstdint>

namespace pixhit::detail {

inline std::size_t mixed(std::uint64_t bits) {
    return static_cast<std::size_t>((bits ^ bits >> 29) * 0x9E3779B97F4A7C15U >> 40);
}

// A key has operator== and a hash(), whose low bits must be well mixed.
template <class Key, class Value>
class Cache {
public:
    std::size_t capacity() const { return slots_.size() / slots_for_each_entry; }
    std::size_t memory_bytes() const { return bytes_of(slots_, entries_); }

    // The capacity is a power of two, up to 2^15. No other call allocates.
    PIXHIT_COLD void reset(std::size_t capacity) {
        entries_.reserve(capacity); // this memory is not touched until it is used
        slots_.resize(slots_for_each_entry * capacity);
        clear();
    }
    void clear() {
        slots_.fill(0);
        entries_.clear();
    }

    // The value stays where it is until the next add().
    Value* find(const Key& key) {
        const Slot slot = slot_for(key);
        return slot != 0 ? &entries_[slot - 1U].value : nullptr;
    }

    // For a key that it lacks.
    PIXHIT_COLD Value& add(const Key& key) {
        if (entries_.size() == capacity()) clear();
        entries_.push_back({key, {}});
        slot_for(key) = static_cast<Slot>(entries_.size());
        return entries_.back().value;
    }

    void for_each_value(auto visit) {
        for (Entry& entry : entries_) visit(entry.value);
    }

private:
    static constexpr std::size_t slots_for_each_entry = 4; // so the first one tried is nearly always right

    using Slot = std::uint16_t; // the number of an entry, from 1
    struct Entry {
        Key key;
        Value value;
    };

    // The one that has the key, or else the empty one where it would go.
    Slot& slot_for(const Key& key) {
        for (std::size_t at = key.hash();; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot == 0 || entries_[slot - 1U].key == key) return slot;
        }
    }

    List<Slot> slots_;
    List<Entry> entries_;
};

} // namespace pixhit::detail
