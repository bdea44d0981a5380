#pragma once

namespace pixhit {

/// Which neighbours join two pixels.
enum class Connectivity {
    four,  ///< Those that share an edge.
    eight, ///< Also those that share a corner.
};

} // namespace pixhit
