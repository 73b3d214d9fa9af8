# Compiler settings, output folders and dependencies that every part shares.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The worker finds adapters and emulated drivers in ../lib, in the build tree and once installed.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(GREENCTS_WERROR)
  add_compile_options(-Werror)
endif()
if(GREENCTS_SANITIZE)
  add_compile_options(-fsanitize=${GREENCTS_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${GREENCTS_SANITIZE})
endif()

find_package(Threads REQUIRED)
foreach(library fmt nlohmann_json GTest)
  find_package(${library})
  if(NOT ${library}_FOUND)
    # pip cannot install these, so its users need to be told.
    message(FATAL_ERROR "GreenCTS needs ${library}. `tools/conform --print-deps` lists the Debian "
                        "and Ubuntu packages to install.")
  endif()
endforeach()
if(GREENCTS_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
endif()

# greencts_compile_by_folder(TARGET) compiles the sources of each folder as one file, since reading
# their headers takes longer than the rest. So names must be unique within a folder. CMake leaves
# out a source that has options of its own.
function(greencts_compile_by_folder target)
  if(NOT GREENCTS_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# greencts_unit_test(NAME SOURCES file... LIBRARIES target...)
function(greencts_unit_test name)
  if(NOT GREENCTS_BUILD_TESTS)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  greencts_compile_by_folder(${name})
  # Optimising GoogleTest's macros doubles their build time and gains nothing.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gtest_main)
  add_test(NAME unit.${name} COMMAND ${name})
  set_tests_properties(unit.${name} PROPERTIES LABELS unit)
endfunction()
