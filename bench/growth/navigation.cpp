#include "growth.hpp"

namespace growth {
namespace {

void add_searches_in(const std::string& kind, int usual, Power power, const std::function<Bitmask(int)>& walls) {
    const auto make = [=](int n) {
        Bitmask solid = walls(n);
        solid.fill({0, 0, 4, 4}, false);
        return ClearanceMap(Bitmask::box(1, 1), solid, {0, 0, solid.width(), solid.height()});
    };
    const auto across = [](const ClearanceMap& map) {
        return PathFinder()
            .find(map, {}, {map.area().w - 1, map.area().h - 1}, {.or_nearest = true})
            .path.value_or(Path{});
    };
    add("ClearanceMap, " + kind, usual, power, walls,
        [](const Bitmask& solid, int) { return ClearanceMap(Bitmask::circle(9), solid); });
    add("find, " + kind, usual, power, make, [=](const ClearanceMap& map, int) { return across(map); });
    add(
        "straightened, " + kind, usual, power, [=](int n) { return std::pair(make(n), across(make(n))); },
        [](const auto& found, int) { return straightened(found.first, found.second); });
    add("FlowField, " + kind, usual, power, make, [](const ClearanceMap& map, int) { return FlowField(map, Vec2i{}); });
}

Bitmask dust(int width, int height) {
    Random random(2);
    Bitmask mask(width, height);
    for (int i = 0; i < width * height / 20; ++i) mask.set(random.inside({0, 0, width, height}));
    return mask;
}

void add_crowd(const std::string& kind, CrowdMember (*member_at)(int i)) {
    const auto make = [=](int n) {
        std::vector<CrowdMember> members;
        for (int i = 0; i < n; ++i) members.push_back(member_at(i));
        return members;
    };
    add("SoftPush, " + kind, 1000, linear, make,
        [](const auto& members, int) { return SoftPush().between(members).size(); });
    add("Crowd, " + kind, 1000, linear, make, [](const auto& members, int) {
        const ClearanceMap map(Bitmask::circle(16).centered(), Bitmask(), {-8, -8, 1500, 1500});
        Crowd crowd;
        for (const CrowdMember& member : members) crowd.send(crowd.add({member.position, member.radius}), {700, 700});
        for (int frame = 0; frame < 10; ++frame) crowd.step(map);
        return crowd.size();
    });
}

} // namespace

void add_navigation_cases() {
    add_searches_in("open", 200, square, [](int n) { return Bitmask(n, n); });
    add_searches_in("dust", 200, square, [](int n) { return dust(n, n); });
    add_searches_in("maze", 200, square, maze);
    add_searches_in("wide strip", 6000, linear, [](int n) { return dust(n, 16); });
    add_searches_in("tall strip", 6000, linear, [](int n) { return dust(16, n); });

    add(
        "visible_from, open", 200, square, [](int) { return Bitmask(); },
        [](const Bitmask& solid, int n) { return visible_from({}, n, solid); });
    add(
        "visible_from, dust", 200, square, [](int n) { return dust(n, n); },
        [](const Bitmask& solid, int n) {
            return visible_from({-n / 4, -n / 4}, n, solid, Walls::seen);
        });
    const auto mapped = [](int n) {
        const Bitmask solid = dust(n, n);
        return std::pair(solid, ClearanceMap(Bitmask::circle(9), solid));
    };
    add("ClearanceMap::update", 300, flat, mapped, [](auto& level, int) {
        level.second.update(level.first, {99, 99, 40, 40});
    });
    add(
        "ClearanceMap::slide", 3000, linear, [=](int) { return mapped(300); },
        [](const auto& level, int n) {
            return level.second.slide({-99, 0}, {9, n});
        });

    add_crowd("on one spot", [](int) { return CrowdMember{{}, 8}; });
    add_crowd("spread to the world's edge", [](int i) { return CrowdMember{Vec2i{i % 100, i / 100} * (1 << 22), 8}; });
    add_crowd("with one giant", [](int i) { return CrowdMember{Vec2i{i % 100, i / 100} * 14, i == 0 ? 4000 : 8}; });
}

} // namespace growth
