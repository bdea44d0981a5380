#pragma once

#include <pixhit/core/detail/list.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace pixhit {

/// A list in a result. It is a value, and allocates only if it holds more than `Inline` items.
template <class T, std::size_t Inline>
class SmallList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// No items.
    SmallList() noexcept {} // NOLINT(modernize-use-equals-default): that would zero the items, which is slow

    /// Copies the items.
    SmallList(const SmallList& other) : spilled_(other.spilled_) { copy_inline_items(other); }
    /// Takes the items.
    SmallList(SmallList&& other) noexcept : spilled_(std::move(other.spilled_)) { copy_inline_items(other); }
    /// Copies or takes the items.
    SmallList& operator=(SmallList other) noexcept {
        spilled_.swap(other.spilled_);
        copy_inline_items(other);
        return *this;
    }
    ~SmallList() = default;

    /// How many items it holds.
    std::size_t size() const noexcept { return spilled_.empty() ? count_ : spilled_.size(); }
    /// True if it holds none.
    bool empty() const noexcept { return size() == 0; }
    /// The first item.
    const T* begin() const noexcept PIXHIT_LIFETIMEBOUND { return spilled_.empty() ? room_.items : spilled_.data(); }
    /// One past the last item.
    const T* end() const noexcept PIXHIT_LIFETIMEBOUND { return begin() + size(); }
    /// An item; `index` must be below size().
    const T& operator[](std::size_t index) const noexcept PIXHIT_LIFETIMEBOUND {
        PIXHIT_ASSERT(index < size());
        return begin()[index];
    }

    /// Adds an item at the end.
    void push_back(const T& item) {
        if (count_ < Inline) {
            room_.items[count_++] = item;
        } else {
            spill(item);
        }
    }

    /// Compares the items.
    friend bool operator==(const SmallList& a, const SmallList& b) {
        bool same = a.size() == b.size();
        for (std::size_t i = 0; same && i < a.size(); ++i) same = a[i] == b[i];
        return same;
    }

private:
    // Only those that are set, or compilers would warn of the rest.
    void copy_inline_items(const SmallList& other) noexcept {
        for (count_ = 0; count_ < other.count_ && count_ < Inline; ++count_)
            room_.items[count_] = other.room_.items[count_];
    }

    PIXHIT_COLD void spill(T item) {
        spilled_.reserve(2 * Inline);
        for (std::size_t i = spilled_.size(); i < Inline; ++i) spilled_.push_back(room_.items[i]);
        spilled_.push_back(item);
    }

    union Room {
        Room() {} // NOLINT(modernize-use-equals-default): that would be deleted
        T items[Inline];
    };

    Room room_;
    std::size_t count_ = 0;
    detail::List<T> spilled_;
};

} // namespace pixhit
