add_library(greencts_harness STATIC
  src/adapter_loader.cpp src/arguments.cpp src/case.cpp src/clock.cpp src/contract.cpp
  src/device.cpp src/execute.cpp src/foreign_load.cpp src/handles.cpp src/host.cpp src/kernels.cpp
  src/latency.cpp src/matchers.cpp src/ordering.cpp src/outcome.cpp src/pinned.cpp src/placement.cpp
  src/prerequisites.cpp src/probe_check.cpp src/resources.cpp src/result.cpp src/session.cpp
  src/statistics.cpp src/timed_case.cpp src/trace.cpp)
target_include_directories(greencts_harness PUBLIC include)
target_link_libraries(greencts_harness PUBLIC fmt::fmt PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# Cases see include/ alone; the programs that run them see src/ too.
add_library(greencts_harness_internals INTERFACE)
target_include_directories(greencts_harness_internals INTERFACE src)
target_link_libraries(greencts_harness_internals INTERFACE greencts_harness)

add_library(greencts_worker_main STATIC
  worker/device_description.cpp worker/google_test.cpp worker/main.cpp worker/messages.cpp
  worker/serve.cpp)
target_compile_options(greencts_worker_main PRIVATE -O1)
target_link_libraries(greencts_worker_main
  PRIVATE greencts_harness_internals GTest::gtest nlohmann_json::nlohmann_json)

greencts_unit_test(harness_test
  SOURCES tests/case_test.cpp tests/judging_test.cpp tests/statistics_test.cpp
          tests/timed_case_test.cpp
  LIBRARIES greencts_harness_internals)
if(TARGET harness_test)
  add_dependencies(harness_test greencts-adapter-reference)
endif()

if(GREENCTS_BUILD_BENCHMARKS)
  add_executable(greencts-benchmark benchmarks/main.cpp)
  target_compile_options(greencts-benchmark PRIVATE -O1)
  target_link_libraries(greencts-benchmark PRIVATE greencts_harness_internals benchmark::benchmark)
  foreach(adapter reference cuda musa cuda-runtime)
    if(TARGET greencts-adapter-${adapter})
      add_test(NAME benchmark.adapter.${adapter} COMMAND greencts-benchmark --adapter=${adapter}
               --benchmark_out=${PROJECT_BINARY_DIR}/benchmarks-${adapter}.json)
      set_tests_properties(benchmark.adapter.${adapter} PROPERTIES
                           LABELS benchmark RUN_SERIAL ON SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endif()
