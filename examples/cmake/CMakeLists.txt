# A C++ program that finds an installed libbpt:
#
#     cmake -S examples/cmake -B build/cmake -DCMAKE_PREFIX_PATH=PREFIX
#     cmake --build build/cmake && build/cmake/heaviest
cmake_minimum_required(VERSION 3.16)
project(heaviest LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(bpt 0.2 REQUIRED)

add_executable(heaviest heaviest.cpp)
target_link_libraries(heaviest PRIVATE bpt::bpt)

add_executable(heaviest_static heaviest.cpp)
target_link_libraries(heaviest_static PRIVATE bpt::static)
