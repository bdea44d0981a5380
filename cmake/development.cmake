# Settings for our own tests, benchmarks and examples. None of this reaches a consumer.

cmake_minimum_required(VERSION 3.25)

option(PIXHIT_HEADER_ONLY "Build our own programs header-only, and not on pixhit::compiled" OFF)
option(PIXHIT_WERROR "Treat warnings in our own programs as errors" OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(pixhit_strict INTERFACE)
option(PIXHIT_USE_SINGLE_HEADER "Build our own programs against the generated single header" OFF)
if(PIXHIT_USE_SINGLE_HEADER)
  set(single ${PROJECT_BINARY_DIR}/single_header)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  execute_process(COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single}/pixhit/pixhit.hpp -P ${CMAKE_CURRENT_LIST_DIR}/single_header.cmake
                  COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT ${single}/pixhit/io/stb_image.hpp CONTENT "#define PIXHIT_STB_IMAGE\n#include <pixhit/pixhit.hpp>\n")
  file(CONFIGURE OUTPUT ${single}/pixhit/resolve/tether.hpp CONTENT "#include <pixhit/pixhit.hpp>\n")
  foreach(loader tiled ldtk)
    string(TOUPPER ${loader} name)
    file(CONFIGURE OUTPUT ${single}/pixhit/io/${loader}.hpp
         CONTENT "#ifndef PIXHIT_${name}\n#define PIXHIT_${name}\n#endif\n#include <pixhit/pixhit.hpp>\n")
  endforeach()
  target_include_directories(pixhit_strict INTERFACE ${single})
  target_compile_features(pixhit_strict INTERFACE cxx_std_20)
  # Tests that look inside find every header in the one file.
  foreach(header IN LISTS headers)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR}/include ${header})
    if(path MATCHES "/(detail|simd|world/[a-z]+)/.*hpp$")
      file(CONFIGURE OUTPUT ${single}/${path} CONTENT "#include <pixhit/pixhit.hpp>\n")
    endif()
  endforeach()
elseif(PIXHIT_HEADER_ONLY)
  target_link_libraries(pixhit_strict INTERFACE pixhit::pixhit)
else()
  target_link_libraries(pixhit_strict INTERFACE pixhit::compiled)
endif()
if(PIXHIT_BUILD_TESTS)
  target_compile_definitions(pixhit_strict INTERFACE PIXHIT_ASSERTIONS)
  target_compile_definitions(pixhit_compiled PUBLIC PIXHIT_ASSERTIONS)
endif()
if(MSVC)
  # Each test program is one large unit, and some of its strings are UTF-8.
  target_compile_options(pixhit_strict INTERFACE /W4 /permissive- /bigobj /utf-8 $<$<BOOL:${PIXHIT_WERROR}>:/WX>)
  target_compile_definitions(pixhit_strict INTERFACE _CRT_SECURE_NO_WARNINGS) # for std::getenv
else()
  target_compile_options(pixhit_strict INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                                                 $<$<BOOL:${PIXHIT_WERROR}>:-Werror>)
endif()
target_compile_options(pixhit_compiled PRIVATE $<TARGET_PROPERTY:pixhit_strict,INTERFACE_COMPILE_OPTIONS>)

find_path(PIXHIT_STB_DIR stb_image.h PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH)
if(NOT PIXHIT_STB_DIR)
  message(FATAL_ERROR "stb_image.h was not found. Install stb (Debian: libstb-dev) or set PIXHIT_STB_DIR.")
endif()
find_library(PIXHIT_STB_LIBRARY stb)
if(PIXHIT_STB_LIBRARY AND NOT CMAKE_CROSSCOMPILING)
  add_library(pixhit_stb INTERFACE)
  target_include_directories(pixhit_stb SYSTEM INTERFACE ${PIXHIT_STB_DIR})
  target_link_libraries(pixhit_stb INTERFACE ${PIXHIT_STB_LIBRARY})
else()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
  add_library(pixhit_stb STATIC ${PROJECT_BINARY_DIR}/stb.cpp)
  target_include_directories(pixhit_stb SYSTEM PUBLIC ${PIXHIT_STB_DIR})
endif()

# What the Tiled and LDtk loaders need. Without it, whatever uses them is left out.
find_path(PIXHIT_JSON_INCLUDE nlohmann/json.hpp)
find_library(PIXHIT_PUGIXML_LIBRARY pugixml)
find_library(PIXHIT_ZLIB_LIBRARY NAMES z zlib)
find_library(PIXHIT_ZSTD_LIBRARY zstd)
if(PIXHIT_JSON_INCLUDE AND PIXHIT_PUGIXML_LIBRARY AND PIXHIT_ZLIB_LIBRARY AND PIXHIT_ZSTD_LIBRARY AND NOT CMAKE_CROSSCOMPILING)
  add_library(pixhit_levels INTERFACE)
  target_include_directories(pixhit_levels SYSTEM INTERFACE ${PIXHIT_JSON_INCLUDE})
  target_compile_definitions(pixhit_levels INTERFACE PIXHIT_TILED PIXHIT_LDTK)
  target_link_libraries(pixhit_levels INTERFACE pixhit_stb ${PIXHIT_PUGIXML_LIBRARY} ${PIXHIT_ZLIB_LIBRARY} ${PIXHIT_ZSTD_LIBRARY})
else()
  message(STATUS "The level loaders are not built (Debian: nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev)")
endif()
