#pragma once
// A sparse plane of IDs, in pages of 32x32 pixels. Copies share each page until it is written.

#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/detail/shared.hpp>
#include <pixhit/mask/detail/stamp.hpp>

#include <array>

namespace pixhit::detail {

template <class Id>
class PagedPlane {
public:
    using Cells = std::array<Id, 1024>;

    // Most pages have one owner, and then need no cells.
    struct Page {
        Tile used;
        Id sole{};
        Shared<Cells> cells;

        // The pixel must be used.
        Id id_at(int x, int y) const { return cells ? (*cells.get())[cell_index(x, y)] : sole; }
    };

    PagedPlane() = default;
    PagedPlane(int width, int height) : across_((width + 255) >> 8), down_((height + 255) >> 8) {}

    // The page that holds `pixel`, which must be inside the plane; null if there is none.
    const Page* find(Point pixel) const {
        if (blocks_.empty()) return nullptr;
        const Block* block = blocks_[block_index(pixel)].get();
        return block ? block->pages[page_index(pixel)].get() : nullptr;
    }

    Id get(Point pixel, Id unused) const {
        const Page* page = find(pixel);
        const int x = static_cast<int>(pixel.x & 31), y = static_cast<int>(pixel.y & 31);
        return page && (page->used.rows[static_cast<std::size_t>(y)] >> x & 1U) != 0 ? page->id_at(x, y) : unused;
    }

    Tile used(Point corner) const {
        const Page* page = find(corner);
        return page ? page->used : Tile{};
    }

    // Writes come in two steps. The prepare calls allocate but change no pixel; add() and erase() cannot fail.
    void prepare_add(Point corner, Id id) {
        Page& page = own_page(corner);
        if (page.cells) {
            spare_cells_.own(page.cells);
        } else if (!page.used.any()) {
            page.sole = id;
        } else if (page.sole != id) {
            spare_cells_.own(page.cells).fill(page.sole);
        }
    }

    void prepare_erase(Point corner) {
        if (find(corner)) own_page(corner);
    }

    void add(Point corner, const Tile& pixels, Id id) noexcept {
        Page& page = blocks_[block_index(corner)].owned().pages[page_index(corner)].owned();
        page.used = page.used | pixels;
        if (page.cells) for_each_pixel(pixels, [&](int x, int y) { page.cells.owned()[cell_index(x, y)] = id; });
    }

    void erase(Point corner, const Tile& pixels) noexcept {
        if (!find(corner)) return;
        Shared<Block>& block = blocks_[block_index(corner)];
        Shared<Page>& page = block.owned().pages[page_index(corner)];
        page.owned().used = page->used & ~pixels;
        if (page->used.any()) return;
        spare_cells_.release(page.owned().cells);
        spare_pages_.release(page);
        --pages_;
        if (--block.owned().live == 0) spare_blocks_.release(block);
    }

    bool empty() const { return pages_ == 0; }

    // After this, assigning `other` cannot fail.
    void reserve_for(const PagedPlane& other) { blocks_.reserve(other.blocks_.size()); }

    // Gives back the spare memory that the pages now in use could not need.
    void trim() noexcept {
        spare_blocks_.trim(pages_);
        spare_pages_.trim(pages_);
        spare_cells_.trim(pages_ / 4);
        if (empty()) blocks_ = List<Shared<Block>>();
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = blocks_.capacity() * sizeof(Shared<Block>) + pages_ * Shared<Page>::node_bytes() +
                            spare_blocks_.memory_bytes() + spare_pages_.memory_bytes() + spare_cells_.memory_bytes();
        for (const Shared<Block>& block : blocks_) {
            if (!block) continue;
            bytes += Shared<Block>::node_bytes();
            for (const Shared<Page>& page : block->pages)
                bytes += page && page->cells ? Shared<Cells>::node_bytes() : 0;
        }
        return bytes;
    }

private:
    // 8x8 pages. This second level keeps an almost empty plane small, and a copy quick.
    struct Block {
        std::array<Shared<Page>, 64> pages;
        int live = 0;
    };

    static std::size_t cell_index(int x, int y) {
        return static_cast<std::size_t>(y) * 32 + static_cast<std::size_t>(x);
    }
    static std::size_t page_index(Point p) { return static_cast<std::size_t>((p.y >> 5 & 7) * 8 + (p.x >> 5 & 7)); }
    std::size_t block_index(Point p) const { return static_cast<std::size_t>((p.y >> 8) * across_ + (p.x >> 8)); }

    Page& own_page(Point corner) {
        if (blocks_.empty()) blocks_.resize(static_cast<std::size_t>(across_) * static_cast<std::size_t>(down_));
        Block& block = spare_blocks_.own(blocks_[block_index(corner)]);
        Shared<Page>& slot = block.pages[page_index(corner)];
        const bool is_new = !slot;
        Page& page = spare_pages_.own(slot);
        if (is_new) {
            ++block.live;
            ++pages_;
        }
        return page;
    }

    int across_ = 0, down_ = 0;
    std::size_t pages_ = 0;
    List<Shared<Block>> blocks_;
    Recycler<Block> spare_blocks_;
    Recycler<Page> spare_pages_;
    Recycler<Cells> spare_cells_;
};

} // namespace pixhit::detail
