#pragma once
// How far the fastest of some bodies has gone. A mover with none of them near knows from it, without a search, that
// none can have come yet. Among moving platforms that saves an eighth of a move.

#include <pixhit/core/detail/box.hpp>

#include <cstdint>

namespace pixhit::detail {

// Between two readings, no body goes further on either axis than their difference plus `slack`.
class Travel {
public:
    static constexpr int slack = 4;    // so that bodies which move in turn are not added up
    static constexpr int far_off = 32; // past this, nobody cares how far

    std::uint64_t reading() const { return reading_; }

    // `odometer` is that body's own, and may start as anything.
    void add(std::uint8_t& odometer, Point by) {
        const auto lag = lesser<std::uint64_t>(static_cast<std::uint8_t>(reading_ - odometer), slack);
        const std::uint64_t own =
            reading_ - lag + static_cast<std::uint64_t>(greater(magnitude(by.x), magnitude(by.y)));
        reading_ = greater(reading_, own);
        odometer = static_cast<std::uint8_t>(own);
    }
    // For a body that has come from nowhere.
    void add_arrival() { reading_ += far_off; }

private:
    std::uint64_t reading_ = slack;
};

} // namespace pixhit::detail
