# find_package(dethrow CONFIG REQUIRED), with -Ddethrow_DIR=$(dethrow cmake-dir).

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(dethrow_FOUND FALSE)
  set(dethrow_NOT_FOUND_MESSAGE "dethrow needs CMake 3.20 or later.")
  return()
endif()

# The hints lead from an installed package, and from a checkout, to the environment that holds it.
find_program(DETHROW_EXECUTABLE dethrow
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../../../bin" "${CMAKE_CURRENT_LIST_DIR}/../.venv/bin"
        "${CMAKE_CURRENT_LIST_DIR}/../../../../Scripts" "${CMAKE_CURRENT_LIST_DIR}/../.venv/Scripts"
  DOC "The dethrow command"
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT DETHROW_EXECUTABLE)
  set(dethrow_FOUND FALSE)
  set(dethrow_NOT_FOUND_MESSAGE "The dethrow command is not on PATH. Name it with -DDETHROW_EXECUTABLE=<path>.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/DethrowTranslate.cmake")
