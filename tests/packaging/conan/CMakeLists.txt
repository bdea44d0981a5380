cmake_minimum_required(VERSION 3.16)
project(game CXX)
find_package(pixhit REQUIRED)

add_executable(game ../game/main.cpp ../game/second.cpp)
target_link_libraries(game PRIVATE pixhit::pixhit)

add_executable(compiled_game ../game/main.cpp ../game/second.cpp)
target_link_libraries(compiled_game PRIVATE pixhit::compiled)
