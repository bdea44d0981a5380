#include "harness.hpp"
#include "scenes.hpp"

#include <memory>

namespace bench {
namespace {

constexpr int field_width = 4096, field_height = 2048;
using Grid = OccupancyGrid<>;

// The classic grid. A shape is the list of its pixels' index offsets, so its loops test no shape bits.
struct PixelGrid {
    std::vector<std::uint16_t> cells = std::vector<std::uint16_t>(std::size_t{field_width} * field_height);
    std::vector<int> offsets;

    explicit PixelGrid(const Bitmask& shape) {
        for (Vec2i p; p.y < shape.height(); ++p.y) {
            for (p.x = 0; p.x < shape.width(); ++p.x) {
                if (shape.get(p)) offsets.push_back(p.y * field_width + p.x);
            }
        }
    }
    std::uint16_t* corner(Vec2i p) { return cells.data() + std::ptrdiff_t{p.y} * field_width + p.x; }
    bool is_free(Vec2i p, int self) {
        return std::ranges::all_of(
            offsets, [base = corner(p), self](int offset) { return base[offset] == 0 || base[offset] == self; });
    }
    void stamp(Vec2i p, int id) {
        std::uint16_t* const base = corner(p);
        for (const int offset : offsets) base[offset] = static_cast<std::uint16_t>(id);
    }
};

std::vector<Art> unit_shapes() {
    std::vector<Art> shapes{{"box-32", Bitmask::box(32, 32)}, {"circle-32", Bitmask::circle(32)}};
    for (const Art& sprite : up_to(32, sprites())) {
        if (sprite.mask.width() == 32) shapes.push_back(sprite);
    }
    return shapes;
}

std::vector<Case> can_place_cases() {
    std::vector<Case> cases;
    const auto grid = std::make_shared<Grid>(field_width, field_height);
    for (int id = 1; id <= 500; ++id) grid->place(id, Rect{id * 911 % 4000, id * 373 % 2000, 32, 32});
    for (const Art& shape : unit_shapes()) {
        const auto peer = std::make_shared<PixelGrid>(shape.mask);
        std::ranges::copy(grid->cells(), peer->cells.begin());
        std::vector<Vec2i> free = random_positions({0, 0, field_width - 32, field_height - 32}, 2 * position_count);
        std::erase_if(free, [&](Vec2i p) { return !peer->is_free(p, 0); });
        free.resize(position_count);
        cases.push_back({shape.name, position_count,
                         over(free, [grid, mask = shape.mask](Vec2i p) { return grid->can_place(mask.at(p)) ? 1 : 0; }),
                         over(free, [peer](Vec2i p) { return peer->is_free(p, 0) ? 1 : 0; })});
    }
    return cases;
}

// 500 units each take random steps of 1 to 3 pixels; some bump into each other.
std::vector<Case> move_cases() {
    struct Step {
        int id;
        Vec2i by;
    };
    Random random(5);
    std::vector<Step> steps;
    while (steps.size() < position_count) {
        const Step step{1 + static_cast<int>(steps.size() % 500), random.within(3)};
        if (step.by != Vec2i{}) steps.push_back(step);
    }
    const auto stepped = [](Vec2i from, Step step) {
        return Vec2i{std::clamp(from.x + step.by.x, 0, field_width - 32),
                     std::clamp(from.y + step.by.y, 0, field_height - 32)};
    };
    std::vector<Case> cases;
    for (const Art& shape : unit_shapes()) {
        const auto grid = std::make_shared<Grid>(field_width, field_height);
        const auto peer = std::make_shared<PixelGrid>(shape.mask);
        std::vector<Vec2i> places(1);
        while (places.size() <= 500) {
            const Vec2i p = random.inside({0, 0, field_width - 32, field_height - 32});
            if (!grid->place(places.size(), shape.mask.at(p))) continue;
            peer->stamp(p, static_cast<int>(places.size()));
            places.push_back(p);
        }
        cases.push_back({shape.name, position_count,
                         over(steps,
                              [=](Step step) mutable {
                                  Vec2i& place = places[static_cast<std::size_t>(step.id)];
                                  if (grid->move(step.id, stepped(place, step))) place = stepped(place, step);
                                  return as_answer(place);
                              }),
                         over(steps, [=](Step step) mutable {
                             Vec2i& place = places[static_cast<std::size_t>(step.id)];
                             if (peer->is_free(stepped(place, step), step.id)) {
                                 peer->stamp(place, 0);
                                 peer->stamp(place = stepped(place, step), step.id);
                             }
                             return as_answer(place);
                         })});
    }
    return cases;
}

Batch look_ups(int objects) {
    const auto grid = std::make_shared<Grid>(field_width, field_height);
    const Bitmask unit = Bitmask::box(6, 6);
    Random random(6);
    for (int id = 1; id <= objects;)
        id += grid->place(id, unit.at(random.inside({0, 0, field_width, field_height}))) ? 1 : 0;
    return over(random_positions({0, 0, field_width, field_height}), [grid](Vec2i p) { return grid->owner_at(p); });
}

std::vector<Case> owner_at_cases() {
    Grid grid(field_width, field_height);
    Random random(7);
    for (int id = 1; id <= 200;) {
        const Vec2i p = random.inside({0, 0, field_width, field_height});
        id += grid.place(id, Rect{p.x, p.y, 24, 24}, 1) ? 1 : 0;
    }
    memory_figures().emplace_back("A 4096x2048 grid with 200 flyers of 24 pixels, against one dense layer of IDs",
                                  std::to_string(100 * grid.memory_bytes() / grid.cells().size_bytes()) + "%");
    return {{"60000", position_count, look_ups(60'000), look_ups(100), false}};
}

} // namespace

void add_grid_rows() {
    rows().push_back(
        {"grid-can-place", "Grid `can_place` on free ground, 32 pixels", "a per-pixel ID loop", can_place_cases});
    rows().push_back({"grid-move", "Grid `move` by 1 to 3 pixels", "per-pixel test, erase and restamp", move_cases});
    rows().push_back({"grid-owner-at", "Grid `owner_at`, 60,000 objects", "itself, 100 objects", owner_at_cases});
}

} // namespace bench
