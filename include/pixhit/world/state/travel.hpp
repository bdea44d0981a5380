#pragma once
// How far the fastest of some bodies has gone. A mover with none of them near knows from it, without a search, that
// none can have come yet. Among moving platforms that saves a tenth of a move.

#include <pixhit/core/detail/box.hpp>

#include <cstdint>

namespace pixhit::detail {

// Between two readings, no body goes further on either axis than their difference plus `slack`.
class Travel {
public:
    static constexpr int slack = 4;    // so that bodies which move in turn are not added up
    static constexpr int far_off = 32; // the widest gap that anyone may ask about

    std::uint64_t reading() const { return reading_; }
    // Before it reads this, no body can have closed a gap of this many pixels.
    std::uint64_t reading_to_close(std::int64_t gap) const {
        return gap > slack ? reading_ + static_cast<std::uint64_t>(gap - slack) : 0;
    }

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
