# The built-in profiles are compiled in, so an installed library needs no data files.
set(BUILT_IN_PROFILES "")
foreach(name mp64 s5000 h100 wave64 tiny domains runtime)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/profiles/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} json)
  string(APPEND BUILT_IN_PROFILES "      {\"${name}\", R\"json(${json})json\"},\n")
endforeach()
configure_file(profiles/built_in.cpp.in built_in_profiles.cpp @ONLY)

add_library(greencts_reference STATIC
  core/api.cpp core/context_calls.cpp core/device_calls.cpp
  core/event_calls.cpp core/grant.cpp core/graph_calls.cpp
  core/green_calls.cpp core/kernel_calls.cpp core/memory_calls.cpp core/node_calls.cpp
  core/resource_calls.cpp
  core/rules.cpp core/split.cpp core/stream_calls.cpp core/wall_clock.cpp
  device/distributor.cpp device/engine.cpp device/memory.cpp device/mp_array.cpp device/probes.cpp
  device/topology.cpp device/traffic.cpp
  profiles/profile.cpp profiles/reader.cpp profiles/text.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/built_in_profiles.cpp)
greencts_compile_by_folder(greencts_reference)
target_include_directories(greencts_reference PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(greencts_reference
  PUBLIC greencts_abi PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# A profile is read once, and optimising the JSON parser takes longer than building the scheduler.
set_source_files_properties(profiles/reader.cpp PROPERTIES COMPILE_OPTIONS -O0)

foreach(part defects tests benchmarks)
  add_subdirectory(${part})
endforeach()
