find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "Google Benchmark was not found. Install it (Debian: libbenchmark-dev) or set benchmark_DIR.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pixhit_bench ${sources})
set_target_properties(pixhit_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(pixhit_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pixhit_bench PRIVATE pixhit_strict pixhit_stb pixhit_peers benchmark::benchmark)

if(TARGET pixhit_levels)
  target_link_libraries(pixhit_bench PRIVATE pixhit_levels)
endif()
