#pragma once
// The part of std::vector that the library's own storage needs. std::vector, for each of some thirty item types, would
// make the headers a third slower to compile.

#include <pixhit/core/config.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace pixhit::detail {

// A size that would overflow asks for more than any machine has.
inline void* allocate_items(std::size_t count, std::size_t each) {
    constexpr std::size_t most = ~std::size_t{0} / 2;
    return ::operator new(count > most / each ? most : count * each);
}

// One function serves the lists of all trivial types.
PIXHIT_NOINLINE inline void* moved_to_new_memory(void* items, std::size_t size, std::size_t capacity,
                                                 std::size_t each) {
    void* const larger = allocate_items(capacity, each);
    if (size > 0) std::memcpy(larger, items, size * each);
    ::operator delete(items);
    return larger;
}

// Making and copying an item must not throw. Then a call that fails to allocate changes nothing.
template <class T>
class List {
public:
    List() = default;
    explicit List(std::size_t size) { resize(size); }
    List(const List& other) { *this = other; }
    List(List&& other) noexcept { swap(other); }
    ~List() {
        clear();
        ::operator delete(items_);
    }

    // It reuses storage.
    List& operator=(const List& other) {
        if (this == &other) return *this;
        reserve(other.size_);
        if constexpr (std::is_trivially_copyable_v<T>) {
            if (other.size_ > 0) std::memcpy(items_, other.items_, other.size_ * sizeof(T));
            size_ = other.size_;
        } else {
            shrink_to(other.size_);
            for (std::size_t i = 0; i < size_; ++i) items_[i] = other.items_[i];
            for (; size_ < other.size_; ++size_) new (items_ + size_) T(other.items_[size_]);
        }
        return *this;
    }
    List& operator=(List&& other) noexcept {
        List(std::move(other)).swap(*this);
        return *this;
    }

    std::size_t size() const noexcept { return size_; }
    std::size_t capacity() const noexcept { return capacity_; }
    bool empty() const noexcept { return size_ == 0; }
    T* data() noexcept { return items_; }
    const T* data() const noexcept { return items_; }
    T* begin() noexcept { return items_; }
    const T* begin() const noexcept { return items_; }
    T* end() noexcept { return items_ + size_; }
    const T* end() const noexcept { return items_ + size_; }
    T& operator[](std::size_t index) noexcept {
        PIXHIT_ASSERT(index < size_);
        return items_[index];
    }
    const T& operator[](std::size_t index) const noexcept {
        PIXHIT_ASSERT(index < size_);
        return items_[index];
    }
    T& back() noexcept { return (*this)[size_ - 1]; }
    std::span<const T> view() const noexcept { return {items_, size_}; }

    void reserve(std::size_t capacity) {
        if (capacity > capacity_) reallocate(capacity);
    }
    void resize(std::size_t size) {
        reserve(size);
        shrink_to(size);
        for (; size_ < size; ++size_) new (items_ + size_) T();
    }
    void fill(const T& value) {
        for (T& item : *this) item = value;
    }
    void push_back(T item) {
        if (size_ == capacity_) reallocate(2 * capacity_ + 1);
        new (items_ + size_) T(std::move(item));
        ++size_;
    }
    // For an item that is then filled in where it lies. Copying one that was just written would stall the CPU.
    T& add_one() {
        if (size_ == capacity_) reallocate(2 * capacity_ + 1);
        return *new (items_ + size_++) T;
    }
    void pop_back() noexcept { items_[--size_].~T(); }
    void clear() noexcept { shrink_to(0); }

    void swap(List& other) noexcept {
        items_ = std::exchange(other.items_, items_);
        size_ = std::exchange(other.size_, size_);
        capacity_ = std::exchange(other.capacity_, capacity_);
    }

private:
    void shrink_to(std::size_t size) noexcept {
        if constexpr (std::is_trivially_destructible_v<T>) {
            size_ = size < size_ ? size : size_;
        } else {
            while (size_ > size) pop_back();
        }
    }

    void reallocate(std::size_t capacity) requires std::is_trivially_copyable_v<T> {
        items_ = static_cast<T*>(moved_to_new_memory(items_, size_, capacity, sizeof(T[1])));
        capacity_ = capacity;
    }
    PIXHIT_COLD void reallocate(std::size_t capacity) {
        List larger;
        larger.items_ = static_cast<T*>(allocate_items(capacity, sizeof(T[1])));
        larger.capacity_ = capacity;
        for (; larger.size_ < size_; ++larger.size_) new (larger.end()) T(std::move(items_[larger.size_]));
        swap(larger);
    }

    T* items_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

// Grows by an eighth, where push_back would double: these lists make up a body's memory.
template <class T>
void make_room(List<T>& list, std::size_t size) {
    if (size > list.capacity()) list.reserve(size + size / 8 + 16);
}

template <class T>
void grow_to(List<T>& list, std::size_t size) {
    make_room(list, size);
    if (size > list.size()) list.resize(size);
}

template <class... T>
std::size_t bytes_of(const List<T>&... lists) {
    return ((lists.capacity() * sizeof(T)) + ...);
}

} // namespace pixhit::detail
