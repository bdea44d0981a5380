#pragma once

#include <utility>

namespace pixhit::detail {

template <class Signature>
class FunctionRef;

// Borrows a callable, so that a search which takes one is compiled once and not for each caller.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable) noexcept : callable_(&callable), call_(call<Callable>) {}

    Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    template <class Callable>
    static Result call(const void* borrowed, Arguments... arguments) {
        return static_cast<Result>((*static_cast<const Callable*>(borrowed))(std::forward<Arguments>(arguments)...));
    }

    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace pixhit::detail
