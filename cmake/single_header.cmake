# Writes all of pixhit as one header:  cmake -DOUTPUT=pixhit.hpp -P cmake/single_header.cmake
cmake_minimum_required(VERSION 3.16)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
if(NOT OUTPUT)
  set(OUTPUT pixhit.hpp)
endif()

function(macro_for path result)
  get_filename_component(stem ${path} NAME_WE)
  string(TOUPPER PIXHIT_KERNEL_BODY_${stem} name)
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# The text of a header, after that of each header that it is the first to include.
function(expand path result)
  set_property(GLOBAL PROPERTY seen_${path} ON)
  file(READ ${root}/include/${path} text)
  string(REPLACE "#pragma once\n" "" text "${text}")
  # The definitions all follow later, under one condition.
  string(REGEX REPLACE "#ifndef PIXHIT_COMPILED\n(#include <[^>]+>\n)+#endif\n" "" text "${text}")
  string(REGEX REPLACE "#ifndef PIXHIT_COMPILED\n#ifdef PIXHIT_API.*#define PIXHIT_COMPILED\n#endif\n" "" text "${text}")
  string(REGEX MATCHALL "#include <pixhit/[^>]+>" includes "${text}")
  set(before "")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE ".*<(.+)>" "\\1" other "${include}")
    get_property(seen GLOBAL PROPERTY seen_${other})
    set(replacement "")
    if(other MATCHES "\\.inl$")
      macro_for(${other} replacement)
      string(APPEND replacement "\n")
    elseif(NOT seen)
      expand(${other} other_text)
      string(APPEND before "${other_text}")
    endif()
    string(REPLACE "${include}\n" "${replacement}" text "${text}")
  endforeach()
  set(${result} "${before}// ---- ${path}\n${text}\n" PARENT_SCOPE)
endfunction()

# Each kernel includes the same bodies. Here they become macros, so that each file stands once.
set(bodies "")
file(GLOB body_files RELATIVE ${root}/include ${root}/include/pixhit/simd/body/*.inl)
foreach(path IN LISTS body_files)
  file(READ ${root}/include/${path} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n+" " \\\\\n" text "${text}")
  macro_for(${path} name)
  string(APPEND bodies "// ---- ${path}\n#define ${name} ${text}\n")
endforeach()

file(READ ${root}/LICENSE licence)
expand(pixhit/pixhit.hpp library)
# The rope, and what the loaders need in both modes.
foreach(path world/terrain/terrain_builder.hpp core/detail/angle.hpp core/detail/integer_math.hpp io/detail/crc32.hpp resolve/tether.hpp)
  get_property(seen GLOBAL PROPERTY seen_pixhit/${path})
  if(NOT seen)
    expand(pixhit/${path} text)
    string(APPEND library "${text}")
  endif()
endforeach()
expand(pixhit/implementation.hpp definitions)
expand(pixhit/io/stb_image.hpp bridge)
expand(pixhit/io/detail/level/assembly.hpp levels)
expand(pixhit/io/tiled.hpp tiled)
expand(pixhit/io/ldtk.hpp ldtk)
set(header "/* pixhit in one generated file. Define PIXHIT_STB_IMAGE, PIXHIT_TILED or PIXHIT_LDTK first to get those loaders too.
To compile it once, define PIXHIT_COMPILED in every file, and PIXHIT_IMPLEMENTATION too in one of them.\n\n${licence}*/
#ifndef PIXHIT_SINGLE_HEADER\n#define PIXHIT_SINGLE_HEADER\n${library}#endif
#if (!defined(PIXHIT_COMPILED) || defined(PIXHIT_IMPLEMENTATION)) && !defined(PIXHIT_SINGLE_HEADER_DEFINITIONS)
#define PIXHIT_SINGLE_HEADER_DEFINITIONS
${bodies}${definitions}#endif
#if (defined(PIXHIT_STB_IMAGE) || defined(PIXHIT_TILED) || defined(PIXHIT_LDTK)) && !defined(PIXHIT_SINGLE_HEADER_STB)\n#define PIXHIT_SINGLE_HEADER_STB\n${bridge}#endif
#if (defined(PIXHIT_TILED) || defined(PIXHIT_LDTK)) && !defined(PIXHIT_SINGLE_HEADER_LEVELS)
#define PIXHIT_SINGLE_HEADER_LEVELS\n${levels}#endif
#if defined(PIXHIT_TILED) && !defined(PIXHIT_SINGLE_HEADER_TILED)\n#define PIXHIT_SINGLE_HEADER_TILED\n${tiled}#endif
#if defined(PIXHIT_LDTK) && !defined(PIXHIT_SINGLE_HEADER_LDTK)\n#define PIXHIT_SINGLE_HEADER_LDTK\n${ldtk}#endif\n")
file(WRITE ${OUTPUT}.new "${header}")
configure_file(${OUTPUT}.new ${OUTPUT} COPYONLY)
file(REMOVE ${OUTPUT}.new)
