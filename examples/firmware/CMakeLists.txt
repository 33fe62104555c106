cmake_minimum_required(VERSION 3.20)
project(firmware C CXX)

find_package(dethrow CONFIG REQUIRED)

# A toolchain file names its board.
if(NOT BOARD)
  set(BOARD host)
endif()
set(CMAKE_CXX_STANDARD 14)

add_library(board OBJECT boards/${BOARD}.c)
target_include_directories(board PUBLIC .)

add_executable(firmware firmware.cpp)
target_link_libraries(firmware PRIVATE board)
dethrow_translate(firmware)

# The same program written by hand with error codes, to compare sizes with.
add_executable(firmware_error_codes firmware_error_codes.cpp)
target_link_libraries(firmware_error_codes PRIVATE board)
target_compile_options(firmware_error_codes PRIVATE -fno-exceptions -fno-rtti)

# CMake puts the toolchain's emulator before the command.
add_custom_target(run COMMAND firmware USES_TERMINAL)
