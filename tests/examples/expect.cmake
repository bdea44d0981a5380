# Runs PROGRAM, and checks its exit status and what it says.
function(expect status pattern)
  execute_process(COMMAND ${PROGRAM} ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE text TIMEOUT 200)
  if(NOT result EQUAL status OR NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "${PROGRAM} ${ARGN}: wanted ${status} and '${pattern}', got ${result} and:\n${text}")
  endif()
endfunction()

if(DEFINED PATTERN)
  expect(0 "${PATTERN}" ${ARGS})
endif()
