include(Adapter)

foreach(vendor common reference emulated cuda musa cuda_runtime template)
  add_subdirectory(${vendor})
endforeach()
