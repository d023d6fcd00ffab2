cmake_minimum_required(VERSION 3.22)
project(declarations LANGUAGES CXX)

find_package(clothbake 0.2 REQUIRED)
add_executable(declarations main.cpp)
target_link_libraries(declarations PRIVATE clothbake::io)
