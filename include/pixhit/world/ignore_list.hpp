#pragma once

#include <pixhit/world/body.hpp>

#include <concepts>
#include <cstddef>
#include <span>

namespace pixhit {

/// Bodies for a call to pass through: one ID, which it keeps, or a list of them, which it borrows as a span does.
class IgnoreList {
public:
    /// No bodies.
    constexpr IgnoreList() = default;
    /// One body.
    constexpr IgnoreList(BodyId id) : one_(id) {}
    /// An array, a vector or a span.
    template <class Ids>
    requires(!std::same_as<Ids, IgnoreList> &&
             std::convertible_to<const Ids&, std::span<const BodyId>>) constexpr IgnoreList(const Ids& ids)
        : many_(ids) {}
    /// The `count` IDs from `first` on.
    constexpr IgnoreList(const BodyId* first, std::size_t count) : many_(first, count) {}

    /// The IDs, side by side.
    constexpr const BodyId* data() const noexcept { return one_ ? &one_ : many_.data(); }
    /// The first ID.
    constexpr const BodyId* begin() const noexcept { return data(); }
    /// Just past the last.
    constexpr const BodyId* end() const noexcept { return begin() + size(); }
    /// How many there are.
    constexpr std::size_t size() const noexcept { return one_ ? 1 : many_.size(); }
    /// True if there are none.
    constexpr bool empty() const noexcept { return size() == 0; }

    /// Compares the IDs, in order.
    friend constexpr bool operator==(const IgnoreList& a, const IgnoreList& b) noexcept {
        bool is_same = a.size() == b.size();
        for (std::size_t i = 0; is_same && i < a.size(); ++i) is_same = a.begin()[i] == b.begin()[i];
        return is_same;
    }

private:
    BodyId one_;
    std::span<const BodyId> many_;
};

} // namespace pixhit
