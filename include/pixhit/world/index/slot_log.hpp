#pragma once
// Which bodies have lately changed, for each layer. So a reader of one layer is not swamped by a crowd on another.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/world/layers.hpp>

#include <array>
#include <bit>
#include <cstddef>

namespace pixhit::detail {

class SlotLog {
public:
    using Mark = std::array<std::uint64_t, 32>; // how many changes each layer has had

    const Mark& mark() const { return counts_; }

    void add(std::uint32_t slot, Layers on) noexcept {
        for (; on != 0; on &= on - 1) entries_[place_of(lowest(on), counts_[lowest(on)]++)] = slot;
    }
    void add_everything() noexcept {
        for (std::uint64_t& count : counts_) count += capacity + 1;
    }

    // Calls visit(slot) for each change on these layers. False if the log no longer has them all.
    bool for_each_since(const Mark& mark, Layers wanted, FunctionRef<void(std::uint32_t)> visit) const {
        for (; wanted != 0; wanted &= wanted - 1) {
            const std::size_t layer = lowest(wanted);
            if (counts_[layer] - mark[layer] > capacity) return false;
            for (std::uint64_t i = mark[layer]; i != counts_[layer]; ++i) visit(entries_[place_of(layer, i)]);
        }
        return true;
    }

private:
    static constexpr std::size_t capacity = 32;

    static std::size_t lowest(Layers bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }
    static std::size_t place_of(std::size_t layer, std::uint64_t count) {
        return layer * capacity + static_cast<std::size_t>(count % capacity);
    }

    Mark counts_{};
    List<std::uint32_t> entries_{32 * capacity}; // a ring for each layer
};

} // namespace pixhit::detail
