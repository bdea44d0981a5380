#pragma once

#include <pixhit/core/search.hpp>
#include <pixhit/grid/detail/layers.hpp>
#include <pixhit/mask/bitmask.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace pixhit {

/// Why a grid refused a placement.
enum class Refusal {
    none,    ///< It did not.
    outside, ///< A set pixel would leave the field. This comes before `blocked`.
    blocked, ///< A set pixel belongs to another owner on that layer.
};

/// The answer of a grid. It is true when done; otherwise nothing changed.
template <class Id>
struct Placement {
    Refusal reason = Refusal::none; ///< Why it was refused.
    Id blocker{};                   ///< Owns the first blocked pixel in reading order; otherwise the grid's `Empty`.

    /// True when done.
    explicit operator bool() const noexcept { return reason == Refusal::none; }
};

/// One owner ID for each pixel, so that "who is here" and "may I move there" cost the same however many objects exist.
///
/// Layer 0 is dense. Layers 1 to 31 are sparse, and layers never block each other. The grid remembers each owner's
/// shape and place, so it cannot be left with ghost pixels. Only a shape's set pixels count.
///
/// An ID argument may be of any integer type; one that `Id` cannot hold is misuse.
template <std::integral Id = std::uint16_t, Id Empty = 0>
class OccupancyGrid {
public:
    /// The ID of pixels that nobody owns.
    static constexpr Id empty_id = Empty;

    /// An empty field.
    OccupancyGrid(int width, int height) : ground_(width, height) {}
    /// Copies every owner.
    OccupancyGrid(const OccupancyGrid&) = default;
    /// Leaves the source a 0x0 field.
    OccupancyGrid(OccupancyGrid&&) noexcept = default;
    /// Copies `other`. If memory runs out, this one stays as it was.
    OccupancyGrid& operator=(const OccupancyGrid& other) { return *this = OccupancyGrid(other); }
    /// Leaves the source fit only to be assigned or destroyed.
    OccupancyGrid& operator=(OccupancyGrid&&) noexcept = default;
    ~OccupancyGrid() = default;

    /// The field's width in pixels.
    int width() const { return static_cast<int>(field().right); }
    /// The field's height in pixels.
    int height() const { return static_cast<int>(field().bottom); }
    /// How many owners there are.
    std::size_t size() const { return owners_.size(); }
    /// The IDs of layer 0, addressed by index(). The span lives until the grid is assigned or destroyed.
    std::span<const Id> cells() const PIXHIT_LIFETIMEBOUND { return ground_.cells(); }

    /// `x + row_start[y]`. A pixel outside the field is misuse.
    std::size_t index(Vec2i pixel) const {
        if (!field().contains(detail::widen(pixel))) {
            detail::fail<std::out_of_range>("OccupancyGrid::index", "(", pixel.x, ", ", pixel.y, ") is outside the ",
                                            width(), "x", height(), " field");
        }
        return ground_.index(detail::widen(pixel));
    }

    /// The owner on the highest layer that has one; `Empty` if none has, or outside the field.
    Id owner_at(Vec2i pixel) const {
        if (!field().contains(detail::widen(pixel))) return Empty;
        for (auto layer = upper_.rbegin(); layer != upper_.rend(); ++layer) {
            if (const Id id = layer->get(detail::widen(pixel), Empty); id != Empty) return id;
        }
        return ground_.get(detail::widen(pixel));
    }

    /// The owner on one layer; `Empty` if there is none, or outside the field.
    Id owner_at(Vec2i pixel, int layer) const {
        require_layer("OccupancyGrid::owner_at", layer);
        return field().contains(detail::widen(pixel)) ? id_at(detail::widen(pixel), layer) : Empty;
    }

    /// What place() would answer.
    Placement<Id> can_place(Placed shape, int layer = 0) const {
        require_layer("OccupancyGrid::can_place", layer);
        return test(detail::Stamp{}, detail::stamp_of(shape), layer);
    }
    /// What place() would answer for a rectangle.
    Placement<Id> can_place(Rect area, int layer = 0) const {
        require_layer("OccupancyGrid::can_place", layer);
        detail::require_size("OccupancyGrid::can_place", area.w, area.h);
        if (!area.empty() && !field().contains(detail::widen(area))) return {Refusal::outside, Empty};
        const auto covered = [&](detail::Point corner) { return detail::tile_of(detail::widen(area), corner); };
        return verdict(detail::widen(area), covered, layer);
    }

