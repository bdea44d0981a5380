#pragma once
// Misuse is reported from cold functions, so that a check costs its caller one compare.

#include <pixhit/core/config.hpp>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#ifndef PIXHIT_FAIL
#define PIXHIT_FAIL(message) (std::fprintf(stderr, "%s\n", message), std::abort())
#endif

namespace pixhit::detail {

// Words or a number. With one type for all, a message costs its caller no code but a list.
struct TextPart {
    enum class Kind { words, whole, unsigned_whole, real };

    template <class T>
    TextPart(const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            kind = Kind::real;
            real = value;
        } else if constexpr (std::is_integral_v<T>) {
            kind = std::is_signed_v<T> ? Kind::whole : Kind::unsigned_whole;
            bits = static_cast<unsigned long long>(+value);
        } else {
            words = value;
        }
    }

    Kind kind = Kind::words;
    std::string_view words;
    unsigned long long bits = 0;
    double real = 0;
};

PIXHIT_COLD inline std::string join_parts(std::initializer_list<TextPart> parts) {
    std::string text;
    for (const TextPart& part : parts) {
        char digits[330] = ""; // enough for any double
        switch (part.kind) {
        case TextPart::Kind::words: text += part.words; break;
        case TextPart::Kind::whole:
            std::snprintf(digits, sizeof(digits), "%lld", static_cast<long long>(part.bits));
            break;
        case TextPart::Kind::unsigned_whole: std::snprintf(digits, sizeof(digits), "%llu", part.bits); break;
        case TextPart::Kind::real: std::snprintf(digits, sizeof(digits), "%f", part.real); break;
        }
        text += digits;
    }
    return text;
}

template <class... Parts>
PIXHIT_COLD std::string join_text(Parts... parts) {
    return join_parts({parts...});
}

template <class Exception>
[[noreturn]] PIXHIT_COLD void report_misuse(std::initializer_list<TextPart> parts) {
    const std::string message = join_parts(parts);
#if PIXHIT_EXCEPTIONS
#ifdef __EMSCRIPTEN__
    std::fprintf(stderr, "%s\n", message.c_str()); // by default an exception ends the program there without its text
#endif
    throw Exception(message);
#else
    PIXHIT_FAIL(message.c_str());
    std::abort();
#endif
}

template <class Exception = std::invalid_argument, class... Parts>
[[noreturn]] PIXHIT_COLD void fail(const char* call, Parts... parts) {
    report_misuse<Exception>({"pixhit::", call, ": ", parts...});
}

template <class Value>
inline void require_range(const char* call, const char* name, Value value, std::type_identity_t<Value> lowest,
                          std::type_identity_t<Value> highest) {
    if (value < lowest || value > highest) {
        fail(call, name, " ", value, " is out of range; pass a value from ", lowest, " to ", highest);
    }
}

} // namespace pixhit::detail
