# greencts_adapter(NAME source... [CONTRACT file...]) builds libgreencts-adapter-NAME.so, in this
# tree or a vendor's, and puts the adapter's own contracts beside it.
cmake_policy(PUSH)
# Asking for a target's folder must not make a dependency, whatever the caller's policies.
cmake_policy(SET CMP0112 NEW)
function(greencts_adapter name)
  cmake_parse_arguments(ARG "" "" "CONTRACT" ${ARGN})
  if(ARG_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: greencts_adapter(NAME source... [CONTRACT file...])")
  endif()
  set(target greencts-adapter-${name})
  add_library(${target} MODULE ${ARG_UNPARSED_ARGUMENTS})
  if(ARG_CONTRACT)
    # A target of its own, so that an edit is copied though nothing needs linking.
    add_custom_target(${target}-contracts VERBATIM WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:${target}>
      COMMAND ${CMAKE_COMMAND} -E copy_if_different ${ARG_CONTRACT} $<TARGET_FILE_DIR:${target}>)
    add_dependencies(${target} ${target}-contracts)
  endif()
  target_link_libraries(${target} PRIVATE GreenCTS::abi ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  # A sanitizer's runtime comes with the program that loads the adapter.
  if(NOT GREENCTS_SANITIZE)
    target_link_options(${target} PRIVATE -Wl,--no-undefined)
  endif()
endfunction()
cmake_policy(POP)
