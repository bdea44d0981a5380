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

// What the lists of all types share, so that it is compiled once.
class ListMemory {
public:
    std::size_t size() const noexcept { return size_; }
    std::size_t capacity() const noexcept { return capacity_; }
    bool empty() const noexcept { return size_ == 0; }

protected:
    void swap_memory(ListMemory& other) noexcept { *this = std::exchange(other, *this); }

    // For items that can be copied as bytes.
    PIXHIT_NOINLINE void move_bytes(std::size_t capacity, std::size_t each) {
        void* const larger = allocate_items(capacity, each);
        if (size_ > 0) std::memcpy(larger, memory_, size_ * each);
        ::operator delete(memory_);
        memory_ = larger;
        capacity_ = capacity;
    }

    void* memory_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

// Making and copying an item must not throw. Then a call that fails to allocate changes nothing.
template <class T>
class List : public ListMemory {
public:
    List() = default;
    explicit List(std::size_t size) { resize(size); }
    // It delegates, so that nothing leaks if an item that holds a list of its own cannot be copied.
    List(const List& other) : List() { *this = other; }
    List(List&& other) noexcept { swap(other); }
    ~List() {
        clear();
        if (memory_) ::operator delete(memory_); // each MoveResult has two empty lists
    }

    // It reuses storage.
    List& operator=(const List& other) {
        if (this == &other) return *this;
        reserve(other.size_);
        if constexpr (std::is_trivially_copyable_v<T>) {
            if (other.size_ > 0) std::memcpy(data(), other.data(), other.size_ * sizeof(T));
            size_ = other.size_;
        } else {
            shrink_to(other.size_);
            for (std::size_t i = 0; i < size_; ++i) data()[i] = other.data()[i];
            for (; size_ < other.size_; ++size_) new (end()) T(other.data()[size_]);
        }
        return *this;
    }
    List& operator=(List&& other) noexcept {
        List(std::move(other)).swap(*this);
        return *this;
    }

    T* data() noexcept { return static_cast<T*>(memory_); }
    const T* data() const noexcept { return static_cast<const T*>(memory_); }
    T* begin() noexcept { return static_cast<T*>(memory_); }
    const T* begin() const noexcept { return static_cast<const T*>(memory_); }
    T* end() noexcept { return begin() + size_; }
    const T* end() const noexcept { return begin() + size_; }
    T& operator[](std::size_t index) noexcept {
        PIXHIT_ASSERT(index < size_);
        return data()[index];
    }
    const T& operator[](std::size_t index) const noexcept {
        PIXHIT_ASSERT(index < size_);
        return data()[index];
    }
    T& back() noexcept { return (*this)[size_ - 1]; }
    const T& back() const noexcept { return (*this)[size_ - 1]; }
    std::span<const T> view() const noexcept { return {data(), size_}; }

    void reserve(std::size_t capacity) {
        if (capacity > capacity_) reallocate(capacity);
    }
    void resize(std::size_t size) {
        reserve(size);
        shrink_to(size);
        for (; size_ < size; ++size_) new (end()) T();
    }
    void fill(const T& value) {
        for (T& item : *this) item = value;
    }
    void push_back(T item) {
        if (size_ == capacity_) reallocate(2 * capacity_ + 1);
        new (end()) T(std::move(item));
        ++size_;
    }
    void pop_back() noexcept { data()[--size_].~T(); }
    void clear() noexcept { shrink_to(0); }

    void swap(List& other) noexcept { swap_memory(other); }

private:
    void shrink_to(std::size_t size) noexcept {
        if constexpr (std::is_trivially_destructible_v<T>) {
            size_ = size < size_ ? size : size_;
        } else {
            while (size_ > size) pop_back();
        }
    }

    void reallocate(std::size_t capacity) requires std::is_trivially_copyable_v<T> {
        move_bytes(capacity, sizeof(T[1]));
    }
    PIXHIT_COLD void reallocate(std::size_t capacity) {
        List larger;
        larger.memory_ = allocate_items(capacity, sizeof(T[1]));
        larger.capacity_ = capacity;
        for (; larger.size_ < size_; ++larger.size_) new (larger.end()) T(std::move(data()[larger.size_]));
        swap(larger);
    }
};

// Grows by an eighth, where push_back would double: these lists make up a body's memory.
constexpr std::size_t roomy_capacity(std::size_t size) { return size + size / 8 + 16; }

template <class T>
void make_room(List<T>& list, std::size_t size) {
    if (size > list.capacity()) list.reserve(roomy_capacity(size));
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
