// The entry points, in the order of the fields of ExtraKernels and Kernels.

inline constexpr ExtraKernels extras{compare<true>, overlaps_each,  blend,         count,
                                     pack_channel,  surface_normal, transpose_tile};
inline constexpr Kernels table{kernel_name, kernel_number, compare<false>, first_overlap,
                               read_tile,   used_rows,     summarise_tile, any_inside,
                               spread,      add_windows,   nearest_clear,  lanes == 1 ? &extras : nullptr};