    /// Adds an owner, wholly or not at all. Placing `Empty`, or an ID that is already there, is misuse.
    Placement<Id> place(std::integral auto id, Placed shape, int layer = 0) {
        const Id owner = require_new("OccupancyGrid::place", id, layer);
        const Placement<Id> answer = can_place(shape, layer);
        if (!answer) return answer;
        while (std::cmp_less(upper_.size(), layer)) upper_.emplace_back(width(), height());
        // The record goes in first and comes out again if the pixels cannot be written.
        Undo undo{owners_, owners_.emplace(owner, Owner{*shape.mask, shape.position, layer}).first};
        restamp(detail::Stamp{}, detail::stamp_of(shape), owner, layer);
        undo.entry = owners_.end();
        return answer;
    }
    /// Adds a rectangle, whose position is its top-left pixel.
    Placement<Id> place(std::integral auto id, Rect area, int layer = 0) {
        // Asked first, so that no mask is built for a huge area that is refused.
        require_new("OccupancyGrid::place", id, layer);
        detail::require_size("OccupancyGrid::place", area.w, area.h);
        if (const Placement<Id> answer = can_place(area, layer); !answer) return answer;
        return place(id, Bitmask::box(area.w, area.h).at({area.x, area.y}), layer);
    }

    /// Jumps to `position`; what lies between is not tested. Its own pixels never block it. An unknown ID is misuse.
    Placement<Id> move(std::integral auto id, Vec2i position) {
        Owner& owner = known(*this, "OccupancyGrid::move", id);
        const Placement<Id> answer = change(static_cast<Id>(id), owner, owner.shape.at(position));
        if (answer) owner.position = position;
        return answer;
    }

    /// Changes shape at the same position, if the new one fits. An unknown ID is misuse.
    Placement<Id> reshape(std::integral auto id, const Bitmask& shape) {
        Owner& owner = known(*this, "OccupancyGrid::reshape", id);
        const Placement<Id> answer = change(static_cast<Id>(id), owner, shape.at(owner.position));
        if (answer) owner.shape = shape;
        return answer;
    }

    /// Frees the owner's pixels. False if it was not there.
    bool remove(std::integral auto id) {
        const auto found = owners_.find(checked("OccupancyGrid::remove", id));
        if (found == owners_.end()) return false;
        const int layer = found->second.layer;
        restamp(found->second.stamp(), detail::Stamp{}, found->first, layer);
        if (layer > 0) upper(layer).trim();
        owners_.erase(found);
        return true;
    }

    /// Removes every owner.
    void clear() {
        while (!owners_.empty()) remove(owners_.begin()->first);
    }

    /// True if the ID is placed.
    bool contains(std::integral auto id) const { return owners_.contains(checked("OccupancyGrid::contains", id)); }
    /// Where an owner's pivot lies. An unknown ID is misuse.
    Vec2i position(std::integral auto id) const { return known(*this, "OccupancyGrid::position", id).position; }
    /// An owner's layer. An unknown ID is misuse.
    int layer(std::integral auto id) const { return known(*this, "OccupancyGrid::layer", id).layer; }
    /// An owner's shape, which lives until it is reshaped or removed. An unknown ID is misuse.
    const Bitmask& shape(std::integral auto id) const PIXHIT_LIFETIMEBOUND {
        return known(*this, "OccupancyGrid::shape", id).shape;
    }

    /// The owners, on all layers, of the pixels that `shape` covers: ascending, each once.
    std::vector<Id> owners_under(Placed shape) const {
        return sorted([&](auto add) { for_each_owner_under(shape, add); });
    }
    /// The same on one layer.
    std::vector<Id> owners_under(Placed shape, int layer) const {
        return sorted([&](auto add) { for_each_owner_under(shape, layer, add); });
    }

    /// Calls `visit(id)` once for each owner under `shape`, with no allocation. The order is repeatable, but not
    /// ascending. `visit` must not change the grid, and may return Search::stop.
    template <std::invocable<Id> Visit>
    void for_each_owner_under(Placed shape, Visit visit) const {
        bool stopped = false;
        for (int layer = 0; !stopped && std::cmp_less_equal(layer, upper_.size()); ++layer) {
            for_each_owner_under(shape, layer, [&](Id id) {
                return (stopped = detail::visit_and_stop(visit, id)) ? Search::stop : Search::go_on;
            });
        }
    }
    /// The same on one layer.
    template <std::invocable<Id> Visit>
    void for_each_owner_under(Placed shape, int layer, Visit visit) const {
        require_layer("OccupancyGrid::owners_under", layer);
        const detail::Stamp query = detail::stamp_of(shape);
        bool stopped = false;
        detail::for_each_tile(query.hull() & field(), [&](detail::Point corner) {
            if (stopped) return;
            for (Tile rest = used(corner, layer) & query.tile(corner); !stopped && rest.any();) {
                const detail::Point pixel = corner + detail::first_pixel(rest);
                const Id id = id_at(pixel, layer);
                const detail::Stamp owner = owners_.find(id)->second.stamp();
                // An owner that spans several tiles is reported from the one with its first covered pixel.
                if (detail::first_shared_pixel(owner, query) == pixel) stopped = detail::visit_and_stop(visit, id);
                rest = rest & ~owner.tile(corner);
            }
        });
    }

