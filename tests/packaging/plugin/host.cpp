// Lends objects to a module, unloads it, and goes on using them.
#include <pixhit/pixhit.hpp>

#include <cstdio>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

int main(int /*argc*/, char** argv) {
    using namespace pixhit;
    using Play = void (*)(World&, OccupancyGrid<>&, Bitmask&);
    World world{Terrain(Bitmask::box(50, 50))};
    OccupancyGrid<> grid(9, 9);
    Bitmask mask = Bitmask::box(4, 4);
    world.add({});
#ifdef _WIN32
    const HMODULE module = LoadLibraryA(argv[1]);
    detail::bit_cast<Play>(GetProcAddress(module, "play"))(world, grid, mask);
    FreeLibrary(module);
#else
    void* const module = dlopen(argv[1], RTLD_NOW);
    reinterpret_cast<Play>(dlsym(module, "play"))(world, grid, mask);
    dlclose(module);
#endif
    world.remove(world.bodies()[1]);
    world.add({mask});
    std::printf("%d %d %d\n", world.move(world.bodies()[0], {1, 1}).position.y, mask.width(), grid.remove(2) ? 1 : 0);
}
