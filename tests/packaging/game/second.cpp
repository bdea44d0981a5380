// Two files that include everything must link, and share one kernel choice.
#include <pixhit/pixhit.hpp>

std::string_view kernel_in_second_file() { return pixhit::active_kernel(); }
