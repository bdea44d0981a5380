#pragma once
// What an idle bounce() depends on that an idle move() does not: its settings, and that the bodies which it touches
// keep still. The log of changes cannot tell the latter, since a body may move by less than a pixel.

#include <pixhit/world/bounce.hpp>
#include <pixhit/world/mover/space/surface_motion.hpp>

namespace pixhit::detail {

class IdleBounce {
public:
    IdleBounce() = default;
    explicit IdleBounce(const BounceSettings& settings)
        : restitution_(settings.restitution_percent), friction_(settings.friction_percent),
          least_rebound_(settings.least_rebound_percent) {
        for (const BodyId id : settings.ignore) add(ignored_, ignored_count_, id);
    }

    void note_touched(std::uint32_t body) {
        for (std::size_t i = 0; i < touched_count_; ++i) {
            if (touched_[i] == body) return;
        }
        add(touched_, touched_count_, body);
    }

    bool holds_for(const Scene& scene, std::uint32_t self, const BounceSettings& settings) const {
        bool holds = is_complete_ &&
                     settings == BounceSettings{restitution_, friction_, least_rebound_, {ignored_, ignored_count_}};
        for (std::size_t i = 0; holds && i < touched_count_; ++i)
            holds = driver_of(scene, touched_[i], self) == no_index;
        return holds;
    }

private:
    static constexpr std::size_t capacity = 4; // a call with more is not cached, so that nothing allocates

    template <class Item>
    void add(Item (&items)[capacity], std::uint8_t& count, Item item) {
        is_complete_ = is_complete_ && count < capacity;
        if (is_complete_) items[count++] = item;
    }

    int restitution_ = 0, friction_ = 0, least_rebound_ = 0;
    BodyId ignored_[capacity];
    std::uint32_t touched_[capacity] = {};
    std::uint8_t ignored_count_ = 0, touched_count_ = 0;
    bool is_complete_ = true;
};

} // namespace pixhit::detail
