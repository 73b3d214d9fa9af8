include(Adapter)

foreach(vendor common reference cuda musa cuda_runtime template)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${vendor}/CMakeLists.txt)
    add_subdirectory(${vendor})
  endif()
endforeach()
