cmake_minimum_required(VERSION 3.22)
project(GreenCTS VERSION 0.1.0 LANGUAGES C CXX)

option(GREENCTS_BUILD_TESTS "Build GreenCTS's own unit tests" ON)
option(GREENCTS_BUILD_BENCHMARKS "Build the benchmarks" ON)
option(GREENCTS_WERROR "Treat compiler warnings as errors" OFF)
set(GREENCTS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)
enable_testing()

# The one header that an adapter needs, apart from the harness so that adapters cannot see more.
configure_file(harness/include/greencts/adapter.h include/greencts/adapter.h COPYONLY)
add_library(greencts_abi INTERFACE)
target_include_directories(greencts_abi INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(greencts_abi PROPERTIES EXPORT_NAME abi)
add_library(GreenCTS::abi ALIAS greencts_abi)

foreach(part reference vendors harness suites tools)
  add_subdirectory(${part})
endforeach()

include(Package)
