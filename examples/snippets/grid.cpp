// Who is here, and who is in the way?
#include <pixhit/grid/occupancy_grid.hpp>

#include <cstdio>

int main() {
    using namespace pixhit;
    OccupancyGrid<> grid(200, 100);
    grid.place(1, Rect{10, 10, 20, 20});
    grid.place(2, Bitmask::circle(20).at({50, 10}));
    grid.place(3, Rect{10, 10, 8, 8}, 1); // an aircraft, on layer 1

    if (const auto moved = grid.move(1, {40, 10}); !moved) std::printf("1 is blocked by %d\n", moved.blocker);
    std::printf("on top: %d; on the ground: %d\n", grid.owner_at({12, 12}), grid.owner_at({12, 12}, 0));
}
