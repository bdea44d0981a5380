include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

file(REMOVE quickstart.png)
expect(0 "kernel: [a-z0-9]+.*dropped 300 bodies.*\n[1-9][0-9]+ on the terrain, [1-9][0-9]+ on other bodies, 0 fell out of the level, 0 embedded")
expect(1 "^quickstart.png: the level has no transparent pixel[^\n]*\n$" quickstart.png quickstart.png)
expect(1 "^missing.png: cannot open the file[^\n]*\n$" missing.png quickstart.png)
expect(1 "quickstart.cmake: not an image[^\n]*\n$" ${CMAKE_CURRENT_LIST_FILE} quickstart.png)
expect(2 "^usage" quickstart.png)

set(art $ENV{PIXHIT_ART})
if(EXISTS "${art}/sprites/supertux-smoke.png")
  expect(1 "supertux-smoke.png: the sprite has no solid pixel.*127" ${art}/terrains/tree.png ${art}/sprites/supertux-smoke.png)
  expect(0 "dropped 300 bodies.* 0 embedded" ${art}/terrains/tree.png ${art}/sprites/supertux-bomb.png tree.png)
endif()
