# Writes the Debian package of each library that CMake cannot find to `missing`, for tools/setup.sh.
cmake_minimum_required(VERSION 3.22)
project(GreenCTSProbe LANGUAGES C CXX)

file(WRITE ${PROJECT_BINARY_DIR}/missing "")
function(probe package target debian_package)
  find_package(${package} QUIET)
  if(NOT TARGET ${target})
    file(APPEND ${PROJECT_BINARY_DIR}/missing "${debian_package}\n")
  endif()
endfunction()

probe(fmt fmt::fmt libfmt-dev)
probe(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev)
probe(GTest GTest::gtest libgtest-dev)
probe(benchmark benchmark::benchmark libbenchmark-dev)
