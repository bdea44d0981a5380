#pragma once

#include <pixhit/core/error.hpp>

#include <optional>
#include <string>
#include <utility>

namespace pixhit {

/// Why some data could not be used.
struct Error {
    std::string message; ///< One line that names the cause.
};

/// A value, or the Error that prevented it. Reading the side that is absent is misuse.
template <class T>
class [[nodiscard]] Result {
public:
    /// A success.
    Result(T value) : value_(std::move(value)) {}
    /// A failure.
    Result(Error error) : error_(std::move(error)) {}

    /// True on success.
    bool has_value() const noexcept { return value_.has_value(); }
    /// True on success.
    explicit operator bool() const noexcept { return has_value(); }

    /// \name The value
    /// @{
    T& value() & PIXHIT_LIFETIMEBOUND { return value_of(*this); }            ///< To read or change.
    const T& value() const& PIXHIT_LIFETIMEBOUND { return value_of(*this); } ///< To read.
    T value() && { return std::move(value_of(*this)); }                      ///< To keep.
    T& operator*() & PIXHIT_LIFETIMEBOUND { return value(); }                ///< As value().
    const T& operator*() const& PIXHIT_LIFETIMEBOUND { return value(); }     ///< As value().
    T operator*() && { return std::move(value_of(*this)); }                  ///< As value().
    T* operator->() PIXHIT_LIFETIMEBOUND { return &value(); }                ///< As value().
    const T* operator->() const PIXHIT_LIFETIMEBOUND { return &value(); }    ///< As value().
    /// @}

    /// The cause of a failure.
    const Error& error() const PIXHIT_LIFETIMEBOUND {
        if (has_value()) detail::fail<std::logic_error>("Result::error", "there is no error; test the result first");
        return error_;
    }

private:
    template <class Self>
    static auto& value_of(Self& self) {
        if (!self.value_) detail::fail<std::logic_error>("Result::value", "there is no value: ", self.error_.message);
        return *self.value_;
    }

    std::optional<T> value_;
    Error error_;
};

} // namespace pixhit
