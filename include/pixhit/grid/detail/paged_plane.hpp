#pragma once
// A sparse plane of IDs, in pages of 32x32 pixels. Copies share each page until it is written.

#include <pixhit/grid/detail/page_tree.hpp>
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
    PagedPlane(int width, int height) : pages_(width, height) {}

    // The page that holds `pixel`, which must be inside the plane; null if there is none.
    const Page* find(Point pixel) const { return pages_.find(pixel); }
    const PageTree<Page>& pages() const { return pages_; }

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
        Page& page = pages_.own(corner);
        if (page.cells) {
            spare_cells_.own(page.cells);
        } else if (!page.used.any()) {
            page.sole = id;
        } else if (page.sole != id) {
            spare_cells_.own(page.cells).fill(page.sole);
        }
    }

    // For adding several IDs to one page.
    void prepare_mix(Point corner) {
        Page& page = pages_.own(corner);
        const bool had_cells = static_cast<bool>(page.cells);
        Cells& cells = spare_cells_.own(page.cells);
        if (!had_cells) cells.fill(page.sole);
    }

    void prepare_erase(Point corner) {
        if (find(corner)) pages_.own(corner);
    }

    void add(Point corner, const Tile& pixels, Id id) noexcept {
        Page& page = pages_.own(corner);
        page.used = page.used | pixels;
        if (page.cells) for_each_pixel(pixels, [&](int x, int y) { page.cells.owned()[cell_index(x, y)] = id; });
    }

    void erase(Point corner, const Tile& pixels) noexcept {
        if (!find(corner)) return;
        Page& page = pages_.own(corner);
        page.used = page.used & ~pixels;
        if (page.used.any()) return;
        spare_cells_.release(page.cells);
        pages_.erase(corner);
    }

    bool empty() const { return pages_.size() == 0; }

    // After this, assigning `other` cannot fail.
    void reserve_for(const PagedPlane& other) { pages_.reserve_for(other.pages_); }

    // Gives back the spare memory that the pages now in use could not need.
    void trim() noexcept {
        pages_.trim(pages_.size());
        spare_cells_.trim(pages_.size() / 4);
    }

    std::size_t memory_bytes() const {
        return spare_cells_.memory_bytes() + pages_.memory_bytes([](const Page& page) {
            return Shared<Page>::node_bytes() + (page.cells ? Shared<Cells>::node_bytes() : 0);
        });
    }

private:
    static std::size_t cell_index(int x, int y) {
        return static_cast<std::size_t>(y) * 32 + static_cast<std::size_t>(x);
    }

    PageTree<Page> pages_;
    Recycler<Cells> spare_cells_;
};

} // namespace pixhit::detail
