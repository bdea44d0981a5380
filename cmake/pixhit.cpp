// The one source file of the target pixhit::compiled.
#include <pixhit/implementation.hpp>
