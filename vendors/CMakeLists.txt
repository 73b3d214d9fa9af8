include(Adapter)

foreach(vendor common reference cuda musa cuda_runtime template)
  add_subdirectory(${vendor})
endforeach()
