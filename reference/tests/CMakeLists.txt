greencts_unit_test(reference_test
  SOURCES contract_test.cpp domains_test.cpp execution_test.cpp graph_test.cpp h100_test.cpp
          profile_test.cpp random_test.cpp work_test.cpp
  LIBRARIES greencts_reference Threads::Threads)
if(TARGET reference_test)
  target_compile_definitions(reference_test PRIVATE GREENCTS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
endif()
