#pragma once

#include <pixhit/core/config.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace pixhit {

/// A list in a result. It is a value, and allocates only if it holds more than `Inline` items.
template <class T, std::size_t Inline>
class SmallList {
public:
    /// How many items it holds.
    std::size_t size() const noexcept { return spilled_.empty() ? count_ : spilled_.size(); }
    /// True if it holds none.
    bool empty() const noexcept { return size() == 0; }
    /// The first item.
    const T* begin() const noexcept { return spilled_.empty() ? items_.data() : spilled_.data(); }
    /// One past the last item.
    const T* end() const noexcept { return begin() + size(); }
    /// An item; `index` must be below size().
    const T& operator[](std::size_t index) const noexcept { return begin()[index]; }

    /// Adds an item at the end.
    void push_back(const T& item) {
        if (count_ < Inline) {
            items_[count_++] = item;
        } else {
            spill(item);
        }
    }

    /// Compares the items.
    friend bool operator==(const SmallList&, const SmallList&) = default;

private:
    PIXHIT_NOINLINE void spill(T item) {
        if (spilled_.empty()) spilled_.assign(items_.begin(), items_.end());
        spilled_.push_back(item);
    }

    std::array<T, Inline> items_{};
    std::size_t count_ = 0;
    std::vector<T> spilled_;
};

} // namespace pixhit
