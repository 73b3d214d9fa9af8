# greencts_adapter(NAME source...) builds libgreencts-adapter-NAME.so, in this tree or a vendor's.
function(greencts_adapter name)
  set(target greencts-adapter-${name})
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE GreenCTS::abi ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  # A sanitizer's runtime comes with the program that loads the adapter.
  if(NOT GREENCTS_SANITIZE)
    target_link_options(${target} PRIVATE -Wl,--no-undefined)
  endif()
endfunction()
