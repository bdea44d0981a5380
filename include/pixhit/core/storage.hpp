#pragma once
// Helpers for long-lived vectors.

#include <cstddef>
#include <vector>

namespace pixhit::detail {

// Grows by an eighth, where push_back would double: these vectors make up a body's memory.
template <class T>
void make_room(std::vector<T>& list, std::size_t size) {
    if (size > list.capacity()) list.reserve(size + size / 8 + 16);
}

template <class T>
void grow_to(std::vector<T>& list, std::size_t size) {
    make_room(list, size);
    if (size > list.size()) list.resize(size);
}

template <class... T>
std::size_t bytes_of(const std::vector<T>&... lists) {
    return ((lists.capacity() * sizeof(T)) + ...);
}

} // namespace pixhit::detail
