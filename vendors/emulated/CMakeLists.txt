# One source, built once for each vendor's symbols.
function(greencts_emulated_driver target vendor prefix default_profile)
  set(sources devices.cpp forwarded.cpp graphs.cpp instance.cpp kernels.cpp lookup.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${target} MODULE ${sources})
  string(TOUPPER ${vendor} code_prefix)
  target_compile_definitions(${target} PRIVATE
    GREENCTS_PREFIX=${prefix} GREENCTS_VENDOR="${vendor}" GREENCTS_CODE_PREFIX="${code_prefix}"
    GREENCTS_DEFAULT_PROFILE="${default_profile}")
  target_link_libraries(${target} PRIVATE greencts_reference greencts_mirror)
  # Its own symbols must never resolve to those of a real driver in the same process.
  target_link_options(${target} PRIVATE -Wl,-Bsymbolic-functions)
  if(NOT GREENCTS_SANITIZE)
    target_link_options(${target} PRIVATE -Wl,--no-undefined)
  endif()
endfunction()

greencts_emulated_driver(greencts-emu-cuda cuda cu h100)
greencts_emulated_driver(greencts-emu-musa musa mu mp64)

# For running reproducers against the seeded defects.
if(GREENCTS_BUILD_TESTS)
  add_library(defective-cuda SHARED tests/defective_instance.cpp
              "$<FILTER:$<TARGET_OBJECTS:greencts-emu-cuda>,EXCLUDE,instance>")
  target_include_directories(defective-cuda PRIVATE .)
  target_compile_definitions(defective-cuda PRIVATE GREENCTS_PREFIX=cu)
  target_link_libraries(defective-cuda PRIVATE greencts_defects greencts_mirror)
  add_dependencies(defective-cuda greencts-emu-cuda)

  # For testing the release gate.
  add_library(misbehaving-cuda MODULE tests/misbehaving_driver.cpp)
  target_include_directories(misbehaving-cuda PRIVATE .)
  target_compile_definitions(misbehaving-cuda PRIVATE GREENCTS_PREFIX=cu)
  target_link_libraries(misbehaving-cuda PRIVATE defective-cuda greencts_reference greencts_mirror)
  set_target_properties(defective-cuda misbehaving-cuda PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
