# Defines pixhit::compiled. It is built inside the game's own build, with the game's compiler, and only if linked.
function(pixhit_add_compiled source include_dir)
  if(TARGET pixhit_compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  add_library(pixhit_compiled STATIC EXCLUDE_FROM_ALL "${source}")
  add_library(pixhit::compiled ALIAS pixhit_compiled)
  target_include_directories(pixhit_compiled PUBLIC "$<BUILD_INTERFACE:${include_dir}>")
  target_compile_features(pixhit_compiled PUBLIC cxx_std_20)
  target_compile_definitions(pixhit_compiled PUBLIC PIXHIT_COMPILED)
  # It may go into a shared library. There, without the flag, no call inside pixhit could be inlined.
  set_target_properties(pixhit_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(pixhit_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()
