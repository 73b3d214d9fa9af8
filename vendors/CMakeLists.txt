# greencts_adapter(NAME source...) builds libgreencts-adapter-NAME.so.
function(greencts_adapter name)
  add_library(greencts-adapter-${name} MODULE ${ARGN})
  target_link_libraries(greencts-adapter-${name} PRIVATE greencts_abi)
  target_link_options(greencts-adapter-${name} PRIVATE $<$<NOT:$<BOOL:${GREENCTS_SANITIZE}>>:-Wl,--no-undefined>)
endfunction()

foreach(vendor common reference cuda musa cuda_runtime)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${vendor}/CMakeLists.txt)
    add_subdirectory(${vendor})
  endif()
endforeach()
