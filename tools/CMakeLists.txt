# The build/greencts launcher, and the implementations that `ctest -L conformance` tests.
set(GREENCTS_PYTHON "" CACHE FILEPATH "The Python that runs greencts; found if empty")
if(NOT EXISTS "${GREENCTS_PYTHON}" AND NOT SKBUILD)
  execute_process(COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/find-python
                  OUTPUT_VARIABLE found_python OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(found_python)
    set(GREENCTS_PYTHON "${found_python}" CACHE FILEPATH "The Python that runs greencts" FORCE)
  else()
    message(WARNING "greencts needs Python 3.10 with pytest, Jinja2 and PyYAML, and none was "
                    "found. Run tools/conform, or set GREENCTS_PYTHON.")
    set(GREENCTS_PYTHON python3)
  endif()
endif()

set(GREENCTS_COMMAND ${PROJECT_BINARY_DIR}/greencts)
configure_file(greencts/launcher.in ${GREENCTS_COMMAND} @ONLY FILE_PERMISSIONS
               OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_custom_target(greencts-commit ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${PROJECT_BINARY_DIR}/share/greencts/commit
          -P ${CMAKE_CURRENT_SOURCE_DIR}/record_commit.cmake)

# What a conformance run needs, without unit tests and benchmarks.
add_custom_target(greencts-runtime)
foreach(needed greencts-commit greencts-worker greencts-defects greencts-emu-cuda greencts-emu-musa
               greencts-adapter-reference greencts-adapter-cuda greencts-adapter-musa
               greencts-adapter-cuda-runtime)
  if(TARGET ${needed})
    add_dependencies(greencts-runtime ${needed})
  endif()
endforeach()

include(Conformance)
greencts_add_conformance(reference ADAPTER reference PROFILE mp64 EMULATED)
foreach(profile s5000 h100 wave64 tiny)
  greencts_add_conformance(reference-${profile} ADAPTER reference PROFILE ${profile} EMULATED)
endforeach()
foreach(vendor cuda musa)
  greencts_add_conformance(${vendor}-emulated ADAPTER ${vendor} DRIVER emulated EMULATED)
endforeach()
foreach(vendor cuda musa cuda-runtime)
  if(TARGET greencts-adapter-${vendor})
    greencts_add_conformance(${vendor} ADAPTER ${vendor})
  endif()
endforeach()
