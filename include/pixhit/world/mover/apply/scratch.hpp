#pragma once
// The memory that changes are worked out in. It is kept, so that warm calls do not allocate.

#include <pixhit/world/mover/apply/pusher.hpp>

namespace pixhit::detail {

// A body near one that turns or changes shape.
struct Bystander {
    enum class Place : std::uint8_t { clear, rider, inside };

    std::uint32_t body;
    Place place;
    Motion feet; // of a rider, from the pivot
    Pixels carried;
};

struct ApplyScratch {
    JournalScratch journal;
    PushScratch pushing;
    List<std::uint64_t> order;
    List<Bystander> bystanders;
    List<Stride> nudge;
    List<std::uint32_t> crates;
    List<BodyId> load;
    IndexSet shoved;

    std::size_t memory_bytes() const {
        return journal.memory_bytes() + pushing.memory_bytes() + bytes_of(order, bystanders, nudge, crates, load) +
               shoved.memory_bytes();
    }
};

} // namespace pixhit::detail
