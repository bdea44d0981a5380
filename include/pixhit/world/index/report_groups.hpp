#pragma once
// Sorts bodies into groups by their `layer` and `reports` bits, so that bullets which do not report each other are
// never compared. Bodies that report their own kind share group 0: comparing those is work that has to be done anyway.

#include <pixhit/world/layers.hpp>

#include <array>
#include <cstddef>

namespace pixhit::detail {

struct ReportBits {
    Layers layer = 0, reports = 0;

    friend bool operator==(ReportBits, ReportBits) = default;
    friend ReportBits operator|(ReportBits a, ReportBits b) { return {a.layer | b.layer, a.reports | b.reports}; }
    bool pairs_with(ReportBits other) const { return ((layer & other.reports) | (reports & other.layer)) != 0; }
};

class ReportGroups {
public:
    static constexpr std::size_t most = 32;

    std::size_t size() const { return size_; }
    bool pair_up(std::size_t a, std::size_t b) const { return groups_[a].pairs_with(groups_[b]); }

    std::size_t add(ReportBits bits) {
        const std::size_t group = bits.pairs_with(bits) ? 0 : group_for(bits);
        groups_[group] = groups_[group] | bits;
        return group;
    }

private:
    std::size_t group_for(ReportBits bits) {
        for (std::size_t group = 1; group < size_; ++group) {
            if (groups_[group] == bits) return group;
        }
        if (size_ < most) return size_++;
        // Sharing a group costs time only, since each pair's own bits are tested in the end.
        for (std::size_t group = most - 1; group > 0; --group) {
            if (!groups_[group].pairs_with(bits)) return group;
        }
        return 0;
    }

    std::array<ReportBits, most> groups_{};
    std::size_t size_ = 1;
};

} // namespace pixhit::detail
