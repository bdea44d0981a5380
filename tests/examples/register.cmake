# Each example is run as a user would run it, and what it prints is checked.
set(scripts ${CMAKE_CURRENT_LIST_DIR})

function(pixhit_expect name target pattern)
  if(TARGET ${target})
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> "-DARGS=${ARGN}" "-DPATTERN=${pattern}"
                                  -P ${scripts}/expect.cmake)
  endif()
endfunction()

add_test(NAME quickstart COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:quickstart> -P ${scripts}/quickstart.cmake)

pixhit_expect(two_sprites two_sprites "they touch at 4 6. move by 0 2")
pixhit_expect(grid grid "1 is blocked by 2\non top: 3. on the ground: 1")
pixhit_expect(cross_mask cross_mask "left 3, bottom 5. push 3 -5")
pixhit_expect(tile_map tile_map "the slope is at y = 8")
pixhit_expect(tiled_level tiled_level "the hero lands at 40 144" ${PROJECT_SOURCE_DIR}/examples/snippets/hill.tmx)
pixhit_expect(sdl_surface sdl_surface "^40 solid pixels")
pixhit_expect(sfml_image sfml_image "^7 solid pixels")

# One line of each pattern for each thing that the script makes happen.
function(pixhit_play game)
  list(JOIN ARGN ".*" pattern)
  pixhit_expect(${game} ${game} "${pattern}" --headless ${scripts}/${game}.txt)
endfunction()

pixhit_play(sandbox
  "8 units, 1 selected. under the pointer: #11\n"
  "7 units, 0 selected. under the pointer: #10. tank #10, at 600 150, layer 0, 768 pixels"
  "was blocked by"
  "7 units, 7 selected. under the pointer: #0. tank #10, at 700 260"
  "\n0 units")
pixhit_play(rts
  "574 selected, 550 moving, 3 cut off. past the first wall: 53 small, 9 medium, 0 large"
  "574 selected, 0 moving, 12 cut off. past the first wall: 482 small, 80 medium, 0 large"
  "574 selected, 0 moving, 0 cut off. past the first wall: 482 small, 80 medium, 12 large"
  "40 selected, 0 moving, 0 cut off. past the first wall: 482 small, 80 medium, 40 large")
pixhit_play(platformer
  "at 70 400, on the floor"
  "at 70 470, on the floor"
  "crushed\nstars 1, crushed 1, at 70 470"
  "stars 1, crushed 0"
  "missing.png: cannot open the file"
  "at 58. 470, cross mask"
  "stars 2, crushed 0, at 929 470"
  "at 89. 3.., in the air"
  "at 873 2.., on a wall"
  "at 7.. 1.., in the air")
pixhit_play(quest "^keep, at 10.. 96, won")
pixhit_expect(quest_lost quest "^meadow, at 4. 208, on the floor, health 5, keys 0, foes 7" --headless ${scripts}/quest_lost.txt)
pixhit_expect(quest_shifted quest "^cistern, at 367 432, on the floor" ${scripts}/quest_shifted.world --headless ${scripts}/quest_shifted.txt)
pixhit_play(artillery
  "aiming at dirt 327 348. 0 bounces"
  "a blast at 3.. 3.. took [1-9]... pixels and cut 1 loose"
    # The crater is there: the same ray now reaches much further.
  "aiming at dirt 38. 35.. [1-9][0-9]? bounces, 1 pieces falling"
  "0 pieces falling"
    # The way that a worm faces is read from its mask.
  "worm 1 faces left"
  "worm 2 faces right at 404 359, aiming at rock"
  "worm 3 faces left"
  "worm 3 faces right")
pixhit_play(bullets
  "20000 bullets, [1-9]... hits, [1-9].. of them on you, by maps"
  "15000 bullets, [1-9]... hits, [0-9]+ of them on you, by world")

if(TARGET pixhit_levels)
  pixhit_expect(platformer_level platformer "at 40 144, on the floor" ${PROJECT_SOURCE_DIR}/examples/snippets/hill.tmx
                --headless ${scripts}/level.txt)
  pixhit_expect(platformer_tiles platformer "^stars 0, crushed 0, at 8 112, on the floor" ${scripts}/tiles.tmx --headless ${scripts}/tiles.txt)
endif()

if(TARGET platformer AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME game_errors COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:platformer> -P ${scripts}/game_errors.cmake)
endif()
