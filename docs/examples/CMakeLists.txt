# Two of the examples as a CMake project, which finds an installed Throng under CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.16)
project(throng-examples C)

find_package(throng 2.0 REQUIRED COMPONENTS files)

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE throng::throng)

add_executable(record record.c)
target_link_libraries(record PRIVATE throng::files)
