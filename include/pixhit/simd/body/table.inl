// The entry points, in the order of the fields of Kernels.

inline constexpr Kernels table{kernel_name, compare<false>, compare<true>, first_overlap, blend,         read_tile,
                               used_rows,   summarise_tile, count,         pack_channel,  any_inside,    spread<16>,
                               spread<32>,  add_windows,    nearest_clear, overlaps_each, surface_normal};
