# plain/, mirror/ and runtime/ hold the projects that `greencts new-adapter` writes. This builds
# what their tests need.
if(NOT GREENCTS_BUILD_TESTS)
  return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Compiled here too, so that warnings and the linter reach them.
add_library(adapter_templates OBJECT plain/adapter.c mirror/adapter.cpp runtime/adapter.cpp
            tests/hip_like/adapter.cpp)
target_link_libraries(adapter_templates PRIVATE GreenCTS::mirror)

# A third vendor's driver: CUDA's behaviour behind the prefix "acme".
greencts_emulated_driver(acme-driver cuda acme h100)

add_library(hop-runtime MODULE tests/hip_like/runtime.cpp)
target_link_libraries(hop-runtime PRIVATE greencts_defects greencts_mirror)

# It sees the frozen header alone.
add_library(abi-v1-adapter MODULE tests/abi_v1/adapter.c)
target_include_directories(abi-v1-adapter PRIVATE tests/abi_v1)

foreach(name subset sparing)
  add_library(${name}-adapter MODULE tests/${name}_adapter.cpp)
  target_link_libraries(${name}-adapter PRIVATE greencts_abi ${CMAKE_DL_LIBS})
endforeach()

add_custom_target(adapter-kit-fixtures)
add_dependencies(adapter-kit-fixtures adapter_templates acme-driver hop-runtime abi-v1-adapter
                 subset-adapter sparing-adapter)
