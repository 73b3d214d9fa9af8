# Registers implementations under `ctest -L conformance`; docs/running.md describes the tests.
# GREENCTS_COMMAND must name the greencts program.
include_guard(GLOBAL)

set(GREENCTS_REQUIRE "" CACHE STRING "Implementations that must run on real hardware")
set(GREENCTS_BASELINE "" CACHE FILEPATH "The report that real drivers are held to")
set(GREENCTS_WAIVERS "" CACHE FILEPATH "The waivers for real drivers")
set(GREENCTS_ENFORCE "" CACHE STRING "Promises whose `should` cases gate, or all")
set(GREENCTS_RUN_OPTIONS "" CACHE STRING "More options of `greencts run` for every test, as a list")
set(GREENCTS_SUITES api errors lifecycle events isolation qos CACHE INTERNAL "")

# _greencts_add_step(TEST STEP argument...) adds a test that runs `greencts ctest STEP`.
function(_greencts_add_step test step)
  string(REPLACE ";" "," required "${GREENCTS_REQUIRE}")
  # Commands in reports are relative to the source folder, where tools/conform is typed.
  add_test(NAME ${test} WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
    COMMAND ${GREENCTS_COMMAND} ctest ${step} --reports=${CMAKE_BINARY_DIR}/reports
            "--names=$<JOIN:$<TARGET_PROPERTY:greencts-conformance,GREENCTS_NAMES>,$<COMMA>>"
            "--require=${required}" ${ARGN})
endfunction()

function(_greencts_add_fixture)
  # The target only carries the names, so that each test sees those registered after it.
  add_library(greencts-conformance INTERFACE)
  list(TRANSFORM GREENCTS_SUITES PREPEND --suite= OUTPUT_VARIABLE suites)
  _greencts_add_step(reports.clear setup ${suites})
  _greencts_add_step(reports.index index)
  set_tests_properties(reports.clear PROPERTIES FIXTURES_SETUP greencts-reports)
  set_tests_properties(reports.index PROPERTIES FIXTURES_CLEANUP greencts-reports)
endfunction()

# greencts_add_conformance(NAME ADAPTER name|library|target [DRIVER library|emulated]
#                          [PROFILE name|file] [CONTRACT name|file] [EMULATED] [OPTIONS option...])
function(greencts_add_conformance name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EMULATED" "ADAPTER;DRIVER;PROFILE;CONTRACT" "OPTIONS")
  if(NOT ARG_ADAPTER OR ARG_UNPARSED_ARGUMENTS OR NOT name MATCHES "^[A-Za-z0-9][A-Za-z0-9_.-]*$")
    message(FATAL_ERROR "Usage: greencts_add_conformance(NAME ADAPTER adapter [DRIVER driver] "
                        "[PROFILE profile] [CONTRACT contract] [EMULATED] [OPTIONS option...])")
  endif()
  if(NOT TARGET greencts-conformance)
    _greencts_add_fixture()
  endif()
  set_property(TARGET greencts-conformance APPEND PROPERTY GREENCTS_NAMES ${name})

  if(TARGET ${ARG_ADAPTER})
    set(ARG_ADAPTER $<TARGET_FILE:${ARG_ADAPTER}>)
  endif()
  foreach(input BASELINE WAIVERS)
    set(GREENCTS_${input}_${name} "" CACHE FILEPATH "GREENCTS_${input}, for ${name} alone")
    set(ARG_${input} "${GREENCTS_${input}_${name}}")
    if(NOT ARG_${input} AND NOT ARG_EMULATED)
      set(ARG_${input} "${GREENCTS_${input}}")
    endif()
  endforeach()
  string(REPLACE ";" "," ARG_ENFORCE "${GREENCTS_ENFORCE}")
  set(options "")
  foreach(option ADAPTER DRIVER PROFILE CONTRACT BASELINE WAIVERS ENFORCE)
    if(NOT "${ARG_${option}}" STREQUAL "")
      string(TOLOWER ${option} flag)
      list(APPEND options "--${flag}=${ARG_${option}}")
    endif()
  endforeach()

  foreach(suite ${GREENCTS_SUITES})
    set(test conformance.${name}.${suite})
    _greencts_add_step(${test} suite --name=${name} --suite=${suite} ${options} ${ARG_OPTIONS}
                       ${GREENCTS_RUN_OPTIONS})
    set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED greencts-reports)
    if(ARG_EMULATED)
      set_tests_properties(${test} PROPERTIES LABELS "conformance;${name};${suite};emulated")
    else()
      # Alone, since other tests' load on the host would show in the latencies.
      set_tests_properties(${test} PROPERTIES LABELS "conformance;${name};${suite};hardware"
                           RUN_SERIAL ON SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endfunction()
