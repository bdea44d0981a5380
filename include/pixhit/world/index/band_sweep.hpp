#pragma once
// Finds the pairs of boxes that meet. They are sorted afresh each time into horizontal bands, and each band is swept
// from left to right. For moving crowds that is several times quicker than keeping any structure up to date.

#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/world/index/key_layout.hpp>
#include <pixhit/world/index/radix_sort.hpp>
#include <pixhit/world/index/report_groups.hpp>

#include <algorithm>
#include <optional>

namespace pixhit::detail {

class BandSweep {
public:
    struct Candidate {
        std::uint32_t a, b;
    };
    // It gets them in batches, so that its cache misses overlap.
    using Visitor = FunctionRef<void(std::span<const Candidate>)>;

    // Boxes are compared only if their bits say that one reports the other.
    struct Entry {
        Bounds box;
        ReportBits bits;
    };

    // entry_of(slot) gives an Entry, or nothing. Then call run().
    PIXHIT_INLINE void take(std::size_t slot_count, auto entry_of) {
        grow_to(boxes_, slot_count);
        grow_to(group_of_, slot_count);
        slots_ = slot_count;
        groups_ = {};
        // In locals, which the stores cannot alias.
        BoxStatistics statistics;
        ReportBits last_bits;
        std::uint8_t last_group = no_group;
        Bounds* const boxes = boxes_.data();
        std::uint8_t* const group_of = group_of_.data();
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            const std::optional<Entry> entry = entry_of(slot);
            if (entry) {
                if (entry->bits != last_bits) [[unlikely]]
                    last_group = group_for(last_bits = entry->bits);
                statistics.add(boxes[slot] = entry->box);
            }
            group_of[slot] = entry ? last_group : no_group;
        }
        statistics_ = statistics;
    }

    PIXHIT_NOINLINE void run(Visitor visit) {
        if (statistics_.count < 2) return;
        layout_ = KeyLayout(statistics_, slots_, groups_.size());
        sort_into_bands();
        for (std::size_t a = 0; a < groups_.size(); ++a) {
            for (std::size_t b = a; b < groups_.size(); ++b) {
                if (groups_.pair_up(a, b)) a == b ? sweep_within(a, visit) : sweep_between(a, b, visit);
            }
        }
    }

    // Between runs, these may be borrowed for another sort.
    List<std::uint64_t>& keys() { return keys_; }
    List<std::uint64_t>& spare_keys() { return spare_; }
    std::size_t memory_bytes() const { return bytes_of(boxes_, group_of_, keys_, spare_); }

private:
    static constexpr std::uint8_t no_group = ReportGroups::most;

    PIXHIT_NOINLINE std::uint8_t group_for(ReportBits bits) { return static_cast<std::uint8_t>(groups_.add(bits)); }

    void sort_into_bands() {
        std::array<bool, no_group + 1> takes_part{};
        for (std::size_t a = 0; a < groups_.size(); ++a) {
            for (std::size_t b = 0; b < groups_.size(); ++b) takes_part[a] |= groups_.pair_up(a, b);
        }
        const KeyLayout layout = layout_;
        grow_to(keys_, slots_ + slots_ / 2 + 2);
        std::size_t count = 0;
        for (std::size_t i = 0; i < slots_; ++i) {
            if (!takes_part[group_of_[i]]) continue;
            const Bounds& box = boxes_[i];
            const std::uint64_t band = layout.band_of(box.top);
            const auto bands =
                static_cast<std::size_t>(lesser(layout.band_of(box.bottom - 1) - band, layout.band_mask)) + 1;
            if (count + bands + 2 > keys_.size()) grow_to(keys_, count + bands + 2 + count / 8);
            const std::uint64_t rest = std::uint64_t{group_of_[i]} << layout.group_at | layout.column_of(box.left) | i;
            const auto write = [&](std::size_t n) {
                keys_[count + n] = rest | ((band + n) & layout.band_mask) << layout.band_at;
            };
            write(0);
            write(1); // whether or not it is kept, to save a branch
            for (std::size_t more = 2; more < bands; ++more) write(more);
            count += bands;
        }
        radix_sort(keys_, spare_, count, layout.index_bits, layout.end);
        keys_[count] = ~std::uint64_t{0}; // ends every scan
        for (std::size_t group = 0; group <= groups_.size(); ++group)
            starts_[group] = static_cast<std::size_t>(
                std::lower_bound(keys_.data(), keys_.data() + count, std::uint64_t{group} << layout.group_at) -
                keys_.data());
    }

    // Compares the box of `key` with those from `other` on that start before it ends. `key` is in their group's terms.
    // Inlined, with the layout and the count in locals, they stay in registers across the stores: a fifth quicker.
    PIXHIT_INLINE std::size_t scan(const KeyLayout& layout, const Bounds* boxes, std::uint64_t key,
                                   const std::uint64_t* other, std::size_t count, Visitor visit) {
        const std::uint32_t index = layout.index_of(key);
        const Bounds box = boxes[index];
        const unsigned band_top = layout.band_top(key);
        for (const std::uint64_t limit = layout.last_key(key, box.right - 1); *other <= limit; ++other) {
            const Bounds& next = boxes[layout.index_of(*other)];
            const int top = greater(box.top, next.top);
            candidates_[count] = {index, layout.index_of(*other)};
            // Two boxes may share several bands. They count in the one where the lower of their tops lies.
            count += static_cast<std::size_t>(static_cast<int>(layout.is_in_band(top, band_top)) &
                                              static_cast<int>(top < lesser(box.bottom, next.bottom)) &
                                              static_cast<int>(next.left < box.right));
            if (count == candidates_.size()) visit({candidates_.data(), std::exchange(count, 0)});
        }
        return count;
    }

    PIXHIT_NOINLINE void sweep_within(std::size_t group, Visitor visit) {
        const KeyLayout layout = layout_;
        const Bounds* const boxes = boxes_.data();
        const std::uint64_t* const end = keys_.data() + starts_[group + 1];
        std::size_t count = 0;
        for (const std::uint64_t* key = keys_.data() + starts_[group]; key != end; ++key) {
            if (end - key > 16) PIXHIT_PREFETCH(&boxes[layout.index_of(key[16])]);
            count = scan(layout, boxes, *key, key + 1, count, visit);
        }
        visit({candidates_.data(), count});
    }

    PIXHIT_NOINLINE void sweep_between(std::size_t first, std::size_t second, Visitor visit) {
        const KeyLayout layout = layout_;
        const std::uint64_t apart = std::uint64_t{second - first} << layout.group_at;
        std::size_t count = 0;
        for (std::size_t a = starts_[first], b = starts_[second]; a < starts_[first + 1] && b < starts_[second + 1];) {
            const bool first_leads = (keys_[a] + apart) >> layout.index_bits <= keys_[b] >> layout.index_bits;
            const std::uint64_t key = first_leads ? keys_[a++] + apart : keys_[b++] - apart;
            count = scan(layout, boxes_.data(), key, &keys_[first_leads ? b : a], count, visit);
        }
        visit({candidates_.data(), count});
    }

    std::size_t slots_ = 0;
    ReportGroups groups_;
    BoxStatistics statistics_;
    KeyLayout layout_;
    List<Bounds> boxes_;
    List<std::uint8_t> group_of_;
    List<std::uint64_t> keys_, spare_;
    std::array<std::size_t, ReportGroups::most + 1> starts_{};
    std::array<Candidate, 128> candidates_{};
};

} // namespace pixhit::detail
