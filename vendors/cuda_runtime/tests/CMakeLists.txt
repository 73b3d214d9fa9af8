foreach(name cuda misnamed)
  add_library(runtime_stand_in_${name} SHARED stand_in_driver.cpp)
  target_link_libraries(runtime_stand_in_${name} PRIVATE greencts_abi)
  set_target_properties(runtime_stand_in_${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION 1
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

greencts_unit_test(cuda_runtime_open_test SOURCES open_test.cpp
                   LIBRARIES greencts_abi ${CMAKE_DL_LIBS})
add_dependencies(cuda_runtime_open_test greencts-adapter-cuda-runtime runtime_stand_in_cuda
                 runtime_stand_in_misnamed)
target_compile_definitions(cuda_runtime_open_test PRIVATE
  ADAPTER="$<TARGET_FILE:greencts-adapter-cuda-runtime>"
  STAND_IN="$<TARGET_FILE:runtime_stand_in_cuda>"
  MISNAMED="$<TARGET_FILE:runtime_stand_in_misnamed>"
  HAS_KERNELS=$<BOOL:${GREENCTS_NVCC}>)
