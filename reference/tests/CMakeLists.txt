greencts_unit_test(reference_test
  SOURCES contract_test.cpp domains_test.cpp execution_test.cpp graph_test.cpp h100_test.cpp
          hostile_test.cpp lifecycle_test.cpp profile_test.cpp refusal_test.cpp work_test.cpp
  LIBRARIES greencts_reference Threads::Threads)
if(TARGET reference_test)
  target_compile_definitions(reference_test PRIVATE GREENCTS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
endif()

# Programs take their levels from the cases. The sanitizers' builds do without those, to stay quick.
if(GREENCTS_BUILD_TESTS AND NOT GREENCTS_SANITIZE)
  greencts_unit_test(reference_random_test SOURCES random_test.cpp
    LIBRARIES greencts_reference greencts_suites greencts_harness)
  add_dependencies(reference_random_test greencts-adapter-reference)
endif()
