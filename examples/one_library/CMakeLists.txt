cmake_minimum_required(VERSION 3.20)
project(game CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(dethrow CONFIG REQUIRED)

# The one library that throws, behind a wrapper that does not.
add_library(levels STATIC levels/parser.cpp levels/wrapper.cpp)
target_include_directories(levels PUBLIC levels engine)
dethrow_translate(levels)

# The engine is built as it always was.
add_executable(game engine/main.cpp)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(game PRIVATE levels)
set_target_properties(game PROPERTIES DETHROW_NATIVE_TARGET ON)
