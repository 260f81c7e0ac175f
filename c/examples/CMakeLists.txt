cmake_minimum_required(VERSION 3.16)
project(hints C)
find_package(tilebase 0.1 REQUIRED)

add_executable(hints hints.c)
target_link_libraries(hints tilebase::tilebase)

add_executable(hints_static hints.c)
target_link_libraries(hints_static tilebase::static)
