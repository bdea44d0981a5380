# The manual's own tools: the reference, the pictures, and a build of every code block.

find_package(Doxygen QUIET)
if(DOXYGEN_FOUND)
  set(DOXYGEN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/reference)
  set(DOXYGEN_PROJECT_NAME pixhit)
  set(DOXYGEN_STRIP_FROM_PATH ${pixhit_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR})
  set(DOXYGEN_STRIP_FROM_INC_PATH ${pixhit_SOURCE_DIR}/include)
  set(DOXYGEN_EXCLUDE_SYMBOLS detail pixhit::detail *::detail::*)
  set(DOXYGEN_EXCLUDE_PATTERNS *.inl *.ipp */detail/* */world/*/* */scalar.hpp */sse2.hpp */avx2.hpp */neon.hpp */wasm.hpp)
  set(DOXYGEN_SEARCH_INCLUDES NO)
  set(DOXYGEN_MACRO_EXPANSION YES)
  set(DOXYGEN_PREDEFINED PIXHIT_LIFETIMEBOUND= PIXHIT_INLINE=inline PIXHIT_NOINLINE= PIXHIT_COLD= PIXHIT_PURE=)
  set(DOXYGEN_JAVADOC_AUTOBRIEF YES)
  set(DOXYGEN_HAVE_DOT NO)
  set(DOXYGEN_QUIET YES)
  set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
  file(CONFIGURE OUTPUT start.dox CONTENT [[
/// \mainpage API reference
/// Everything is in the namespace pixhit. Start with pixhit::Bitmask for shapes, pixhit::Terrain for a level, and
/// pixhit::World for bodies that move. pixhit::OccupancyGrid and pixhit::CrossMask need no world.
]])
  doxygen_add_docs(reference ${pixhit_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/start.dox)
endif()

if(NOT PIXHIT_BUILD_TESTS OR PIXHIT_KERNEL_TESTS_ONLY)
  return()
endif()

# Run them in docs/images to draw the pictures again.
foreach(pages manual cookbook)
  add_executable(${pages}_figures EXCLUDE_FROM_ALL figures/${pages}.cpp)
  target_include_directories(${pages}_figures PRIVATE ${PROJECT_BINARY_DIR}/tests/generated)
  target_link_libraries(${pages}_figures PRIVATE pixhit_strict pixhit_stb)
endforeach()

# Each cpp block becomes a function body that can use the names in fixtures.hpp. Its includes are there too.
file(GLOB pages CONFIGURE_DEPENDS *.md ${PROJECT_SOURCE_DIR}/README.md)
list(FILTER pages EXCLUDE REGEX cookbook) # the tests run its code
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(code "#include \"fixtures.hpp\"\nstruct Blocks : Fixtures {\n")
set(number 0)
foreach(page IN LISTS pages)
  file(READ ${page} text)
  while(text MATCHES "```cpp\n([^`]*)```(.*)")
    set(text "${CMAKE_MATCH_2}")
    string(REGEX REPLACE "#include [^\n]*\n" "" block "${CMAKE_MATCH_1}")
    math(EXPR number "${number} + 1")
    string(APPEND code "// ${page}\nvoid block_${number}() {\n${block}}\n")
  endwhile()
endforeach()
string(APPEND code "};\n")
file(CONFIGURE OUTPUT blocks.cpp @ONLY CONTENT "@code@")
add_library(manual_code OBJECT ${CMAKE_CURRENT_BINARY_DIR}/blocks.cpp)
target_include_directories(manual_code PRIVATE .)
target_link_libraries(manual_code PRIVATE pixhit::compiled pixhit_stb) # no warnings: examples leave results unused

# The README's three ideas run as they stand, with only the includes that they show.
file(READ ${PROJECT_SOURCE_DIR}/README.md text)
string(REGEX MATCH "```cpp\n(#include <cassert>[^`]*>\n)(using [^`]*)```" matched "${text}")
if(NOT matched)
  message(FATAL_ERROR "README.md has no code block that starts by including <cassert>")
endif()
set(code "#undef NDEBUG\n${CMAKE_MATCH_1}int main() {\n${CMAKE_MATCH_2}}\n")
file(CONFIGURE OUTPUT three_ideas.cpp @ONLY CONTENT "@code@")
add_executable(three_ideas ${CMAKE_CURRENT_BINARY_DIR}/three_ideas.cpp)
target_link_libraries(three_ideas PRIVATE pixhit::compiled)
add_test(NAME three_ideas COMMAND three_ideas)
