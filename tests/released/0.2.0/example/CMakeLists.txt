cmake_minimum_required(VERSION 3.22)
project(lowest_hem LANGUAGES CXX)

find_package(clothbake 0.2 REQUIRED)
add_executable(lowest_hem main.cpp)
target_link_libraries(lowest_hem PRIVATE clothbake::io)
