#pragma once
// The bookkeeping of a search: the best way known to each turning point, and which to look at next.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/list.hpp>

namespace pixhit::detail {

// Their ratio is so close to the square root of 2 that paths of under a billion steps sort as their true lengths do.
inline constexpr std::int64_t straight_cost = 1311738121, diagonal_cost = 1855077841;

constexpr std::int64_t least_cost(Vec2i from, Vec2i to) {
    const int across = magnitude(to.x - from.x), along = magnitude(to.y - from.y);
    return greater(across, along) * straight_cost + lesser(across, along) * (diagonal_cost - straight_cost);
}

class OpenList {
public:
    struct Node {
        std::int64_t cost;
        std::uint16_t x, y;
        std::uint32_t parent;

        Vec2i position() const { return {x, y}; }
    };
    struct Entry {
        std::int64_t estimate; // of the whole path
        std::uint32_t node;
    };

    void clear() {
        // Last in, first out, so that each is still found where it was put.
        for (; !nodes_.empty(); nodes_.pop_back()) slot_of(nodes_.back().position()) = 0;
        heap_.clear();
        level_.clear();
        least_ = 0;
    }

    bool empty() const { return heap_.empty() && level_.empty(); }
    std::size_t node_count() const { return nodes_.size(); }
    const Node& operator[](std::uint32_t index) const { return nodes_[index]; }

    // Ignored unless it is the cheapest way there so far.
    void offer(Vec2i position, std::int64_t cost, std::int64_t estimate, std::uint32_t parent) {
        if (nodes_.size() * 2 >= slots_.size()) grow();
        std::uint32_t& slot = slot_of(position);
        const Node node{cost, static_cast<std::uint16_t>(position.x), static_cast<std::uint16_t>(position.y), parent};
        if (slot == 0) {
            nodes_.push_back(node);
            slot = static_cast<std::uint32_t>(nodes_.size());
        } else if (cost < nodes_[slot - 1].cost) {
            nodes_[slot - 1] = node;
        } else {
            return;
        }
        if (estimate == least_) return level_.push_back(slot - 1);
        heap_.push_back({});
        rise(heap_.size() - 1, {estimate, slot - 1});
    }

    Entry pop() {
        if (!level_.empty()) {
            const Entry next{least_, level_.back()};
            level_.pop_back();
            return next;
        }
        const Entry best = heap_[0], last = heap_.back();
        least_ = best.estimate;
        heap_.pop_back();
        std::size_t hole = 0;
        for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
            if (child + 1 < heap_.size())
                child += static_cast<std::size_t>(heap_[child + 1].estimate < heap_[child].estimate);
            heap_[hole] = heap_[child];
            hole = child;
        }
        if (!heap_.empty()) rise(hole, last);
        return best;
    }

    std::size_t memory_bytes() const { return bytes_of(nodes_, slots_, heap_, level_); }

private:
    // A newer entry passes an equal one, so that ties go on toward the goal.
    void rise(std::size_t hole, Entry entry) {
        for (; hole > 0 && entry.estimate <= heap_[(hole - 1) / 2].estimate; hole = (hole - 1) / 2)
            heap_[hole] = heap_[(hole - 1) / 2];
        heap_[hole] = entry;
    }

    std::uint32_t& slot_of(Vec2i p) {
        const std::uint64_t key = static_cast<std::uint64_t>(p.y) << 16 | static_cast<std::uint64_t>(p.x);
        for (auto i = static_cast<std::size_t>(key * 0x9E3779B97F4A7C15U >> 32);; ++i) {
            std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
            if (slot == 0 || nodes_[slot - 1].position() == p) return slot;
        }
    }

    PIXHIT_NOINLINE void grow() {
        slots_ = List<std::uint32_t>(greater<std::size_t>(4096, 2 * slots_.size()));
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) slot_of(nodes_[i].position()) = i + 1;
    }

    List<Node> nodes_;
    List<std::uint32_t> slots_; // a hash table of node indexes + 1, so that memory follows the search and not the map
    List<Entry> heap_;
    // No estimate is ever below the last one taken, so those that equal it go next, and need no heap.
    std::int64_t least_ = 0;
    List<std::uint32_t> level_;
};

} // namespace pixhit::detail
