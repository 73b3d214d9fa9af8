# Builds the MUSA adapter with whatever the SDK can give. The survey's code tries each part when
# CMake configures, so that a part that fails is left out with a warning, and stops no build.
include(${CMAKE_CURRENT_LIST_DIR}/Settings.cmake)

# greencts_use_musa_sdk(TARGET) gives the adapter sdk_facts.inc, the probes and the launcher.
function(greencts_use_musa_sdk target)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(made ${CMAKE_CURRENT_BINARY_DIR}/sdk)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^GREENCTS_MUSA_")
  set(settings "")
  foreach(name ${names})
    string(APPEND settings "${name}=${${name}}\n")
  endforeach()
  file(WRITE ${made}/settings.txt "${settings}")

  find_program(python NAMES ${GREENCTS_PYTHON} ${Python_EXECUTABLE} python3 NO_CACHE)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${here} CXX=${CMAKE_CXX_COMPILER}
            ${python} -B -m musa_survey.configure ${made} "${greencts_last_musa_sdk}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE root ERROR_VARIABLE losses
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_STRIP_TRAILING_WHITESPACE)
  if(failed)
    set(losses "The SDK is not used, since examining it with python3 failed. ${losses}")
    file(REMOVE ${made}/probes.bin ${made}/launcher.so)
    file(WRITE ${made}/sdk_facts.inc "")
  endif()
  # A build may configure again in a shell that has neither MUSA_HOME nor that PATH.
  set(greencts_last_musa_sdk "${root}" CACHE INTERNAL "")
  if(losses)
    # Indented, so that CMake does not reflow a compiler's output.
    string(REPLACE "\n" "\n " losses "${losses}")
    message(WARNING " MUSA: ${losses}")
  elseif(root)
    message(STATUS "MUSA SDK: ${root}")
  else()
    message(STATUS "No MUSA SDK: the MUSA adapter will run on the emulated driver only")
  endif()

  target_include_directories(${target} PRIVATE ${made})
  if(EXISTS ${made}/probes.bin)
    greencts_embed_images(${target} ${made}/probes.bin ${made}/mp-id.bin)
  else()
    greencts_embed_probes(${target})
  endif()
  set(launcher ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libgreencts-launch-musa.so)
  file(REMOVE ${launcher})
  if(EXISTS ${made}/launcher.so)
    file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    file(COPY_FILE ${made}/launcher.so ${launcher})
    install(PROGRAMS ${launcher} DESTINATION lib)
  endif()
  cmake_path(REPLACE_FILENAME here common OUTPUT_VARIABLE common)
  file(GLOB inputs ${here}/musa_survey/*.py ${common}/probe* ${common}/runtime_launch.cu)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
endfunction()
