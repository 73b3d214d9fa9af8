# The only part of the harness that adapters and the reference can see.
add_library(greencts_abi INTERFACE)
target_include_directories(greencts_abi INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(greencts_abi PROPERTIES EXPORT_NAME abi)
add_library(GreenCTS::abi ALIAS greencts_abi)
