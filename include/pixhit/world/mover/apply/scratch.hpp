#pragma once
// The memory that changes are worked out in. It is kept, so that warm calls do not allocate.

#include <pixhit/world/mover/apply/pusher.hpp>

namespace pixhit::detail {

// A body near one that turns or changes shape.
struct Bystander {
    std::uint32_t body;
    bool rides;
    Motion feet; // of a rider, from the pivot
    int carried; // how many pixels a turn has taken it aside
};

struct ApplyScratch {
    JournalScratch journal;
    PushScratch pushing;
    List<std::uint64_t> order;
    List<Bystander> bystanders;
    List<Stride> nudge;
    List<std::uint32_t> crates;
    List<BodyId> load;
    IndexSet inside;             // the bodies that a change of shape has given up on, or found in it
    IndexSet heap, lifted;       // those that it is stuck in, and the riders that block it
    IndexSet shoved, have_moved; // the crates of a round, and those of them that have gone their pixel

    std::size_t memory_bytes() const {
        return journal.memory_bytes() + pushing.memory_bytes() + bytes_of(order, bystanders, nudge, crates, load) +
               inside.memory_bytes() + heap.memory_bytes() + lifted.memory_bytes() + shoved.memory_bytes() +
               have_moved.memory_bytes();
    }
};

} // namespace pixhit::detail
