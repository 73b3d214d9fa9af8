file(GLOB harness_sources CONFIGURE_DEPENDS driver/*.cpp fixtures/*.cpp fixtures/axes/*.cpp
     fixtures/interference/*.cpp judging/*.cpp programs/*.cpp scenarios/*.cpp)
add_library(greencts_harness STATIC ${harness_sources})
greencts_compile_by_folder(greencts_harness)
target_include_directories(greencts_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(greencts_harness
  PUBLIC greencts_abi fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
# Optimising the JSON library's templates further only slows the build.
set_source_files_properties(judging/contract_file.cpp judging/contract_format.cpp
                            PROPERTIES COMPILE_OPTIONS -O1)

add_library(greencts_worker_main STATIC
  worker/cell_messages.cpp worker/device_description.cpp worker/figure_messages.cpp
  worker/google_test.cpp worker/main.cpp worker/messages.cpp worker/program_messages.cpp
  worker/scenario_message.cpp worker/serve.cpp worker/spare_heap.cpp)
greencts_compile_by_folder(greencts_worker_main)
# Inlined, its operator delete would draw warnings.
set_source_files_properties(worker/spare_heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(greencts_worker_main PRIVATE -O1)
target_link_libraries(greencts_worker_main
  PRIVATE greencts_harness GTest::gtest nlohmann_json::nlohmann_json)

greencts_unit_test(harness_test
  SOURCES tests/call_record_test.cpp tests/case_test.cpp tests/crossing_test.cpp
          tests/histogram_test.cpp tests/judging_test.cpp tests/left_behind_test.cpp
          tests/statistics_test.cpp tests/timed_case_test.cpp
  LIBRARIES greencts_harness)
if(TARGET harness_test)
  add_dependencies(harness_test greencts-adapter-reference)
endif()

if(GREENCTS_BUILD_BENCHMARKS)
  add_executable(greencts-benchmark benchmarks/main.cpp)
  target_compile_options(greencts-benchmark PRIVATE -O1)
  target_link_libraries(greencts-benchmark PRIVATE greencts_harness benchmark::benchmark)
  foreach(adapter reference cuda musa cuda-runtime)
    if(TARGET greencts-adapter-${adapter})
      add_test(NAME benchmark.adapter.${adapter} COMMAND greencts-benchmark --adapter=${adapter}
               --benchmark_out=${PROJECT_BINARY_DIR}/benchmarks-${adapter}.json)
      set_tests_properties(benchmark.adapter.${adapter} PROPERTIES
                           LABELS benchmark RUN_SERIAL ON SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endif()
