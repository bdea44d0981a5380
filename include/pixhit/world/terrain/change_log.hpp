#pragma once
// Where things have lately changed. A memo notes the revision that it was made at, and later asks if anything near it
// has changed since. Revisions only count up, through rollbacks too, so none ever stands for two states.

#include <pixhit/core/detail/box.hpp>
#include <pixhit/core/detail/list.hpp>
#include <pixhit/core/detail/shared.hpp>
#include <pixhit/world/layers.hpp>

namespace pixhit::detail {

class ChangeLog {
public:
    // Tells logs apart. Whoever holds a copy keeps its address from being reused.
    using Identity = Shared<char>;

    ChangeLog() = default;
    // A log belongs to one object, and is not copied with its contents.
    ChangeLog(const ChangeLog& /*other*/) {}
    ChangeLog& operator=(const ChangeLog& /*other*/) noexcept { // NOLINT(*self-assignment): harmless
        add_everything();
        return *this;
    }
    ~ChangeLog() = default;

    const Identity& identity() const { return identity_; }
    std::uint64_t revision() const { return revision_; }

    // The area must lie within the world.
    void add(const Box& area, Layers changed = layers::all) noexcept {
        if (!area.empty()) entries_[slot(revision_++)] = {narrow(area), changed};
    }
    void add_everything() noexcept { revision_ += capacity + 1; }

    // False if so much has changed that the log no longer has it all.
    bool reaches_back_to(std::uint64_t revision) const { return revision_ - revision <= capacity; }
    // The area of the change that followed `revision`.
    Box area_after(std::uint64_t revision) const { return widen(entries_[slot(revision)].area); }

    // It may err toward true.
    bool touched_since(std::uint64_t revision, const Box& area, Layers wanted) const {
        if (!reaches_back_to(revision)) return true;
        for (; revision != revision_; ++revision) {
            if ((entries_[slot(revision)].layers & wanted) != 0 && meet(area_after(revision), area)) return true;
        }
        return false;
    }

private:
    static constexpr std::size_t capacity = 256; // reading more would take longer than what a memo saves
    struct Entry {
        Rect area;
        Layers layers = 0;
    };

    static std::size_t slot(std::uint64_t revision) { return static_cast<std::size_t>(revision % capacity); }

    Identity identity_ = Identity::make();
    List<Entry> entries_{capacity};
    std::uint64_t revision_ = 0;
};

} // namespace pixhit::detail
