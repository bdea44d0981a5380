#pragma once
// Puts back the bodies that a call has displaced, unless it is kept. That serves dry runs and failed allocations alike.
// Journals nest: what an inner one keeps, the outer one can still take back.

#include <pixhit/core/detail/sparse_array.hpp>
#include <pixhit/world/index/scene.hpp>

namespace pixhit::detail {

// A body as it was before the call.
struct Undo {
    std::uint32_t body;
    Vec2i position;
    StoredMotion remainder, last_motion;
    std::uint32_t walked_at, moved_at;
    std::int32_t last_turn;
};

struct JournalScratch {
    List<Undo> entries;
    SparseArray<std::uint64_t> noted_by; // for each body, the number of a journal
    std::uint64_t last_number = 0;

    std::size_t memory_bytes() const { return bytes_of(entries) + noted_by.memory_bytes(); }
};

class Journal {
public:
    Journal(Scene& scene, JournalScratch& scratch, std::uint32_t mover)
        : scene_(scene), scratch_(scratch), first_(scratch.entries.size()), clock_(scene.clock),
          number_(++scratch.last_number) {
        add(mover);
    }
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() {
        if (!is_kept_) take_back();
        if (first_ == 0) scratch_.entries.clear();
    }

    void keep() { is_kept_ = true; }
    // How the mover was.
    const Undo& before() const { return scratch_.entries[first_]; }
    std::span<const Undo> others() const { return scratch_.entries.view().subspan(first_ + 1); }

    // Before any change to a body.
    PIXHIT_NOINLINE void note(std::uint32_t body) {
        if (body == before().body || scratch_.noted_by[body] == number_) return;
        add(body);
        scratch_.noted_by[body] = number_;
    }

private:
    void add(std::uint32_t i) {
        const Body& body = scene_.bodies[i];
        scratch_.entries.push_back(
            {i, body.position, body.remainder, body.last_motion, body.walked_at, body.moved_at, body.last_turn});
    }

    PIXHIT_COLD void take_back() noexcept {
        for (; scratch_.entries.size() > first_; scratch_.entries.pop_back()) {
            const Undo& undo = scratch_.entries.back();
            Body& body = scene_.bodies[undo.body];
            scene_.place(undo.body, undo.position);
            body.remainder = undo.remainder;
            body.last_motion = undo.last_motion;
            body.walked_at = undo.walked_at;
            body.moved_at = undo.moved_at;
            body.last_turn = undo.last_turn;
        }
        scene_.clock = clock_;
    }

    Scene& scene_;
    JournalScratch& scratch_;
    std::size_t first_;
    std::uint32_t clock_;
    std::uint64_t number_;
    bool is_kept_ = false;
};

} // namespace pixhit::detail
