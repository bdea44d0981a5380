#pragma once

#include <pixhit/core/detail/shared.hpp>
#include <pixhit/nav/clearance_map.hpp>

namespace pixhit::detail {

// Counts a map's changes. It compares the bits, so a crowd that is rolled back with its world has the same future
// whatever the map has been through.
class MapWatch {
public:
    std::uint64_t version(const ClearanceMap& map, std::uint64_t frame) {
        if (frame == frame_) return version_;
        if (!bits_ || area_ != map.area() || *bits_.get() != MapAccess::rows(map)) {
            bits_ = Shared<BitRows>::make(MapAccess::rows(map));
            area_ = map.area();
            ++version_;
        }
        frame_ = frame;
        return version_;
    }

private:
    Shared<BitRows> bits_;
    Rect area_;
    std::uint64_t version_ = 0, frame_ = 0;
};

} // namespace pixhit::detail
