#pragma once
// A copy, a restored snapshot and a reloaded save have none of a world's history, and must all play on as it does.

#include <pixhit/pixhit.hpp>

// Makes the call on the world and on each replica. True if all gave one result, one hash and the same saved bytes.
template <class Call>
bool replicas_agree(pixhit::World& world, Call call) {
    using namespace pixhit;
    World replicas[3] = {world, World(), load_world(save(world)).value()};
    replicas[1].reserve(1000); // so it has the index of a large world
    replicas[1].restore(world.snapshot());
    const auto result = call(world);
    const std::vector<std::byte> bytes = save(world);
    bool agree = true;
    for (World& replica : replicas)
        agree = agree && call(replica) == result && replica.hash() == world.hash() && save(replica) == bytes;
    return agree;
}
