#pragma once
// What has changed among the things that block a shape. Each watch compares with a cheap copy of what it last saw, so
// the answer does not depend on how many edits or rollbacks led there.

#include <pixhit/world/index/scene.hpp>

namespace pixhit::detail {

struct Blocking {
    Layers layers = 0;
    bool one_way = true;

    // A Material or a Body.
    bool includes(const auto& thing) const { return (thing.layer & layers) != 0 && (one_way || !thing.one_way); }
};

using ChangedArea = FunctionRef<void(const Box&)>;

// Its copy is a snapshot, which shares pages with the terrain.
class TerrainWatch {
public:
    // False if the two terrains are too unlike to compare.
    bool catch_up(const TerrainData& terrain, Blocking blocking, ChangedArea changed) {
        if (identity_ == terrain.changes.identity() && revision_ == terrain.changes.revision()) return true;
        SavedTerrain &now = copies_[1 - latest_], &before = copies_[latest_];
        terrain.save_to(now);
        const bool is_alike = identity_ && are_alike(now, before);
        if (is_alike) compare(now, before, blocking, changed);
        latest_ = 1 - latest_;
        identity_ = terrain.changes.identity();
        revision_ = terrain.changes.revision();
        return is_alike;
    }

private:
    static bool are_alike(const SavedTerrain& a, const SavedTerrain& b) {
        const std::size_t shared = lesser(a.ground.materials.size(), b.ground.materials.size());
        return a.origin == b.origin && a.ground.extent == b.ground.extent &&
               std::equal(a.ground.materials.begin(), a.ground.materials.begin() + shared, b.ground.materials.begin());
    }

    static void compare(const SavedTerrain& a, const SavedTerrain& b, Blocking blocking, ChangedArea changed) {
        const SavedGround& richer = a.ground.materials.size() > b.ground.materials.size() ? a.ground : b.ground;
        const MaterialSet blockers =
            MaterialSet::where(richer.materials, [&](const Material& material) { return blocking.includes(material); });
        const auto compare_tile = [&](Point corner) {
            const Tile differs = select_pixels(a.ground.occupied_tile(corner), a.ground.ids.find(corner), blockers) ^
                                 select_pixels(b.ground.occupied_tile(corner), b.ground.ids.find(corner), blockers);
            if (differs.any()) changed(bounds_of_rows(differs.rows.data(), 32, corner + widen(a.origin)));
        };
        a.ground.occupied.for_each_unshared(b.ground.occupied, compare_tile);
        a.ground.ids.pages().for_each_unshared(b.ground.ids.pages(), compare_tile);
    }

    SavedTerrain copies_[2];
    std::size_t latest_ = 0;
    ChangeLog::Identity identity_;
    std::uint64_t revision_ = 0;
};

class BodyWatch {
public:
    // With no scene, there are no bodies.
    void catch_up(const Scene* scene, Blocking blocking, ChangedArea changed) {
        const auto look_at = [&](std::uint32_t slot) {
            const bool blocks = scene && scene->index.lists(slot) && blocking.includes(scene->bodies[slot]);
            if (blocks) grow_to(seen_, slot + std::size_t{1});
            if (slot >= seen_.size()) return;
            Seen now;
            if (blocks) now = {scene->bodies[slot].shape, scene->bodies[slot].position};
            Seen& before = seen_[slot];
            if (now.position != before.position || now.shape != before.shape) {
                changed(before.hull());
                changed(now.hull());
            }
            before = std::move(now);
        };
        const bool is_known = scene && identity_ == scene->changes.identity();
        if (!is_known || !scene->changed_slots.for_each_since(mark_, blocking.layers, look_at)) {
            const std::size_t count = greater(seen_.size(), scene ? scene->bodies.size() : 0);
            for (std::uint32_t slot = 0; slot < count; ++slot) look_at(slot);
        }
        if (!is_known) identity_ = scene ? scene->changes.identity() : ChangeLog::Identity();
        if (scene) mark_ = scene->changed_slots.mark();
    }

private:
    struct Seen {
        Bitmask shape;
        Vec2i position;

        Box hull() const { return stamp_of(shape.at(position)).hull(); }
    };

    List<Seen> seen_; // by slot; blank where nothing blocks
    ChangeLog::Identity identity_;
    SlotLog::Mark mark_{};
};

} // namespace pixhit::detail
