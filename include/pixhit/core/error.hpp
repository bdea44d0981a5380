#pragma once
// Misuse is reported from cold functions, so that a check costs its caller one compare.

#include <pixhit/core/config.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <type_traits>

#ifndef PIXHIT_FAIL
#define PIXHIT_FAIL(message) (std::fprintf(stderr, "%s\n", message), std::abort())
#endif

namespace pixhit::detail {

template <class Part>
void append_text(std::string& text, const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
        text += std::to_string(part);
    } else {
        text += part;
    }
}

template <class... Parts>
PIXHIT_COLD std::string join_text(Parts... parts) {
    std::string text;
    (append_text(text, parts), ...);
    return text;
}

template <class Exception = std::invalid_argument, class... Parts>
[[noreturn]] PIXHIT_COLD void fail(const char* call, Parts... parts) {
    const std::string message = join_text("pixhit::", call, ": ", parts...);
#if PIXHIT_EXCEPTIONS
    throw Exception(message);
#else
    PIXHIT_FAIL(message.c_str());
    std::abort();
#endif
}

template <class Value>
inline void require_range(const char* call, const char* name, Value value, std::type_identity_t<Value> lowest,
                          std::type_identity_t<Value> highest) {
    if (value < lowest || value > highest) {
        fail(call, name, " ", value, " is out of range; pass a value from ", lowest, " to ", highest);
    }
}

} // namespace pixhit::detail
