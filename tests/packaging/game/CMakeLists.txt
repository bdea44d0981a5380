# A consumer. HOW picks the way it gets pixhit, and FROM says where.
cmake_minimum_required(VERSION 3.16)
project(game CXX)

if(HOW STREQUAL "find_package")
  find_package(pixhit 0.2 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
elseif(HOW STREQUAL "add_subdirectory")
  add_subdirectory(${FROM} pixhit)
else()
  include(FetchContent)
  FetchContent_Declare(pixhit GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(pixhit)
endif()

add_executable(game main.cpp second.cpp)
target_link_libraries(game PRIVATE pixhit::pixhit)
install(TARGETS game)

add_executable(compiled_game EXCLUDE_FROM_ALL main.cpp second.cpp)
target_link_libraries(compiled_game PRIVATE pixhit::compiled)
