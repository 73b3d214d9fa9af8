add_library(greencts_harness STATIC
  src/adapter_loader.cpp src/arguments.cpp src/case.cpp src/clock.cpp src/contract.cpp
  src/device.cpp src/execute.cpp src/handles.cpp src/host.cpp src/kernels.cpp src/latency.cpp
  src/matchers.cpp src/ordering.cpp src/outcome.cpp src/pinned.cpp src/placement.cpp
  src/prerequisites.cpp src/probe_check.cpp src/resources.cpp src/result.cpp src/session.cpp
  src/statistics.cpp src/trace.cpp)
target_link_libraries(greencts_harness
  PUBLIC greencts_abi fmt::fmt PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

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
