#pragma once

#include <type_traits>
#include <utility>

namespace pixhit {

/// What a visitor may return, to end its search early. Any other result, or none, means `go_on`.
enum class Search {
    go_on, ///< Visit the next one.
    stop,  ///< Visit no more.
};

namespace detail {

// Calls a user's visitor, and returns true if it asks to stop.
template <class Visit, class Item>
bool visit_and_stop(Visit& visit, Item&& item) {
    if constexpr (std::is_same_v<std::invoke_result_t<Visit&, Item>, Search>) {
        return visit(std::forward<Item>(item)) == Search::stop;
    } else {
        visit(std::forward<Item>(item));
        return false;
    }
}

} // namespace detail
} // namespace pixhit
