option(PIXHIT_KERNEL_TESTS_ONLY "Build only the tests that compare each kernel with a per-pixel model" OFF)

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(FATAL_ERROR "Catch2 2 or 3 was not found. Install it (Debian: catch2) or set Catch2_DIR.")
endif()
find_package(Threads REQUIRED)

add_library(pixhit_test_support INTERFACE)
target_include_directories(pixhit_test_support INTERFACE .)
target_compile_definitions(pixhit_test_support INTERFACE PIXHIT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(pixhit_test_support INTERFACE pixhit_strict pixhit_stb Threads::Threads)
if(CMAKE_CROSSCOMPILING AND PIXHIT_KERNEL_TESTS_ONLY)
  target_compile_definitions(pixhit_test_support INTERFACE PIXHIT_BARE_RUNNER)
elseif(TARGET Catch2::Catch2WithMain)
  target_link_libraries(pixhit_test_support INTERFACE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(pixhit_catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_compile_options(pixhit_catch_main PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  target_link_libraries(pixhit_catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(pixhit_test_support INTERFACE pixhit_catch_main)
endif()

# One program for each group of folders, compiled as one unit: the headers cost more than the tests do.
function(pixhit_add_tests name)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name}_tests PRIVATE pixhit_test_support)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

if(PIXHIT_KERNEL_TESTS_ONLY)
  pixhit_add_tests(kernel simd)
  return()
endif()
pixhit_add_tests(mask core simd mask grid resolve nav peers)
pixhit_add_tests(world world io)
pixhit_add_tests(memory memory)

target_link_libraries(mask_tests PRIVATE pixhit_peers)

add_executable(determinism determinism/scenes.cpp)
target_include_directories(determinism PRIVATE .)
target_link_libraries(determinism PRIVATE pixhit_strict)
add_test(NAME determinism COMMAND determinism)

# Scripts build these. This only lists them for editors.
add_library(scripted_sources OBJECT EXCLUDE_FROM_ALL fuzz/calls.cpp fuzz/loaders.cpp threads/main.cpp packaging/game/main.cpp packaging/game/second.cpp
            packaging/plugin/host.cpp packaging/plugin/plugin.cpp)
target_include_directories(scripted_sources PRIVATE .)
target_link_libraries(scripted_sources PRIVATE pixhit_strict)
