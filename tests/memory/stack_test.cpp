// Browsers and fibres have small stacks.

#include "support/catch.hpp"
#include "support/every_call.hpp"

// Sanitizers pad every frame.
#if defined(__linux__) && !defined(PIXHIT_TEST_SANITIZED)
#include <pthread.h>

namespace {

// Runs `work` on a painted stack, and returns how many bytes of the paint are gone.
std::ptrdiff_t stack_used(void* (*work)(void*)) {
    constexpr unsigned char paint = 0xA5;
    std::vector<unsigned char> stack(std::size_t{1} << 20, paint);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, work, nullptr) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return stack.end() - std::find_if(stack.begin(), stack.end(), [](unsigned char byte) { return byte != paint; });
}

} // namespace

TEST_CASE("every call fits a stack of 24 KB, or 64 KB unoptimised") {
    make_every_call(); // the dynamic linker's own frames are not ours
    const std::ptrdiff_t idle = stack_used([](void* none) { return none; });
    const std::ptrdiff_t busy = stack_used([](void* none) {
        make_every_call();
        return none;
    });
    CHECK(busy - idle > 4000);
#ifdef __OPTIMIZE__
    CHECK(busy - idle <= 24'000);
#else
    CHECK(busy - idle <= 64'000);
#endif
}
#endif
