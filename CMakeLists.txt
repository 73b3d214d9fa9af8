cmake_minimum_required(VERSION 3.22)
project(GreenCTS VERSION 0.2.0 LANGUAGES C CXX)

option(GREENCTS_BUILD_TESTS "Build GreenCTS's own unit tests" ON)
option(GREENCTS_BUILD_BENCHMARKS "Build the benchmarks" ON)
option(GREENCTS_UNITY_BUILD "Compile each folder as one file; OFF makes small edits quicker" ON)
option(GREENCTS_WERROR "Treat compiler warnings as errors" OFF)
set(GREENCTS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)
enable_testing()

foreach(part harness/abi reference vendors harness suites tools)
  add_subdirectory(${part})
endforeach()

include(Package)
