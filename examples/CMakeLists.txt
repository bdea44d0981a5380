add_executable(quickstart quickstart/main.cpp)
target_link_libraries(quickstart PRIVATE pixhit_strict pixhit_stb)

if(PIXHIT_BUILD_TESTS)
  add_test(NAME quickstart COMMAND ${CMAKE_COMMAND} -DQUICKSTART=$<TARGET_FILE:quickstart>
                                   -P ${PROJECT_SOURCE_DIR}/tests/examples/quickstart.cmake)
endif()
