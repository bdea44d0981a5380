# The games, a gallery and the API reference, as static files in site/. `./run.sh web` builds it with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(pixhit_web C CXX)

set(site ${PROJECT_BINARY_DIR}/site)
set(examples ${PROJECT_SOURCE_DIR}/..)

# A bad level is reported by an exception.
add_compile_options(-O2 -msimd128 -fwasm-exceptions)
add_subdirectory(../.. pixhit EXCLUDE_FROM_ALL)
include(libraries.cmake)

find_package(Doxygen REQUIRED)
set(DOXYGEN_HTML_OUTPUT ${site}/reference)
add_subdirectory(../../docs docs)
add_custom_target(site ALL DEPENDS reference)

# Adds a program, its page, and its card in the gallery. With PICTURE, the page takes a picture as its level.
function(add_game game summary)
  add_executable(${game} ${examples}/${game}/main.cpp)
  set_target_properties(${game} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
  target_compile_options(${game} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${PIXHIT_WERROR}>:-Werror>)
  target_link_libraries(${game} PRIVATE pixhit::compiled stb)
  target_link_options(${game} PRIVATE -O2 -fwasm-exceptions --bind -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=loadProgram
                      -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS)
  if(NOT "PICTURE" IN_LIST ARGN)
    set(hidden hidden)
  endif()
  configure_file(game.html.in ${site}/${game}.html @ONLY)
  configure_file(${examples}/images/${game}.png ${site}/${game}.png COPYONLY)
  string(CONFIGURE [[<li><a href="@game@.html"><img src="@game@.png" alt=""><h2>@game@</h2></a><p>@summary@</p></li>]] card @ONLY)
  set(cards "${cards}${card}\n" PARENT_SCOPE)
endfunction()

add_game(platformer "The mover, a mill, a crate, any gravity, rewind and the cross mask" PICTURE)
add_game(artillery "Bounces, craters and loose ground" PICTURE)
add_game(quest "A whole game: Tiled rooms, a sword, hitboxes and hurtboxes")
add_game(sandbox "Units that find their way on the occupancy grid")
add_game(bullets "20,000 turning, swept bullets, by clearance maps or by a world")
add_game(rts "A crowd of 2,000, a gate and fog of war")

file(GLOB assets CONFIGURE_DEPENDS ${examples}/quest/assets/*)
set_target_properties(quest PROPERTIES LINK_DEPENDS "${assets}")
target_link_libraries(quest PRIVATE tiled_libraries)
target_link_options(quest PRIVATE --embed-file ${examples}/quest/assets@/quest/assets)

configure_file(index.html.in ${site}/index.html @ONLY)
foreach(file page.js controls.js pictures.js style.css favicon.ico)
  configure_file(${file} ${site}/${file} COPYONLY)
endforeach()