    /// Bytes in use, bookkeeping included. Shapes are shared with the caller's masks and not counted.
    std::size_t memory_bytes() const {
        std::size_t bytes = sizeof(*this) + ground_.memory_bytes() + upper_.capacity() * sizeof(upper_[0]) +
                            owners_.bucket_count() * sizeof(void*) +
                            owners_.size() * (sizeof(typename Owners::value_type) + 2 * sizeof(void*));
        for (const auto& layer : upper_) bytes += layer.memory_bytes();
        return bytes;
    }

private:
    struct Owner {
        Bitmask shape;
        Vec2i position;
        int layer = 0;

        detail::Stamp stamp() const { return detail::stamp_of(shape.at(position)); }
    };
    using Owners = std::unordered_map<Id, Owner>;

    struct Undo {
        Owners& owners;
        typename Owners::iterator entry;
        ~Undo() {
            if (entry != owners.end()) owners.erase(entry);
        }
    };

    static void require_layer(const char* call, int layer) {
        detail::require_range(call, "layer", layer, 0, limits::grid_layers - 1);
    }

    static Id checked(const char* call, std::integral auto id) {
        // Unary plus turns character types, which cmp_equal refuses, into integers.
        if (!std::cmp_equal(+id, +static_cast<Id>(id))) {
            detail::fail<std::out_of_range>(call, "ID ", +id, " does not fit this grid's ", 8 * sizeof(Id),
                                            "-bit IDs; choose a wider Id type");
        }
        return static_cast<Id>(id);
    }

    Id require_new(const char* call, std::integral auto id, int layer) const {
        const Id owner = checked(call, id);
        require_layer(call, layer);
        if (owner == Empty) detail::fail(call, "ID ", id, " means empty in this grid; use another ID or another Empty");
        if (owners_.contains(owner)) detail::fail(call, "ID ", id, " is already placed; move or remove it");
        return owner;
    }

    static auto& known(auto& self, const char* call, std::integral auto id) {
        const auto found = self.owners_.find(checked(call, id));
        if (found == self.owners_.end())
            detail::fail<std::out_of_range>(call, "ID ", +id, " is not in the grid; place it first");
        return found->second;
    }

    static std::vector<Id> sorted(auto gather) {
        std::vector<Id> ids;
        gather([&](Id id) { ids.push_back(id); });
        std::sort(ids.begin(), ids.end());
        return ids;
    }

    detail::Box field() const { return ground_.field(); }
    bool has_upper(int layer) const { return std::cmp_less_equal(layer, upper_.size()); }
    detail::PagedPlane<Id>& upper(int layer) { return upper_[static_cast<std::size_t>(layer) - 1]; }
    const detail::PagedPlane<Id>& upper(int layer) const { return upper_[static_cast<std::size_t>(layer) - 1]; }

    Id id_at(detail::Point pixel, int layer) const {
        if (layer == 0) return ground_.get(pixel);
        return has_upper(layer) ? upper(layer).get(pixel, Empty) : Empty;
    }

    Tile used(detail::Point corner, int layer) const {
        if (layer == 0) return ground_.used().tile(corner);
        return has_upper(layer) ? upper(layer).used(corner) : Tile{};
    }

    bool is_inside(const detail::Stamp& shape) const {
        return field().contains(shape.hull()) || shape.bounds().empty() || field().contains(shape.bounds());
    }

    PIXHIT_NOINLINE Placement<Id> test(const detail::Stamp& old, const detail::Stamp& next, int layer) const {
        if (!is_inside(next)) return {Refusal::outside, Empty};
        if (layer == 0 && !detail::touches(next, ground_.used())) return {Refusal::none, Empty};
        const auto gained = [&](detail::Point corner) { return next.tile(corner) & ~old.tile(corner); };
        return verdict(next.hull(), gained, layer);
    }

    // `wanted(corner)` gives the pixels of each tile that must be free.
    PIXHIT_NOINLINE Placement<Id> verdict(const detail::Box& area, detail::FunctionRef<Tile(detail::Point)> wanted,
                                          int layer) const {
        const auto taken = [&](detail::Point corner) { return used(corner, layer) & wanted(corner); };
        const std::optional<detail::Point> pixel = detail::first_pixel_of(area & field(), taken);
        return pixel ? Placement<Id>{Refusal::blocked, id_at(*pixel, layer)} : Placement<Id>{Refusal::none, Empty};
    }

    Placement<Id> change(Id id, const Owner& owner, Placed next) {
        const detail::Stamp old = owner.stamp(), stamp = detail::stamp_of(next);
        if (owner.layer == 0 && is_inside(stamp) && ground_.restamp(old, stamp, id)) return {Refusal::none, Empty};
        const Placement<Id> answer = test(old, stamp, owner.layer);
        if (answer) restamp(old, stamp, id, owner.layer);
        return answer;
    }

    void restamp(const detail::Stamp& old, const detail::Stamp& next, Id id, int layer) {
        if (layer == 0) {
            ground_.restamp(old, next, id);
        } else {
            detail::restamp(upper(layer), field(), old, next, id);
        }
    }

    detail::DenseLayer<Id, Empty> ground_;
    std::vector<detail::PagedPlane<Id>> upper_;
    Owners owners_;
};

} // namespace pixhit
