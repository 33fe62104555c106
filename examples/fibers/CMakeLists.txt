cmake_minimum_required(VERSION 3.20)
project(fibers CXX)

find_package(dethrow CONFIG REQUIRED)

add_executable(fibers main.cpp fiber.cpp)
target_compile_features(fibers PRIVATE cxx_std_17)
dethrow_translate(fibers)
