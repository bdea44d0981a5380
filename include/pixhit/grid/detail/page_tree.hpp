#pragma once
// A sparse grid of pages, one for each 32x32 pixels. Copies share every page and branch until it is written, so a copy,
// and a comparison of two, cost what has changed and not what is there.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/function_ref.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/detail/shared.hpp>

#include <array>

namespace pixhit::detail {

template <class Page>
class PageTree {
public:
    PageTree() = default;
    PageTree(int width, int height) : across_((width + 2047) >> 11), down_((height + 2047) >> 11) {}

    std::size_t size() const { return pages_; }

    // The page that holds `pixel`, which must be inside; null if there is none.
    const Page* find(Point pixel) const {
        const Region* region = regions_.empty() ? nullptr : regions_[region_index(pixel)].get();
        const Block* block = region ? region->children[child_index(pixel, 8)].get() : nullptr;
        return block ? block->children[child_index(pixel, 5)].get() : nullptr;
    }

    // Makes the page this tree's alone; a new one holds what a released one was left with. Until the tree is copied,
    // a second call cannot fail, and nor can erase().
    Page& own(Point pixel) {
        Block& block = own_block(pixel);
        Shared<Page>& slot = block.children[child_index(pixel, 5)];
        const bool is_new = !slot;
        Page& page = spare_pages_.own(slot);
        if (is_new) count_page(block);
        return page;
    }
    void share(Point pixel, const Shared<Page>& page) {
        Block& block = own_block(pixel);
        Shared<Page>& slot = block.children[child_index(pixel, 5)];
        slot ? spare_pages_.release(slot) : count_page(block);
        slot = page;
    }
    void erase(Point pixel) {
        if (!find(pixel)) return;
        Block& block = own_block(pixel);
        spare_pages_.release(block.children[child_index(pixel, 5)]);
        --pages_;
        if (--block.live > 0) return;
        Shared<Region>& region = regions_[region_index(pixel)];
        spare_blocks_.release(region.owned().children[child_index(pixel, 8)]);
        if (--region.owned().live == 0) spare_regions_.release(region);
    }

    // Calls visit(corner) for each page that the two do not share. `other` must be of this size, or empty.
    void for_each_unshared(const PageTree& other, FunctionRef<void(Point)> visit) const {
        for (std::size_t r = 0; r < greater(regions_.size(), other.regions_.size()); ++r) {
            const Region *a = r < regions_.size() ? regions_[r].get() : nullptr,
                         *b = r < other.regions_.size() ? other.regions_[r].get() : nullptr;
            const Point region{static_cast<std::int64_t>(r) % across_ << 11,
                               static_cast<std::int64_t>(r) / across_ << 11};
            for (std::size_t i = 0; a != b && i < fan; ++i) {
                const Block *c = child(a, i), *d = child(b, i);
                for (std::size_t j = 0; c != d && j < fan; ++j) {
                    if (child(c, j) != child(d, j)) visit(region + child_corner(i, 8) + child_corner(j, 5));
                }
            }
        }
    }

    // After this, assigning `other` cannot fail.
    void reserve_for(const PageTree& other) { regions_.reserve(other.regions_.size()); }

    // Empties `old`, which may be this tree, and keeps what it alone held for this tree's next writes.
    void recycle(PageTree& old) noexcept {
        for (Shared<Region>& region : old.regions_) {
            empty_if_unique(region, [&](Shared<Block>& block) {
                empty_if_unique(block, [&](Shared<Page>& page) { spare_pages_.release(page); });
                spare_blocks_.release(block);
            });
            spare_regions_.release(region);
        }
        old.pages_ = 0;
    }

    void trim(std::size_t spares) noexcept {
        spare_regions_.trim(spares);
        spare_blocks_.trim(spares);
        spare_pages_.trim(spares);
        if (spares == 0 && pages_ == 0) regions_ = List<Shared<Region>>();
    }

    // `bytes_of_page` may tell pages that are shared within the tree, or that hold more.
    std::size_t memory_bytes(FunctionRef<std::size_t(const Page&)> bytes_of_page) const {
        std::size_t bytes = bytes_of(regions_) + spare_regions_.memory_bytes() + spare_blocks_.memory_bytes() +
                            spare_pages_.memory_bytes();
        for (const Shared<Region>& region : regions_) {
            bytes += region ? Shared<Region>::node_bytes() : 0;
            for (std::size_t i = 0; region && i < fan; ++i) {
                const Block* block = child(region.get(), i);
                bytes += block ? Shared<Block>::node_bytes() : 0;
                for (std::size_t j = 0; block && j < fan; ++j)
                    bytes += child(block, j) ? bytes_of_page(*child(block, j)) : 0;
            }
        }
        return bytes;
    }

private:
    static constexpr std::size_t fan = 64; // 8x8

    template <class Child>
    struct Branch {
        std::array<Shared<Child>, fan> children;
        int live = 0;
    };
    using Block = Branch<Page>;   // 256 pixels a side
    using Region = Branch<Block>; // 2,048

    template <class Child>
    static const Child* child(const Branch<Child>* branch, std::size_t index) {
        return branch ? branch->children[index].get() : nullptr;
    }
    static std::size_t child_index(Point p, int shift) {
        return static_cast<std::size_t>((p.y >> shift & 7) * 8 + (p.x >> shift & 7));
    }
    static Point child_corner(std::size_t index, int shift) {
        return {static_cast<std::int64_t>(index % 8) << shift, static_cast<std::int64_t>(index / 8) << shift};
    }
    std::size_t region_index(Point p) const { return static_cast<std::size_t>((p.y >> 11) * across_ + (p.x >> 11)); }

    template <class Child>
    static void empty_if_unique(Shared<Branch<Child>>& branch, auto release) noexcept {
        if (!branch.is_unique()) return;
        for (Shared<Child>& held : branch.owned().children) release(held);
        branch.owned().live = 0;
    }

    PIXHIT_NOINLINE Block& own_block(Point pixel) {
        if (regions_.empty()) regions_.resize(static_cast<std::size_t>(across_) * static_cast<std::size_t>(down_));
        Region& region = spare_regions_.own(regions_[region_index(pixel)]);
        Shared<Block>& slot = region.children[child_index(pixel, 8)];
        const bool is_new = !slot;
        Block& block = spare_blocks_.own(slot);
        region.live += is_new ? 1 : 0;
        return block;
    }
    void count_page(Block& block) {
        ++block.live;
        ++pages_;
    }

    int across_ = 0, down_ = 0;
    std::size_t pages_ = 0;
    List<Shared<Region>> regions_;
    Recycler<Region> spare_regions_;
    Recycler<Block> spare_blocks_;
    Recycler<Page> spare_pages_;
};

} // namespace pixhit::detail
