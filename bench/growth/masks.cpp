#include "growth.hpp"

namespace growth {
namespace {

void add_sources() {
    const auto nothing = [](int) { return 0; };
    add("box", 200, square, nothing, [](int, int n) { return Bitmask::box(n, n); });
    add("ellipse", 200, square, nothing, [](int, int n) { return Bitmask::ellipse(n, n / 2); });
    add("line, diagonal", 200, square, nothing, [](int, int n) { return Bitmask::line({}, {n, n}, n / 10); });
    add("line, level", 6000, linear, nothing, [](int, int n) { return Bitmask::line({}, {n, 3}, 5); });
    const auto zigzag = [](int n) {
        std::vector<Vec2i> corners;
        for (int i = 0; i < n; ++i) corners.push_back({i % 2 * 9, i});
        return corners;
    };
    add("polygon, many corners", 2000, linear, zigzag,
        [](const auto& corners, int) { return Bitmask::polygon(corners); });
    const auto image = [](int n) { return std::vector<std::uint8_t>(4 * static_cast<std::size_t>(n * n), 200); };
    add("from_alpha", 200, square, image, [](const auto& bytes, int n) {
        return Bitmask::from_alpha({bytes.data(), n, n});
    });
    add("from_color_key", 200, square, image, [](const auto& bytes, int n) {
        return Bitmask::from_color_key({bytes.data(), n, n}, {});
    });
    add("Terrain::from_image", 200, square, image, [](const auto& bytes, int n) {
        return Terrain::from_image({bytes.data(), n, n}, {{{200, 200, 200}, materials::rock}});
    });
    add("draw_outline", 200, square, image, [](auto& bytes, int n) {
        draw_outline({bytes.data(), n, n}, Bitmask::circle(n), {});
    });
    add(
        "draw_line, mostly off the canvas", 10'000'000, flat, [=](int) { return image(100); },
        [](auto& bytes, int n) {
            draw_line({bytes.data(), 100, 100}, {-n, -n}, {n, n}, {});
        });
    add("grown, by a radius", 30, square, nothing, [](int, int n) { return Bitmask::circle(40).grown(n); });
    add(
        "shrunk, by a radius", 30, linear, [](int) { return Bitmask::circle(1000); },
        [](const Bitmask& mask, int n) { return mask.shrunk(n); });
    add("RotationSet", 300, linear, nothing, [](int, int n) { return RotationSet(Bitmask::box(40, 9), n); });
}

void add_calls_on(const std::string& kind, int usual, Power power, const std::function<Bitmask(int)>& make) {
    const auto call = [&](const std::string& name, auto use) {
        add(name + ", " + kind, usual, power, make, [use](const Bitmask& mask, int) { return use(mask); });
    };
    using Mask = const Bitmask&;
    call("flipped", [](Mask m) { return m.flipped_x().flipped_y(); });
    call("turned", [](Mask m) { return m.turned(1); });
    call("scaled", [](Mask m) { return m.scaled(0.9F); });
    call("trimmed", [](Mask m) { return m.cropped({1, 1, m.width(), m.height()}).trimmed(); });
    call("grown and shrunk", [](Mask m) { return m.grown(3).shrunk(3); });
    call("algebra", [](Mask m) { return ((~m | m) ^ m) & m; });
    call("component_bounds", [](Mask m) { return component_bounds(m); });
    call("components", [](Mask m) { return components(m, Connectivity::four); });
    call("flood_fill", [](Bitmask m) { return flood_fill(m, {}, !m.get({})); });
    call("outlines", [](Mask m) { return outlines(m); });
    call("polygons", [](Mask m) { return polygons(m); });
    call("moments", [](Mask m) { return std::pair(centroid(m), orientation(m)); });
    call("slice_sheet", [](Mask m) { return slice_sheet(m, {8, 8}); });
    call("save and load", [](Mask m) { return load_bitmask(save(m)); });
    call("overlap_area and overlap_mask", [](Mask m) {
        return std::pair(overlap_area(m, m.at({1, 1})), overlap_mask(m, m.at({1, 1})));
    });
    call("separate", [](Mask m) { return separate(m, m.at({m.width() - 5, m.height() - 5})); });
    call("sweep", [](Mask m) { return sweep(m.at({m.width() + 9, 0}), {-20, 3}, m); });
    call("clearance over it", [](Mask m) { return clearance(Bitmask::circle(9), m, {0, 0, m.width(), m.height()}); });
    call("grid place, move and remove", [](Mask m) {
        OccupancyGrid<> grid(m.width() + 1, m.height());
        for (const int layer : {0, 1}) {
            grid.place(1, m, layer);
            grid.move(1, {1, 0});
            grid.remove(1);
        }
    });
    call("terrain edits with it", [](Mask m) {
        Terrain terrain(Bitmask::box(m.width(), m.height()));
        terrain.fill(m, terrain.add_material({layers::user}));
        terrain.cut(m);
        return terrain.fill_air(m, 0);
    });
    call("terrain save and load", [](Mask m) { return load_terrain(save(Terrain(m))); });
}

} // namespace

void add_mask_cases() {
    add_sources();
    add("rotated", 200, square, Bitmask::circle, [](const Bitmask& mask, int) { return mask.rotated(30); });
    add_calls_on("disc", 200, square, Bitmask::circle);
    add_calls_on("noise", 100, square, [](int n) { return noise(n, n); });
    add_calls_on("maze", 200, square, maze);
    add_calls_on("wide strip", 6000, linear, [](int n) { return noise(n, 8); });
    add_calls_on("tall strip", 6000, linear, [](int n) { return noise(8, n); });

    const auto rock = [](int) { return Bitmask::box(4000, 4000); };
    add("separate, deep", 100, square, rock, [](const Bitmask& solid, int n) {
        return separate(Bitmask::circle(20).at({2000, n - 30}), solid, n);
    });
    const auto floor = [](int n) { return Bitmask::box(n, 9); };
    add("sweep, grazing", 6000, linear, floor, [](const Bitmask& solid, int n) {
        return sweep(Bitmask::circle(20).at({0, -20}), {n, 0}, solid);
    });
    add("raycast, grazing", 6000, linear, floor, [](const Bitmask& solid, int n) {
        return raycast({0, -1}, {n, -1}, solid);
    });
    add("sweep and raycast, from afar", 10'000'000, flat, rock, [](const Bitmask& solid, int n) {
        return std::pair(sweep(Bitmask::circle(20).at({-n, -n}), {n, n}, solid), raycast({-n, -n}, {9, 9}, solid));
    });
    add(
        "CrossMask::contact", 100, square, [](int n) { return std::pair(CrossMask(n, n, n / 4), Bitmask::box(n, n)); },
        [](const auto& both, int n) {
            return both.first.contact({0, 5 - n}, both.second);
        });
}

} // namespace growth
