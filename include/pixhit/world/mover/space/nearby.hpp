#pragma once
// A cache of searches of the index, for the length of one call. The questions about a body are all about much the same
// place, so one search serves them all.

#include <pixhit/world/index/scene.hpp>

#include <array>

namespace pixhit::detail {

class Nearby {
public:
    // At the start of a call, and after any change but those that note_step() is told of.
    void forget() {
        found_.clear();
        ++round_;
    }
    // Before some bodies move by one pixel each.
    void note_step() {
        ++steps_;
        if (found_.size() > longest_kept) forget();
    }

    // The bodies in `region` that block `self` or are blocked by it, and perhaps others, in any order. A new search
    // looks `spare` pixels further. The list lasts until the next call.
    PIXHIT_NOINLINE std::span<const std::uint32_t> list(const Scene& scene, std::uint32_t self, const Box& region,
                                                        int spare) {
        Search& search = searches_[self % searches_.size()];
        if (search.round != round_ || search.body != self ||
            !search.region.contains(region.grown(steps_ - search.steps)))
            run(scene, self, region.grown(spare), search);
        return found_.view().subspan(search.first, search.count);
    }

    // Calls test(index) for each of those that are in `region`, until one returns true.
    bool any_of(const Scene& scene, std::uint32_t self, const Box& region, auto test) {
        constexpr int spare = 4; // the next question is usually about a place close by
        const std::span<const std::uint32_t> listed = list(scene, self, region, spare);
        const SearchArea area(region);
        // By number, since test() may ask for another list.
        for (auto at = static_cast<std::size_t>(listed.data() - found_.data()), end = at + listed.size(); at < end;
             ++at) {
            if (scene.index.meets(found_[at], area) && test(found_[at])) return true;
        }
        return false;
    }

    std::size_t memory_bytes() const { return bytes_of(found_); }

private:
    static constexpr std::size_t longest_kept = 1 << 16;

    struct Search {
        std::uint64_t round = 0;
        std::int64_t steps = 0;
        std::uint32_t body = no_index;
        Box region;
        std::size_t first = 0, count = 0; // in found_
    };

    void run(const Scene& scene, std::uint32_t self, const Box& region, Search& search) {
        const Body& body = scene.bodies[self];
        const std::size_t first = found_.size();
        scene.any_whole_body(region, {body.blocked_by, body.layer, self}, [&](std::uint32_t other) {
            found_.push_back(other);
            return false;
        });
        search = {round_, steps_, self, region, first, found_.size() - first};
    }

    List<std::uint32_t> found_;
    std::uint64_t round_ = 0;
    std::int64_t steps_ = 0;
    std::array<Search, 32> searches_;
};

} // namespace pixhit::detail
