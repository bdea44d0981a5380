include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

file(WRITE typo.txt "frames 1\r\n\r\nframes many\r\n")
expect(1 "typo.txt, line 3: cannot make sense of 'frames many'" --headless typo.txt)
expect(1 "^typo.txt: not an image[^\n]*\n$" typo.txt --headless typo.txt)
expect(1 "^usage" --help)
set(ENV{SDL_VIDEODRIVER} dummy)
expect(1 "no display.*--headless")
