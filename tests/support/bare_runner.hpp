#pragma once
// The few Catch2 macros that the kernel tests use. Catch2 3 is installed as a library for one CPU, so a build for
// another cannot link it.

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace bare {

inline std::vector<void (*)()> tests;
inline long checks = 0;

inline void require(bool holds, const char* text, const char* file, int line) {
    ++checks;
    if (holds) return;
    std::printf("%s:%d: failed: %s\n", file, line, text);
    std::exit(1);
}

} // namespace bare

#define BARE_JOIN(a, b) a##b
#define BARE_TEST(n)                                                                                                   \
    static void BARE_JOIN(test_, n)();                                                                                 \
    static const auto BARE_JOIN(listed_, n) = bare::tests.emplace_back(BARE_JOIN(test_, n));                           \
    static void BARE_JOIN(test_, n)()
#define TEST_CASE(...) BARE_TEST(__COUNTER__)
#define REQUIRE(...) bare::require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK(...) REQUIRE(__VA_ARGS__)
#define CHECK_FALSE(...) REQUIRE(!(__VA_ARGS__))
#define CAPTURE(...) [](const auto&...) {}(__VA_ARGS__)

// The tests are built as one unit, so this is defined once.
int main() { // NOLINT(misc-definitions-in-headers)
    for (const auto test : bare::tests) test();
    std::printf("%ld checks held\n", bare::checks);
    return bare::checks > 0 ? 0 : 1;
}
