// A module with its own copy of pixhit, which changes objects that its host made.
#include <pixhit/pixhit.hpp>

#ifdef _WIN32
#define PLUGIN_EXPORT __declspec(dllexport)
#else
#define PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

extern "C" PLUGIN_EXPORT void play(pixhit::World& world, pixhit::OccupancyGrid<>& grid, pixhit::Bitmask& mask) {
    world.remove(world.bodies()[0]);
    world.move(world.add({mask, {0, -20}}), {0, 50});
    world.add({});
    grid.place(2, pixhit::Bitmask());
    const pixhit::Bitmask taken = std::move(mask);
}
