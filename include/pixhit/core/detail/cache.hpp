#pragma once
// A map of a fixed size, which forgets what it has no room for.

#include <pixhit/core/detail/list.hpp>

#include <cstdint>

namespace pixhit::detail {

// A key has operator== and a hash() of 64 bits, which need not be well mixed. It goes in one of four slots.
template <class Key, class Value>
class Cache {
public:
    std::size_t capacity() const { return slots_.size(); }
    std::size_t memory_bytes() const { return bytes_of(slots_, entries_); }

    // It forgets everything. The capacity is a power of two, from 4 to 2^24. No other call allocates.
    PIXHIT_COLD void reset(std::size_t capacity) {
        List<Slot> empty(capacity);
        entries_.reserve(capacity); // this memory is not touched until it is used
        entries_.clear();
        slots_.swap(empty);
    }

    // The value stays where it is until the next add().
    Value* find(const Key& key) {
        const std::uint64_t hash = hash_of(key);
        const Slot* const group = slots_for(hash);
        std::uint32_t found = 0;
        PIXHIT_UNROLL
        for (std::size_t way = 0; way < ways; ++way) found = group[way].tag == tag_of(hash) ? group[way].number : found;
        return found != 0 && entries_[found - 1].key == key ? &entries_[found - 1].value : nullptr;
    }

    // The caller must set the value, which may be another key's.
    Value& add(const Key& key) {
        const std::uint64_t hash = hash_of(key);
        Slot* const group = slots_for(hash);
        Slot* slot = group + ++turn_ % ways;
        for (std::size_t way = 0; way < ways; ++way) slot = group[way].number == 0 ? group + way : slot;
        if (slot->number == 0) {
            entries_.push_back({});
            slot->number = static_cast<std::uint32_t>(entries_.size());
        }
        slot->tag = tag_of(hash);
        entries_[slot->number - 1].key = key;
        return entries_[slot->number - 1].value;
    }

    void for_each_value(auto visit) {
        for (Entry& entry : entries_) visit(entry.value);
    }

private:
    static constexpr std::size_t ways = 4;

    struct Slot {
        std::uint32_t tag = 0, number = 0; // of its entry, from 1
    };
    struct Entry {
        Key key;
        Value value;
    };

    static std::uint64_t hash_of(const Key& key) { return (key.hash() ^ key.hash() >> 29) * 0x9E3779B97F4A7C15U; }
    static std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 8) | 1U; }
    Slot* slots_for(std::uint64_t hash) { return &slots_[static_cast<std::size_t>(hash >> 40) & (capacity() - ways)]; }

    List<Slot> slots_;
    List<Entry> entries_;
    std::size_t turn_ = 0;
};

} // namespace pixhit::detail
