cmake_minimum_required(VERSION 3.20)
project(server_settings CXX)

find_package(dethrow CONFIG REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)

add_library(settings STATIC settings.cpp)
target_compile_features(settings PUBLIC cxx_std_17)
target_include_directories(settings SYSTEM PRIVATE "${JSON_INCLUDE_DIR}")
dethrow_translate(settings LIBRARIES "${JSON_INCLUDE_DIR}/nlohmann")

add_executable(show_settings main.cpp)
target_link_libraries(show_settings PRIVATE settings)
dethrow_translate(show_settings)
