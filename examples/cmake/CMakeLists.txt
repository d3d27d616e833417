# Builds the C and C++ examples against an installed Partita:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=/opt/partita && cmake --build build

cmake_minimum_required(VERSION 3.16)
project(PartitaExamples C CXX)

find_package(Partita 0.1 REQUIRED)

add_executable(minimal ../minimal.c)
target_link_libraries(minimal PRIVATE Partita::partita)

foreach(federate tower aircraft)
  add_executable(${federate} ../airfield/${federate}.cpp)
  target_compile_features(${federate} PRIVATE cxx_std_14)
  target_link_libraries(${federate} PRIVATE Partita::rti1516e)
endforeach()
