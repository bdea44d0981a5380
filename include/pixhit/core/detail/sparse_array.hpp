#pragma once

#include <pixhit/core/detail/list.hpp>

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
    T* find(std::size_t index) noexcept { return has(index) ? &pages_[index / page_size][index % page_size] : nullptr; }
    const T* find(std::size_t index) const noexcept {
        return has(index) ? &pages_[index / page_size][index % page_size] : nullptr;
    }

    template <class Visit>
    void for_each(Visit visit) {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            for (std::size_t i = 0; i < pages_[page].size(); ++i) visit(page * page_size + i, pages_[page][i]);
        }
    }
    std::size_t memory_bytes() const { return bytes_of(pages_) + used_pages_ * page_size * sizeof(T); }

private:
    static constexpr std::size_t page_size = 128;

    bool has(std::size_t index) const noexcept {
        return index / page_size < pages_.size() && !pages_[index / page_size].empty();
    }

    PIXHIT_COLD T& add(std::size_t index) {
        grow_to(pages_, index / page_size + 1);
        pages_[index / page_size].resize(page_size);
        ++used_pages_;
        return *find(index);
    }

    List<List<T>> pages_;
    std::size_t used_pages_ = 0;
};

} // namespace pixhit::detail
