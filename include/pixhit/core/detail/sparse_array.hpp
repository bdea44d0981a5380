#pragma once

#include <pixhit/core/detail/list.hpp>

#include <array>
#include <memory>

namespace pixhit::detail {

// An array whose pages are made on first use, so that touching one item among a million does not stall.
template <class T>
class SparseArray {
public:
    T& operator[](std::size_t index) {
        T* const found = find(index);
        return found ? *found : add(index);
    }
    // Null if its page was never used.
    T* find(std::size_t index) noexcept { return address_of(index); }
    const T* find(std::size_t index) const noexcept { return address_of(index); }

    template <class Visit>
    void for_each(Visit visit) {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            for (std::size_t i = 0; pages_[page] && i < page_size; ++i) visit(page * page_size + i, (*pages_[page])[i]);
        }
    }
    std::size_t memory_bytes() const { return bytes_of(pages_) + used_pages_ * sizeof(Page); }

private:
    static constexpr std::size_t page_size = 128;
    using Page = std::array<T, page_size>;

    T* address_of(std::size_t index) const noexcept {
        const std::size_t page = index / page_size;
        return page < pages_.size() && pages_[page] ? &(*pages_[page])[index % page_size] : nullptr;
    }

    PIXHIT_COLD T& add(std::size_t index) {
        grow_to(pages_, index / page_size + 1);
        pages_[index / page_size] = std::make_unique<Page>();
        ++used_pages_;
        return *find(index);
    }

    List<std::unique_ptr<Page>> pages_;
    std::size_t used_pages_ = 0;
};

} // namespace pixhit::detail
