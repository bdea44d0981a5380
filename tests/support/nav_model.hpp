#pragma once
// Plain searches over a byte for each position: the model for tests, and the peer for benchmarks.

#include "art.hpp"
#include "random.hpp"

#include <pixhit/pixhit.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <queue>

class PlainGrid {
public:
    explicit PlainGrid(const pixhit::ClearanceMap& map)
        : area_(map.area()), stride_(area_.w + 2), open_(static_cast<std::size_t>(stride_ * (area_.h + 2))),
          nodes_(open_.size()) {
        for (int y = area_.y; y < area_.y + area_.h; ++y) {
            for (int x = area_.x; x < area_.x + area_.w; ++x) open_[index_of({x, y})] = map.fits({x, y}) ? 1 : 0;
        }
    }

    std::size_t index_of(pixhit::Vec2i p) const {
        const int index = (p.y - area_.y + 1) * stride_ + p.x - area_.x + 1;
        return static_cast<std::size_t>(index);
    }

    // A* with the octile estimate, and ties toward the goal. Negative if there is no way.
    double shortest(pixhit::Vec2i from, pixhit::Vec2i to) {
        if (!area_.contains(from) || !area_.contains(to) || open_[index_of(from)] == 0 || open_[index_of(to)] == 0)
            return -1;
        const auto rest = [&](pixhit::Vec2i p) {
            const int across = std::abs(p.x - to.x), along = std::abs(p.y - to.y);
            return std::max(across, along) * straight + std::min(across, along) * (diagonal - straight);
        };
        ++search_;
        heap_.assign(1, {rest(from), 0, from});
        nodes_[index_of(from)] = {0, search_};
        while (!heap_.empty()) {
            std::pop_heap(heap_.begin(), heap_.end());
            const Entry here = heap_.back();
            heap_.pop_back();
            if (here.at == to) return static_cast<double>(here.cost) / straight;
            if (here.cost > nodes_[index_of(here.at)].cost) continue;
            for_each_step(index_of(here.at), [&](std::size_t next, pixhit::Vec2i way, bool is_diagonal) {
                const std::int64_t cost = here.cost + (is_diagonal ? diagonal : straight);
                if (nodes_[next].search == search_ && nodes_[next].cost <= cost) return;
                nodes_[next] = {cost, search_};
                heap_.push_back({cost + rest(here.at + way), cost, here.at + way});
                std::push_heap(heap_.begin(), heap_.end());
            });
        }
        return -1;
    }

    // Dijkstra with a bucket queue, in which a step costs 5 and a diagonal 7. By index_of().
    static constexpr int unreached = INT_MAX;
    std::vector<int> distances(pixhit::Vec2i goal) const {
        std::vector<int> costs(open_.size(), unreached);
        std::array<std::vector<std::uint32_t>, 8> buckets{{{static_cast<std::uint32_t>(index_of(goal))}}};
        costs[index_of(goal)] = 0;
        for (int cost = 0, highest = 0; cost <= highest; ++cost) {
            std::vector<std::uint32_t>& bucket = buckets[static_cast<std::size_t>(cost % 8)];
            for (const std::uint32_t here : bucket) {
                if (costs[here] != cost) continue;
                highest = cost + 7;
                for_each_step(here, [&](std::size_t next, pixhit::Vec2i /*way*/, bool is_diagonal) {
                    const int total = cost + (is_diagonal ? 7 : 5);
                    if (total >= costs[next]) return;
                    costs[next] = total;
                    buckets[static_cast<std::size_t>(total % 8)].push_back(static_cast<std::uint32_t>(next));
                });
            }
            bucket.clear();
        }
        return costs;
    }

private:
    static constexpr std::int64_t straight = 93222358, diagonal = 131836323;
    struct Node {
        std::int64_t cost = 0;
        int search = 0;
    };
    struct Entry {
        std::int64_t estimate, cost;
        pixhit::Vec2i at;

        bool operator<(const Entry& other) const {
            return estimate != other.estimate ? estimate > other.estimate : cost < other.cost;
        }
    };

    template <class Visit>
    void for_each_step(std::size_t here, Visit visit) const {
        const auto step = [&](int x, int y, bool sides_are_free) {
            const std::size_t next = here + static_cast<std::size_t>(std::ptrdiff_t{y} * stride_ + x);
            const bool is_free = sides_are_free && open_[next] != 0;
            if (is_free) visit(next, pixhit::Vec2i{x, y}, x != 0 && y != 0);
            return is_free;
        };
        const bool left = step(-1, 0, true), right = step(1, 0, true), up = step(0, -1, true), down = step(0, 1, true);
        step(-1, -1, left && up);
        step(1, -1, right && up);
        step(-1, 1, left && down);
        step(1, 1, right && down);
    }

    pixhit::Rect area_;
    int stride_, search_ = 0;
    std::vector<std::uint8_t> open_;
    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
};

inline pixhit::ClearanceMap map_within(const pixhit::Bitmask& shape, const pixhit::Bitmask& level) {
    return {shape, level, {0, 0, level.width(), level.height()}};
}

inline pixhit::Vec2i free_position(const pixhit::ClearanceMap& map, Random& random) {
    for (;;) {
        if (const pixhit::Vec2i p = random.inside(map.area()); map.fits(p)) return p;
    }
}

inline pixhit::Bitmask boulders(Random& random, pixhit::Vec2i size, int count) {
    pixhit::Bitmask level(size.x, size.y);
    while (count-- > 0) {
        const pixhit::Vec2i p = random.inside({0, 0, size.x, size.y}), rock = random.inside({4, 4, 30, 30});
        level.draw(pixhit::Bitmask::ellipse(rock.x, rock.y).at(p));
    }
    return level;
}

inline std::int64_t squared_distance(pixhit::Vec2i a, pixhit::Vec2i b) {
    const std::int64_t x = std::int64_t{a.x} - b.x, y = std::int64_t{a.y} - b.y;
    return x * x + y * y;
}

// The position in `area` that passes the test and is nearest to the target; of several, the first in reading order.
template <class Test>
std::optional<pixhit::Vec2i> nearest_where(pixhit::Rect area, pixhit::Vec2i target, Test test) {
    std::optional<pixhit::Vec2i> best;
    std::int64_t least = INT64_MAX;
    for (pixhit::Vec2i p{0, area.y}; p.y < area.y + area.h; ++p.y) {
        for (p.x = area.x; p.x < area.x + area.w; ++p.x) {
            if (squared_distance(p, target) >= least || !test(p)) continue;
            least = squared_distance(p, target);
            best = p;
        }
    }
    return best;
}

struct Scenario {
    pixhit::Vec2i from, to;
    double length = 0;
};

// Those that are published with a map of the art's `paths` folder.
inline std::vector<Scenario> scenarios_of(const std::string& map_name) {
    std::ifstream file(art_files("paths").at(0).parent_path() / (map_name + ".txt"));
    std::vector<Scenario> all;
    for (Scenario s; file >> s.from.x >> s.from.y >> s.to.x >> s.to.y >> s.length;) all.push_back(s);
    return all;
}
