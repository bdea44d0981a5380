#pragma once

#include <utility>

namespace pixhit::detail {

// The sole owner of a heap object, to which it passes on its own constness. unique_ptr would not, and <memory> takes
// a quarter as long to compile as all the other standard headers that pixhit needs.
template <class T>
class Owned {
public:
    Owned() = default;
    explicit Owned(T* object) noexcept : object_(object) {}
    Owned(Owned&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Owned& operator=(Owned&& other) noexcept {
        Owned(std::move(other)).swap(*this);
        return *this;
    }
    ~Owned() { delete object_; }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    T& operator*() noexcept { return *object_; }
    const T& operator*() const noexcept { return *object_; }
    T* operator->() noexcept { return object_; }
    const T* operator->() const noexcept { return object_; }
    void swap(Owned& other) noexcept { std::swap(object_, other.object_); }

private:
    T* object_ = nullptr;
};

} // namespace pixhit::detail
